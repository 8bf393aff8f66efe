# Holds proto/openapi.json to the server, and lints it. See also tests/unit/openapi_test.c.

TEST_PACKAGES += python3-jsonschema
TEST_TARGETS += check-openapi
CI_PACKAGES += $(if $(shell command -v npm),,nodejs npm)
LINT_TARGETS += lint-openapi

.PHONY: check-openapi lint-openapi

# The package belongs to the system's Python, which may not be the first on PATH.
check-openapi: private PYTHON := $(or $(wildcard /usr/bin/python3),$(PYTHON))
check-openapi: $(PROGRAM)
	PYTHONPATH=tests/http $(UNITTEST) tests/openapi

# It has no dependencies, so its version pins all of it.
lint-openapi:
	$(Q)REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true npm_config_update_notifier=false \
		npm exec --yes --prefer-offline --no-audit --no-fund -- @redocly/cli@2.83.0 \
		lint --config tests/openapi/redocly.yaml --format stylish proto/openapi.json
