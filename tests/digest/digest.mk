# Proof that builds agree: see docs/determinism.md.
#
# make digest            print this build's digests
# make record-digest     record a new engine's; REPLACE=1 overwrites one that was never released
# make check-platforms   check every platform; check-platform-s390x checks one

DIGEST := $(BUILD)/tests/digest/digest
DIGESTS := sh tests/digest/digests.sh

# Like the library, it needs only libc, so that any cross compiler can build it.
$(DIGEST): $(wildcard tests/digest/*.[ch]) $$(LIB_OBJECTS)
	@mkdir -p $(@D); echo "  LINK  $@"
	$(Q)$(CC) $(LIB_FLAGS) $(CODE_FLAGS) $(LDFLAGS) -o $@ $(filter %.c %.o,$^)

.PHONY: digest record-digest check-digest
digest: $(DIGEST)
	$(Q)$<
record-digest: $(DIGEST)
	$(Q)$(DIGESTS) $(if $(REPLACE),replace,record) $<
check-digest: $(DIGEST)
	$(Q)$(DIGESTS) check $(DIGEST_RUNNER) $<

# Each platform's settings. Emulated processors make the choice of code path at run time go both
# ways, whatever this machine's processor has.
platform.gcc-O0 := CC=gcc CFLAGS=-O0
platform.gcc-O3 := CC=gcc CFLAGS=-O3
platform.clang-O0 := CC=clang CFLAGS=-O0
platform.clang-O3 := CC=clang CFLAGS=-O3
platform.portable := CC=gcc CFLAGS='-O3 -DTP_PORTABLE'
platform.i686 := CC=i686-linux-gnu-gcc CFLAGS=-O2 LDFLAGS=-static DIGEST_RUNNER=qemu-i386
platform.arm64 := CC=aarch64-linux-gnu-gcc CFLAGS=-O2 LDFLAGS=-static DIGEST_RUNNER=qemu-aarch64
platform.s390x := CC=s390x-linux-gnu-gcc CFLAGS=-O2 LDFLAGS=-static DIGEST_RUNNER=qemu-s390x
platform.wasm32 := CC='clang --target=wasm32-wasi' CFLAGS='-O2 -msimd128' LDFLAGS=-Wl,-z,stack-size=1048576 \
	DIGEST_RUNNER='node --no-warnings tests/digest/wasi.js'
EMULATED_PROCESSORS := qemu64 max

PLATFORM_CHECKS := $(addprefix check-platform-,gcc-O3 portable clang-O3 s390x arm64 i686 wasm32 \
	gcc-O0 clang-O0)
PROCESSOR_CHECKS := $(addprefix check-processor-,$(EMULATED_PROCESSORS))

.PHONY: check-platforms $(PLATFORM_CHECKS) $(PROCESSOR_CHECKS)
check-platforms:
	@$(MAKE) $(PARALLEL) --keep-going $(PLATFORM_CHECKS) $(PROCESSOR_CHECKS)

$(PLATFORM_CHECKS): check-platform-%:
	@$(MAKE) BUILD=$(BUILD)/platforms/$* SANITIZE= LDFLAGS= $(platform.$*) check-digest >/dev/null
	@echo "  AGREE $*"

$(PROCESSOR_CHECKS): check-processor-%: check-platform-gcc-O3
	$(Q)$(DIGESTS) check qemu-x86_64 -cpu $* $(BUILD)/platforms/gcc-O3/tests/digest/digest
	@echo "  AGREE x86-64 $*"

.PHONY: lint-digest
lint-digest:
	$(Q)NODE_PATH=/usr/share/nodejs /usr/bin/eslint --format unix tests/digest

TEST_TARGETS += check-digest
LINT_TARGETS += lint-digest
CI_TARGETS += check-platforms
CI_PACKAGES += clang lld wasi-libc libclang-rt-dev-wasm32|libclang-rt-14-dev-wasm32 nodejs qemu-user \
	gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
	gcc-s390x-linux-gnu libc6-dev-s390x-cross eslint
