# Holds the shared library and its header to the headers of past releases, which are kept here.

CI_PACKAGES += g++
CI_TARGETS += check-abi

.PHONY: check-abi
check-abi: libraries
	CC='$(CC)' LIBRARY=$(abspath $(PUBLIC)/$(SHARED_NAME)) $(UNITTEST) tests/abi
