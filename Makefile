# make          build $(BUILD)/tilepath; installs nothing
# make run      install missing packages, build, and serve (ARGS='--port 9000')
# make test     install missing packages, build, and run the tests
# make check    the tests alone; check-unit and check-http run one kind
# make lint     format check and linters (FILES='a.c b.c' narrows the C ones); make format fixes
# make bench    benchmarks: see docs/performance.md
#
# Options: BUILD=dir, WERROR=1, SANITIZE=address,undefined or thread, LLHTTP=dir, CC, CFLAGS, LDFLAGS.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
MAKEFLAGS += --no-builtin-rules --no-print-directory

BUILD ?= build
CFLAGS ?= $(if $(SANITIZE),-O1,-O3) -g
PKG_CONFIG ?= pkg-config
PYTHON ?= python3
Q := $(if $(V),,@)

files_under = $(if $(wildcard $1),$(sort \
	$(shell find $(wildcard $1) -name node_modules -prune -o -name '$2' -print)))
FOLDERS := lib proto server tests docker docs

PROGRAM := $(BUILD)/tilepath
LIB_ARCHIVE := $(BUILD)/libtilepath.a
PROTO_ARCHIVE := $(BUILD)/libproto.a
SERVER_ARCHIVE := $(BUILD)/libserver.a
SUPPORT_ARCHIVE := $(BUILD)/libsupport.a

# ---- What a fragment can add to. Every *.mk under FOLDERS is one, and may have its own rules. ----

# pkg-config modules, by the part that uses them.
PROTO_MODULES := libcjson
SERVER_MODULES := libuv
TEST_MODULES := cmocka
# Debian packages. "a|b" is the first of those that the system offers; a final "?" makes it optional.
BUILD_PACKAGES := gcc libc6-dev pkg-config libuv1-dev libcjson-dev
TEST_PACKAGES := libcmocka-dev python3
CI_PACKAGES :=
# Targets run by `make test` (and so under ASan too), by `make lint`, under TSan, and by CI alone.
TEST_TARGETS := check-unit check-http
LINT_TARGETS :=
THREAD_TARGETS := check-http
CI_TARGETS :=
# Files to make before the server compiles, and more objects to link into it.
GENERATED :=
EXTRA_SERVER_OBJECTS :=
# Patterns of C files under lib, proto and server that a fragment builds in its own way.
SEPARATE_SOURCES :=

include .ci/lint.mk $(call files_under,$(FOLDERS),*.mk)

# ---- Flags ----

module_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null))
module_libs = $(shell $(PKG_CONFIG) --libs $1)

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2 -Wvla \
	$(if $(WERROR),-Werror)
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all \
	-fno-omit-frame-pointer -DTP_INSTRUMENTED)
CODE_FLAGS = -fvisibility=hidden $(SANITIZER_FLAGS) $(CFLAGS)

# The library is strict C11 and sees no package.
LIB_FLAGS := -std=c11 -I. -Ilib/include $(WARNINGS) $(CPPFLAGS)
HOSTED_FLAGS := $(LIB_FLAGS) -D_GNU_SOURCE= -pthread -I$(BUILD) $(LLHTTP_FLAGS) \
	$(foreach module,$(PROTO_MODULES) $(SERVER_MODULES) $(TEST_MODULES), \
		$(call module_flags,$(module)))
source_flags = $(if $(filter lib/%,$1),$(LIB_FLAGS),$(HOSTED_FLAGS))

PROTO_LIBS = $(call module_libs,$(PROTO_MODULES))
SERVER_LIBS = $(call module_libs,$(SERVER_MODULES)) $(PROTO_LIBS)
LINK = $(CC) $(CODE_FLAGS) -pthread $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^)

# ---- Building ----

objects_under = $(patsubst %.c,$(BUILD)/%.o, \
	$(filter-out $(SEPARATE_SOURCES),$(call files_under,$1,*.c)))
LIB_OBJECTS := $(call objects_under,lib)
PROTO_OBJECTS := $(call objects_under,proto)
SERVER_OBJECTS := $(call objects_under,server) $(EXTRA_SERVER_OBJECTS)
SUPPORT_OBJECTS := $(call objects_under,tests/support)

