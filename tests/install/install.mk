# Installs as a user would, outside the checkout. What it installs is the last commit.

CI_PACKAGES += git g++
CI_TARGETS += check-install

.PHONY: check-install
check-install:
	PYTHONPATH=tests/http $(UNITTEST) tests/install
