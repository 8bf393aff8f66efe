# The lab: its linters, and its tests in Chromium and Firefox. `make format-lab` fixes the formatting.

LAB_TOOLS := tests/lab/node_modules/.package-lock.json
LAB_BIN := tests/lab/node_modules/.bin
LAB_PRETTIER := $(LAB_BIN)/prettier --print-width 100 --log-level warn server/lab 'tests/lab/*.js'
LAB_TEST = TILEPATH=$(abspath $(PROGRAM)) node --test --test-concurrency=2

$(LAB_TOOLS): tests/lab/package-lock.json
	$(if $(shell command -v npm),,$(call install_packages,nodejs npm))
	cd tests/lab && npm ci --ignore-scripts --no-audit --no-fund

.PHONY: lint-lab format-lab check-lab check-lab-chromium check-lab-firefox
lint-lab: $(LAB_TOOLS)
	$(Q)$(LAB_PRETTIER) --check
	$(Q)$(LAB_BIN)/eslint --config tests/lab/eslint.config.js server/lab 'tests/lab/*.js'
	$(Q)$(LAB_BIN)/tsc --project tests/lab

format-lab: $(LAB_TOOLS)
	$(Q)$(LAB_PRETTIER) --write

check-lab: check-lab-chromium check-lab-firefox

check-lab-chromium: $(PROGRAM) $(LAB_TOOLS)
	$(if $(shell command -v chromium),,$(call install_packages,chromium))
	$(LAB_TEST) tests/lab/*.test.js

# Only the tests that are marked `main`.
check-lab-firefox: $(PROGRAM) $(LAB_TOOLS)
	$(if $(shell command -v firefox-esr),,$(call install_packages,firefox-esr))
	LAB_BROWSER=firefox $(LAB_TEST) $(shell grep -l 'main: true' tests/lab/*.test.js)

LINT_TARGETS += lint-lab
CI_TARGETS += check-lab
