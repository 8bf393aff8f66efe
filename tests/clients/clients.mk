# Real HTTP clients against the real server. One that is not installed is skipped.

CI_PACKAGES += curl nodejs default-jdk-headless apache2-utils
CI_TARGETS += check-clients

.PHONY: check-clients
check-clients: $(PROGRAM)
	PYTHONPATH=tests/http $(UNITTEST) tests/clients
