# The npm package. `make js` installs what is missing and builds proto/js/dist; check-js tests it.

JS := proto/js
WASM_CC ?= clang
# Node from another source brings its own npm, and Debian's would conflict with it.
JS_PACKAGES := clang lld wasi-libc libclang-rt-dev-wasm32|libclang-rt-14-dev-wasm32 \
	pkg-config libcjson-dev $(if $(shell command -v npm),,nodejs npm)

CI_PACKAGES += $(JS_PACKAGES)
LINT_TARGETS += lint-js
CI_TARGETS += check-js
SEPARATE_SOURCES += $(JS)/%

# The linker drops what a replica never calls, such as the readers of map files.
JS_C_SOURCES := $(call files_under,lib proto/codec $(JS)/wasm,*.c)
JS_OBJECTS := $(JS_C_SOURCES:%.c=$(BUILD)/js/%.o)
JS_CODE_FLAGS := --target=wasm32-wasi -O3 -flto -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
# The stack comes first, so that an overflow traps. Below 2 GiB, JavaScript reads no pointer as
# negative. Only libc's full printf has no complaint to write to stderr, which would import WASI.
JS_LINK_FLAGS := -mexec-model=reactor -Wl,--stack-first,-z,stack-size=524288 \
	-Wl,--max-memory=2147483648,--strip-all -lc-printscan-long-double
JS_TOOLS := $(JS)/node_modules/.package-lock.json

# Of cJSON, only the header is used: see wasm/tree.c.
$(BUILD)/js/%.o: %.c $(JS)/js.mk
	@mkdir -p $(@D); echo "  WASM  $<"
	$(Q)$(WASM_CC) $(JS_CODE_FLAGS) $(LIB_FLAGS) -MD -MP -c $< -o $@ \
		-idirafter $(shell $(PKG_CONFIG) --variable=includedir libcjson)

-include $(wildcard $(JS_OBJECTS:.o=.d))

$(JS)/dist/tilepath.wasm: $(JS_OBJECTS)
	@mkdir -p $(@D); echo "  LINK  $@"
	$(Q)$(WASM_CC) $(JS_CODE_FLAGS) $(JS_LINK_FLAGS) $^ -o $@ && chmod a-x $@

$(JS_TOOLS): $(JS)/package-lock.json
	$(Q)cd $(JS) && npm ci --include=dev --ignore-scripts --no-audit --no-fund

$(JS)/dist/index.js: $(wildcard $(JS)/src/*.ts $(JS)/tsconfig*.json) $(JS_TOOLS)
	@echo "  TSC   $(JS)/src"
	$(Q)cd $(JS) && rm -f dist/*.js dist/*.d.ts && node_modules/.bin/tsc -p tsconfig.build.json

.PHONY: js js-files check-js bench-js lint-js clean-js
js-files: $(JS)/dist/tilepath.wasm $(JS)/dist/index.js
js:
	$(call install_packages,$(JS_PACKAGES))
	@$(MAKE) $(PARALLEL) js-files

check-js: js
	$(call install_packages,$(BUILD_PACKAGES))
	@$(MAKE) $(PARALLEL) all
	cd $(JS) && TILEPATH=$(abspath $(PROGRAM)) node --test test/*.test.js

bench-js: js $(PROGRAM)
	$(Q)TILEPATH=$(abspath $(PROGRAM)) node $(JS)/bench/speed.js
	$(Q)TILEPATH=$(abspath $(PROGRAM)) node $(JS)/bench/lag.js

lint-js: $(JS_TOOLS)
	$(Q)cd $(JS) && node_modules/.bin/eslint --max-warnings 0 . && node_modules/.bin/tsc

clean: clean-js
clean-js:
	rm -rf $(JS)/dist
