# The files that are built into the program, as C for server/api/assets.c.

ASSET_FILES := $(sort $(wildcard proto/openapi.json server/lab/index.html \
	server/lab/*.js server/lab/*.css server/lab/*.svg))
GENERATED += $(BUILD)/assets.inc

$(BUILD)/asset-files: FORCE
	$(call record,files: $(ASSET_FILES))

$(BUILD)/assets.inc: server/embed.sh $(BUILD)/asset-files $(ASSET_FILES)
	@echo "  EMBED $@"
	$(Q)sh server/embed.sh $(ASSET_FILES) >$@
