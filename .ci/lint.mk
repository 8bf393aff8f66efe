# Formatters, linters and type checkers.

CI_PACKAGES += clang-format clang-tidy flake8 mypy shellcheck
LINT_TARGETS += lint-format lint-includes lint-portable lint-tidy lint-python lint-shell

FILES ?= $(call files_under,$(FOLDERS),*.[ch])
TIDY_RUNS := $(addprefix tidy/,$(filter %.c,$(FILES)))
PYTHON_FILES := $(call files_under,$(FOLDERS),*.py)
TYPED_FOLDERS := tests/bench tests/fuzz
SHELL_FILES := .ci/run .ci/check-includes .ci/check-headers .ci/install-packages \
	$(call files_under,$(FOLDERS),*.sh)

.PHONY: lint format lint-format lint-includes lint-portable lint-tidy lint-python lint-shell \
	$(TIDY_RUNS)
lint: $$(LINT_TARGETS)

format:
	$(Q)clang-format -i $(FILES)

lint-format:
	$(Q)clang-format --dry-run --Werror $(FILES)

lint-includes:
	$(Q)sh .ci/check-includes

# As macOS and the BSDs would see it: not Linux, and with no more of libc declared than POSIX has.
lint-portable: | $$(GENERATED)
	$(Q)sh .ci/check-headers
	$(Q)$(CC) $(filter-out -D_GNU_SOURCE=,$(HOSTED_FLAGS)) -D_XOPEN_SOURCE=700 -U__linux__ -Werror \
		-include .ci/newer-posix.h -fsyntax-only \
		$(filter-out $(SEPARATE_SOURCES),$(call files_under,proto server,*.c))

lint-tidy: $(TIDY_RUNS)
$(TIDY_RUNS): tidy/%: | $$(GENERATED)
	@echo "  TIDY  $*"
	$(Q)clang-tidy --quiet $* -- $(call source_flags,$*) $(TIDY_FLAGS) -fno-caret-diagnostics

# Tests need no types. Each folder is a program of its own, and mypy wants module names unique.
lint-python:
	$(Q)flake8 $(PYTHON_FILES)
	$(Q)for folder in $(TYPED_FOLDERS); do \
		MYPYPATH=tests/http mypy --cache-dir=$(BUILD)/mypy $$folder || exit; done

lint-shell:
	$(Q)shellcheck $(SHELL_FILES)
