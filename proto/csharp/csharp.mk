# The C# package. `make csharp` packs it in $(BUILD)/csharp/packages; check-csharp tests it.

CSHARP := proto/csharp
CSHARP_BUILD := $(abspath $(BUILD))/csharp
CSHARP_WIRE := $(CSHARP)/src/Wire/Wire.g.cs
CSHARP_DOTNET = ArtifactsPath=$(CSHARP_BUILD) $(DOTNET)
CSHARP_FLAGS = --configuration Release --verbosity quiet -property:Version=$(RELEASE)
# .NET's name for this machine. Nothing else has been tested.
CSHARP_RUNTIME ?= linux-$(subst x86_64,x64,$(subst aarch64,arm64,$(shell uname -m)))

LINT_TARGETS += lint-csharp
CI_TARGETS += windows check-csharp
TYPED_FOLDERS += $(CSHARP)/generator

$(CSHARP_WIRE): proto/openapi.json $(wildcard $(CSHARP)/generator/*.py)
	@echo "  GEN   $@"
	$(Q)$(PYTHON) $(CSHARP)/generator/generate.py $< >$@

.PHONY: csharp csharp-tests check-csharp lint-csharp format-csharp clean-csharp
# The package carries the Windows library too, if `make windows` has built it. That is then remade
# here, so that the two are of the same sources.
csharp: libraries $(CSHARP_WIRE) dotnet-sdk $$(wildcard $$(WINDOWS_DLL))
	$(Q)rm -rf $(CSHARP_BUILD)/runtimes $(CSHARP_BUILD)/packages
	$(Q)$(INSTALL) -D -s $(PUBLIC)/$(SHARED_NAME) \
		$(CSHARP_BUILD)/runtimes/$(CSHARP_RUNTIME)/native/libtilepath.so
	$(Q)[ ! -e $(WINDOWS_DLL) ] || \
		$(INSTALL) -D $(WINDOWS_DLL) $(CSHARP_BUILD)/runtimes/win-x64/native/tilepath.dll
	@echo "  PACK  $(BUILD)/csharp/packages/Tilepath.$(RELEASE).nupkg"
	$(Q)$(CSHARP_DOTNET) pack $(CSHARP)/src $(CSHARP_FLAGS) --output $(CSHARP_BUILD)/packages

# The analyzers run in every build, and their warnings are errors.
csharp-tests: $(CSHARP_WIRE) dotnet-sdk
	$(Q)$(CSHARP_DOTNET) build $(CSHARP)/tests $(CSHARP_FLAGS)

# TESTS='Scene Follow' runs only those whose names hold one of the words.
check-csharp:
	@$(MAKE) $(PARALLEL) all csharp
	@$(MAKE) csharp-tests
	$(Q)TILEPATH=$(abspath $(PROGRAM)) CC='$(CC)' \
		LD_LIBRARY_PATH=$(CSHARP_BUILD)/runtimes/$(CSHARP_RUNTIME)/native \
		$(CSHARP_DOTNET) $(CSHARP_BUILD)/bin/Tilepath.Tests/release/Tilepath.Tests.dll $(TESTS)

lint-csharp: csharp-tests
	$(Q)$(DOTNET) format whitespace $(CSHARP) --folder --verify-no-changes

format-csharp: dotnet-sdk
	$(Q)$(DOTNET) format whitespace $(CSHARP) --folder

clean: clean-csharp
clean-csharp:
	rm -f $(CSHARP_WIRE)
