# make windows    install MinGW if it is missing, and build the library for 64-bit Windows in
#                 $(BUILD)/windows: tilepath.dll, its import library, and the list of its exports

WINDOWS_CC ?= x86_64-w64-mingw32-gcc
WINDOWS_CFLAGS ?= -O3
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32
CI_PACKAGES += $(WINDOWS_PACKAGES)

WINDOWS := $(BUILD)/windows
WINDOWS_DLL := $(WINDOWS)/tilepath.dll
WINDOWS_OBJECTS = $(LIB_OBJECTS:$(BUILD)/%=$(WINDOWS)/%)
# lib/base/tuned.h says why moves must be unaligned.
WINDOWS_FLAGS = $(LIB_FLAGS) $(WINDOWS_CFLAGS) -DTP_BUILDING_DLL \
	-Wa,-muse-unaligned-vector-move -DTP_UNALIGNED_MOVES

$(WINDOWS)/flags: FORCE
	$(call record,$(WINDOWS_CC) $(WINDOWS_FLAGS))

$(WINDOWS)/%.o: %.c $(WINDOWS)/flags
	@mkdir -p $(@D); echo "  CC    $< (Windows)"
	$(Q)$(WINDOWS_CC) $(WINDOWS_FLAGS) -MMD -MP -c $< -o $@

-include $(call files_under,$(WINDOWS),*.d)

$(WINDOWS_DLL): $$(WINDOWS_OBJECTS) $(BUILD)/objects
	@echo "  LINK  $@"
	$(Q)$(WINDOWS_CC) $(WINDOWS_CFLAGS) -shared -static-libgcc -s -o $@ $(filter %.o,$^) \
		-Wl,--no-insert-timestamp,--out-implib,$(@D)/libtilepath.dll.a \
		-Wl,--output-def,$(@D)/tilepath.def

.PHONY: windows
windows:
	$(call install_packages,$(WINDOWS_PACKAGES))
	@$(MAKE) $(PARALLEL) $(WINDOWS_DLL)