.PHONY: all run test check check-unit check-http clean FORCE
all: $(PROGRAM)

# A record is rewritten only when its text changes, which rebuilds whatever depends on it.
record = @mkdir -p $(@D); text='$(subst ','\'',$(strip $1))'; \
	[ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@

$(BUILD)/flags: FORCE
	$(call record,$(CC) $(HOSTED_FLAGS) $(CODE_FLAGS) $(LDFLAGS) $(LDLIBS))

$(BUILD)/objects: FORCE
	$(call record,$(LIB_OBJECTS) $(PROTO_OBJECTS) $(SERVER_OBJECTS) $(SUPPORT_OBJECTS))

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D); echo "  CC    $<"
	$(Q)$(CC) $(call source_flags,$<) $(CODE_FLAGS) -MMD -MP -c $< -o $@

$(filter-out $(GENERATED),$(SERVER_OBJECTS)): | $(GENERATED)

$(LIB_ARCHIVE): $(LIB_OBJECTS)
$(PROTO_ARCHIVE): $(PROTO_OBJECTS)
$(SERVER_ARCHIVE): $(SERVER_OBJECTS)
$(SUPPORT_ARCHIVE): $(SUPPORT_OBJECTS)
$(LIB_ARCHIVE) $(PROTO_ARCHIVE) $(SERVER_ARCHIVE) $(SUPPORT_ARCHIVE): $(BUILD)/objects
	$(Q)rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(PROGRAM): $(SERVER_OBJECTS) $(PROTO_ARCHIVE) $(LIB_ARCHIVE)
	@echo "  LINK  $@"
	$(Q)$(LINK) $(SERVER_LIBS) $(LDLIBS)

-include $(call files_under,$(BUILD)/lib $(BUILD)/proto $(BUILD)/server $(BUILD)/tests,*.d)

clean:
	rm -rf $(BUILD)

# ---- Tests ----

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
UNIT_RUNS := $(UNIT_TESTS:$(BUILD)/tests/unit/%=run-%)

# A test links only the parts whose headers it includes.
archives_for = $(if $(shell grep -l 'include "server/' $1),$(SERVER_ARCHIVE)) \
	$(if $(shell grep -lE 'include "(server|proto)/' $1),$(PROTO_ARCHIVE)) $(LIB_ARCHIVE)

$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/%.o $(SUPPORT_ARCHIVE) $$(call archives_for,$$*.c)
	@echo "  LINK  $@"
	$(Q)$(LINK) $(call module_libs,$(TEST_MODULES)) $(SERVER_LIBS) -lm $(LDLIBS)

# For example, `make run-map_test`.
.PHONY: $(UNIT_RUNS)
$(UNIT_RUNS): run-%: $(BUILD)/tests/unit/%
	$(Q)$<

check: $(TEST_TARGETS)
check-unit: $(UNIT_RUNS)

UNITTEST = TILEPATH=$(abspath $(PROGRAM)) SANITIZE=$(SANITIZE) $(PYTHON) -m unittest discover -s
check-http: $(PROGRAM)
	$(UNITTEST) tests/http

# ---- From nothing. A second make builds, so that it sees what was just installed. ----

install_packages = @sh .ci/install-packages $(foreach package,$(sort $1),'$(package)')
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

run:
	$(call install_packages,$(BUILD_PACKAGES))
	@$(MAKE) $(PARALLEL) all
	$(PROGRAM) serve $(ARGS)

test:
	$(call install_packages,$(BUILD_PACKAGES) $(TEST_PACKAGES))
	@$(MAKE) $(PARALLEL) all $(UNIT_TESTS)
	@$(MAKE) check

# ---- For .ci/run ----

.PHONY: ci-packages check-threads check-extra
ci-packages:
	$(call install_packages,$(BUILD_PACKAGES) $(TEST_PACKAGES) $(CI_PACKAGES))
check-threads: $(THREAD_TARGETS)
check-extra: $(CI_TARGETS)
