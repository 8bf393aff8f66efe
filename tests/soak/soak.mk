# make soak     mixed good, bad, slow and vanishing clients for SOAK_SECONDS, from SOAK_SEED.
#               Add SANITIZE=address,undefined with a BUILD of its own. `make test` runs a short one.

SOAK_SECONDS ?= 300
SOAK_SEED ?= 1
TEST_TARGETS += check-soak

.PHONY: soak check-soak
check-soak: SOAK_SECONDS = 3
soak check-soak: $(PROGRAM)
	SOAK_SECONDS=$(SOAK_SECONDS) SOAK_SEED=$(SOAK_SEED) PYTHONPATH=tests/http $(UNITTEST) tests/soak
