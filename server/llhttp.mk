# llhttp comes from the first of: a release's folder, given as LLHTTP; LLHTTP_SOURCES and
# LLHTTP_INCLUDE; pkg-config; and the sources that Debian 12 ships in place of a library.

ifdef LLHTTP
LLHTTP_SOURCES := $(LLHTTP)/src
LLHTTP_INCLUDE := $(LLHTTP)/include
endif

ifndef LLHTTP_SOURCES
LLHTTP_MODULE := $(shell $(PKG_CONFIG) --exists libllhttp 2>/dev/null && echo libllhttp)
LLHTTP_PACKAGE := libllhttp-dev|node-llhttp?
endif

ifdef LLHTTP_MODULE
SERVER_MODULES += $(LLHTTP_MODULE)
else
LLHTTP_SOURCES ?= /usr/share/llhttp
LLHTTP_INCLUDE ?= /usr/share/include/llhttp
LLHTTP_FLAGS := -isystem $(abspath $(wildcard $(LLHTTP_INCLUDE))) -DLLHTTP_STRICT_MODE=1
LLHTTP_NAMES := api http llhttp
LLHTTP_ABSENT := $(strip $(foreach file,$(LLHTTP_NAMES:%=$(LLHTTP_SOURCES)/%.c) \
	$(LLHTTP_INCLUDE)/llhttp.h,$(if $(wildcard $(file)),,$(file))))

ifeq ($(LLHTTP_ABSENT),)
EXTRA_SERVER_OBJECTS += $(LLHTTP_NAMES:%=$(BUILD)/llhttp/%.o)
else
LLHTTP_FLAGS :=
BUILD_PACKAGES += $(LLHTTP_PACKAGE)
GENERATED += llhttp-advice
endif

$(BUILD)/llhttp/%.o: $(LLHTTP_SOURCES)/%.c $(BUILD)/flags
	@mkdir -p $(@D); echo "  CC    $<"
	$(Q)$(CC) $(LLHTTP_FLAGS) $(CODE_FLAGS) -w -c $< -o $@
endif

define LLHTTP_ADVICE
llhttp is missing: there is no $(firstword $(LLHTTP_ABSENT)).
On Debian, `make run` installs it. Where no package has it, use a release's sources. Only the
tags that begin with release/ hold the generated C:

    git clone --depth 1 --branch release/v9.3.0 https://github.com/nodejs/llhttp ../llhttp
    make run LLHTTP=../llhttp

See "Other systems" in README.md
endef

.PHONY: llhttp-advice
llhttp-advice:
	$(error $(LLHTTP_ADVICE))
