# make fuzz     run each libFuzzer target for FUZZ_SECONDS, under ASan and UBSan (-j: side by side)
#
# FUZZERS='csv tiled' picks targets. Corpora, logs and findings stay in $(BUILD)/fuzz, and
# `$(BUILD)/fuzz/bin/TARGET FILE` runs one input again.

FUZZ_SECONDS ?= 600
FUZZ_FORMATS := movingai text csv tiled
FUZZ_LEVELS := tiled_rules ldtk_rules csv_rules
FUZZERS ?= request token $(FUZZ_FORMATS) $(FUZZ_LEVELS)
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_RUNS := $(FUZZERS:%=fuzz-%)

CI_PACKAGES += clang libclang-rt-dev
CI_TARGETS += check-fuzz

.PHONY: fuzz check-fuzz fuzz-programs $(FUZZ_RUNS)
fuzz: $(FUZZ_RUNS)

# A fixed seed and count, so that CI does not fail by luck.
check-fuzz:
	@$(MAKE) fuzz FUZZ_FLAGS='-seed=1 -runs=5000'

fuzz-programs:
	@$(MAKE) $(PARALLEL) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='-O1 -g' \
		SANITIZE=address,undefined,fuzzer-no-link $(FUZZERS:%=$(FUZZ_BUILD)/bin/%)
	$(Q)$(PYTHON) tests/fuzz/seeds.py $(FUZZ_BUILD)/corpus

$(FUZZ_RUNS): fuzz-%: fuzz-programs
	$(Q)cd $(FUZZ_BUILD) && bin/$* -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=120 \
		-dict=corpus/$*.dict -artifact_prefix=$*- $(FUZZ_FLAGS) corpus/$* >$*.log 2>&1 || \
		{ tail -n 80 $*.log; exit 1; }
	@echo "  FUZZ  $*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"

# For the make that fuzz-programs starts.
$(BUILD)/bin/request $(BUILD)/bin/token: $(BUILD)/bin/%: $(BUILD)/tests/fuzz/%.o
$(FUZZ_FORMATS:%=$(BUILD)/bin/%): $(BUILD)/tests/fuzz/map_file.o
$(FUZZ_LEVELS:%=$(BUILD)/bin/%): $(BUILD)/tests/fuzz/level.o
$(addprefix $(BUILD)/bin/,request token $(FUZZ_FORMATS) $(FUZZ_LEVELS)): \
		$(SERVER_ARCHIVE) $(PROTO_ARCHIVE) $(LIB_ARCHIVE)
	@mkdir -p $(@D); echo "  LINK  $@"
	$(Q)$(LINK) -fsanitize=fuzzer $(SERVER_LIBS) $(LDLIBS)
