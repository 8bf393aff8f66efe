# make check-windows     check the DLL's exports and needs, and its digests under Wine

WINDOWS_DIGEST = $(BUILD)/windows/digest.exe

$(WINDOWS_DIGEST): $(wildcard tests/digest/*.[ch]) $$(WINDOWS_DLL)
	@echo "  LINK  $@"
	$(Q)$(WINDOWS_CC) $(LIB_FLAGS) -O2 -o $@ $(filter %.c,$^) -L$(@D) -ltilepath

.PHONY: check-windows
check-windows: windows
	@$(MAKE) $(WINDOWS_DIGEST)
	$(Q)sh tests/digest/check-dll.sh $(WINDOWS_DLL)
	$(Q)$(DIGESTS) check sh tests/digest/wine.sh $(WINDOWS_DIGEST)
	@echo "  AGREE windows"

CI_TARGETS += check-windows
CI_PACKAGES += wine wine64
