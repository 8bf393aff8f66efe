# The bench programs once more, built against the header and the library of release 1.0.0. A case
# that needs a later interface goes inside `#if TP_ENGINE > 1`. The section `tokens` also gets
# that release's server.

BASELINE_COMMIT := ae1b07ad7021d5bb636240aebad6c49ca899a1c9
BASELINE := $(BUILD)/baseline
BASELINE_SOURCE := $(BASELINE)/$(BASELINE_COMMIT)
BASELINE_ARCHIVE := $(BASELINE_SOURCE)/build/libtilepath.a
BASELINE_PROGRAMS := $(addprefix $(BASELINE)/tests/bench/,trips field walker edits slowest memory)

$(BASELINE_SOURCE)/Makefile:
	@mkdir -p $(@D); echo "  GIT   $(@D)"
	$(Q)git archive --output=$(abspath $(@D)).tar $(BASELINE_COMMIT) .ci lib Makefile
	$(Q)tar -xmf $(@D).tar -C $(@D) && rm $(@D).tar

# Its own Makefile builds it, with this build's compiler and flags.
$(BASELINE_ARCHIVE): $(BASELINE_SOURCE)/Makefile $(BUILD)/flags
	$(Q)$(MAKE) -C $(BASELINE_SOURCE) BUILD=build WERROR= build/libtilepath.a && touch $@

$(BASELINE)/tilepath: $(BASELINE_ARCHIVE)
	$(Q)git archive $(BASELINE_COMMIT) proto server | tar -xm -C $(BASELINE_SOURCE)
	$(Q)$(MAKE) -C $(BASELINE_SOURCE) BUILD=build WERROR= && cp $(BASELINE_SOURCE)/build/tilepath $@

$(BASELINE)/tests/bench/%.o: tests/bench/%.c $(wildcard tests/bench/*.h) \
		$(BASELINE_SOURCE)/Makefile $(BUILD)/flags
	@mkdir -p $(@D); echo "  CC    $< (1.0.0)"
	$(Q)$(CC) -I$(BASELINE_SOURCE)/lib/include $(HOSTED_FLAGS) $(CODE_FLAGS) -c $< -o $@

$(BASELINE_PROGRAMS): %: %.o $(BASELINE)/tests/bench/common.o $(BASELINE_ARCHIVE)
	@echo "  LINK  $@"
	$(Q)$(LINK) $(LDLIBS)

$(BASELINE)/tests/bench/trips: $(BASELINE)/tests/bench/variants.o
$(BASELINE)/tests/bench/slowest: $(BASELINE)/tests/bench/grounds.o

# With no such commit, as in a shallow clone, bench.py finds no programs and says "not measured".
.PHONY: bench-baseline
bench-baseline: $(BUILD)/flags
	@if git cat-file -e $(BASELINE_COMMIT) 2>/dev/null; \
		then $(MAKE) -s $(BASELINE_PROGRAMS) \
			$(if $(filter all tokens,$(bench_needs_server)),$(BASELINE)/tilepath); \
		else rm -rf $(BASELINE); fi
