# make soak     mixed good, bad, slow and vanishing clients for SOAK_SECONDS, from SOAK_SEED; then
#               SOAK_MATCHES hosted matches across a restart.
#               Add SANITIZE=address,undefined with a BUILD of its own. `make test` runs short ones.

SOAK_SECONDS ?= 300
SOAK_MATCHES ?= 1000
SOAK_SEED ?= 1
TEST_TARGETS += check-soak

.PHONY: soak check-soak
check-soak: SOAK_SECONDS = 3
check-soak: SOAK_MATCHES = 60
soak check-soak: $(PROGRAM)
	SOAK_SECONDS=$(SOAK_SECONDS) SOAK_MATCHES=$(SOAK_MATCHES) SOAK_SEED=$(SOAK_SEED) \
	    PYTHONPATH=tests/http $(UNITTEST) tests/soak
