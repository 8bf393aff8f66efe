# Generates NSwag's C# client from proto/openapi.json, and runs it against the server.

CI_TARGETS += check-nswag

# It has no dependencies, so its version pins all of it.
NSWAG_VERSION := 14.7.1
NSWAG_BUILD := $(abspath $(BUILD))/nswag
NSWAG_FOLDER := $(NSWAG_BUILD)/$(NSWAG_VERSION)/node_modules/nswag/bin/binaries/Net80

# NSwag runs on ASP.NET Core, which Microsoft's SDK includes and conda-forge's does not.
ASPNET := $(NSWAG_BUILD)/aspnet/lib/dotnet/dotnet
NSWAG = DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 $(or $(SYSTEM_DOTNET),$(ASPNET)) \
	$(NSWAG_FOLDER)/dotnet-nswag.dll

$(ASPNET): | dotnet-sdk
	$(Q)micromamba create --quiet --yes --prefix $(NSWAG_BUILD)/aspnet \
		--override-channels -c conda-forge dotnet-aspnetcore=8

$(NSWAG_FOLDER)/dotnet-nswag.dll:
	$(Q)npm install --prefix $(NSWAG_BUILD)/$(NSWAG_VERSION) --prefer-offline --ignore-scripts \
		--no-audit --no-fund nswag@$(NSWAG_VERSION)

# The types are as NSwag makes them by default; optional parameters only save writing nulls. Its
# System.Text.Json option is no use on .NET 8, where it sends "astar" as "Astar".
.PHONY: check-nswag
check-nswag: dotnet-sdk $(NSWAG_FOLDER)/dotnet-nswag.dll $$(if $$(SYSTEM_DOTNET),,$(ASPNET)) $(PROGRAM)
	$(Q)$(NSWAG) openapi2csclient /input:proto/openapi.json /output:$(NSWAG_BUILD)/Client.cs \
		/namespace:Generated /GenerateOptionalParameters:true
	$(Q)$(DOTNET) build tests/openapi/nswag --verbosity quiet --artifacts-path $(NSWAG_BUILD) \
		-p:Client=$(NSWAG_BUILD)/Client.cs -p:NSwagFolder=$(NSWAG_FOLDER)
	$(Q)$(DOTNET) $(NSWAG_BUILD)/bin/Generated/debug/Generated.dll $(abspath $(PROGRAM))
