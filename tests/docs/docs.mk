# Runs the manual's `console` blocks. `make update-docs` writes today's output into them.

TEST_PACKAGES += curl jq
TEST_TARGETS += check-docs

.PHONY: check-docs update-docs
check-docs: $(PROGRAM)
	PYTHONPATH=tests/http $(UNITTEST) tests/docs

update-docs: $(PROGRAM)
	UPDATE_DOCS=1 PYTHONPATH=tests/http $(UNITTEST) tests/docs
