# make bench [MAPS=dir] [WARTHOG=dir] [ONLY=name,...] [MAP=name,...] [ROUNDS=n]

BENCH_PROGRAMS := $(addprefix $(BUILD)/tests/bench/,trips sight edits slowest memory)
# The sections that need no server.
LIBRARY_SECTIONS := paths astar options fov edits slowest memory
comma := ,
bench_needs_server = $(filter-out $(LIBRARY_SECTIONS),$(subst $(comma), ,$(or $(ONLY),all)))

$(BENCH_PROGRAMS): %: %.o $(BUILD)/tests/bench/common.o $(LIB_ARCHIVE)
	@echo "  LINK  $@"
	$(Q)$(LINK) $(BENCH_LIBS) $(LDLIBS)

$(BUILD)/tests/bench/sight: BENCH_LIBS = $(shell $(PKG_CONFIG) --silence-errors --libs libtcod)

.PHONY: bench bench-programs lint-load
bench-programs: $(BENCH_PROGRAMS)
bench: $(BENCH_PROGRAMS) $(if $(bench_needs_server),$(PROGRAM))
	$(Q)$(PYTHON) tests/bench/bench.py --build '$(BUILD)' --maps '$(MAPS)' --map '$(MAP)' \
		--warthog '$(WARTHOG)' --only '$(ONLY)' $(if $(ROUNDS),--rounds $(ROUNDS))

lint-load:
	$(Q)luacheck --quiet --no-color tests/bench
	$(Q)NODE_PATH=/usr/share/nodejs /usr/bin/eslint --format unix tests/bench/load

CI_PACKAGES += lua-check eslint
LINT_TARGETS += lint-load
CI_TARGETS += bench-programs
