# make bench [MAPS=dir] [TERRAIN=dir] [WARTHOG=dir] [ONLY=name,...] [MAP=name,...] [ROUNDS=n]
#            [CROWDS=dir] [LACAM=program] [SEED=n]

BENCH_PROGRAMS := $(addprefix $(BUILD)/tests/bench/,trips field walker sight edits slowest memory \
	orders upkeep crowd)
# The sections that need no server.
LIBRARY_SECTIONS := paths baseline astar options terrain terrain-options field walker fov edits \
	slowest memory profiles orders floors upkeep crowds corridors gathering crowd-sizes \
	crowd-buildings
comma := ,
bench_needs_server = $(filter-out $(LIBRARY_SECTIONS),$(subst $(comma), ,$(or $(ONLY),all)))

$(BENCH_PROGRAMS): %: %.o $(BUILD)/tests/bench/common.o $(LIB_ARCHIVE)
	@echo "  LINK  $@"
	$(Q)$(LINK) $(BENCH_LIBS) $(LDLIBS)

$(BUILD)/tests/bench/trips: $(BUILD)/tests/bench/variants.o
$(BUILD)/tests/bench/orders: $(addprefix $(BUILD)/tests/bench/,trips.o game.o)
$(BUILD)/tests/bench/upkeep $(BUILD)/tests/bench/crowd: $(BUILD)/tests/bench/game.o
$(BUILD)/tests/bench/slowest: $(addprefix $(BUILD)/tests/bench/,grounds.o slow_orders.o \
	slow_crowds.o game.o)
$(BUILD)/tests/bench/sight: BENCH_LIBS = $(shell $(PKG_CONFIG) --silence-errors --libs libtcod)

.PHONY: bench bench-programs check-bench lint-load
bench-programs: $(BENCH_PROGRAMS)
bench: $(BENCH_PROGRAMS) bench-baseline $(if $(bench_needs_server),$(PROGRAM))
	$(Q)$(PYTHON) tests/bench/bench.py --build '$(BUILD)' --maps '$(MAPS)' --map '$(MAP)' \
		--terrain '$(TERRAIN)' --warthog '$(WARTHOG)' --only '$(ONLY)' \
		--crowds '$(CROWDS)' --lacam '$(LACAM)' $(if $(SEED),--seed $(SEED)) \
		$(if $(ROUNDS),--rounds $(ROUNDS))

# No time is judged. The worst cases run under the sanitizers, as no test's map is as large.
check-bench:
	@$(MAKE) bench MAP=town,island ROUNDS=1 >/dev/null \
		ONLY=paths,baseline,options,terrain,terrain-options,field,walker,fov,edits,memory,batch
	@$(MAKE) bench MAP=town,island ROUNDS=1 ONLY=profiles,orders,floors,upkeep,group,fog >/dev/null
	@$(MAKE) bench MAP=town,island ROUNDS=1 >/dev/null \
		ONLY=crowds,corridors,gathering,crowd-sizes,crowd-buildings
	@$(MAKE) BUILD=$(BUILD)/asan SANITIZE=address,undefined $(BUILD)/asan/tests/bench/slowest
	$(BUILD)/asan/tests/bench/slowest 0 >/dev/null

lint-load:
	$(Q)luacheck --quiet --no-color tests/bench
	$(Q)NODE_PATH=/usr/share/nodejs /usr/bin/eslint --format unix tests/bench/load

CI_PACKAGES += lua-check eslint
LINT_TARGETS += lint-load
CI_TARGETS += check-bench
