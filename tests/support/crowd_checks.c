#include "tests/support/crowd_checks.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/property.h"
#include "tests/support/reference.h"

/* The reference searches the whole map for a route, so it does for only so many of a crowd. */
enum { ROUTES_CHECKED = 3, TICKS_A_BUDGET = 16 };

#define EXPECT_OF_UNIT(place, tick, condition)                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            property_note("failed for unit %u at tick %d\n", place, tick);                         \
            property_fail(false, true, #condition, __FILE__, __LINE__);                            \
        }                                                                                          \
    } while (false)

checked_crowd *checked_crowd_create(const test_level *level, tp_crowd_options options,
                                    tp_unit *units) {
    checked_crowd *crowd = zeroed_array(1, sizeof *crowd);
    crowd->level = level;
    crowd->options = options;
    crowd->units = units;
    return crowd;
}

void checked_crowd_free(checked_crowd *crowd) {
    for (size_t profile = 0; profile < COUNT_OF(crowd->grounds); profile++) {
        for (size_t size = 0; size < COUNT_OF(crowd->grounds[0]); size++) {
            if (crowd->grounds[profile][size].costs) {
                ref_ground_free(&crowd->grounds[profile][size]);
            }
        }
    }
    free(crowd);
}

const ref_ground *checked_crowd_ground(checked_crowd *crowd, const tp_unit *unit) {
    const flat_map *flat = &crowd->level->flat;
    uint32_t profile = unit->profile ? 0 : TP_LIMIT_PROFILES;
    while (unit->profile && strcmp(flat->profiles[profile].name, unit->profile) != 0) {
        profile++;
    }
    int32_t size = ref_unit_size(flat, unit);
    ref_ground *ground = &crowd->grounds[profile][size];
    if (!ground->costs) {
        const tp_crowd_options *options = &crowd->options;
        tp_movement_extras extras = {.profile = unit->profile,
                                     .avoid = options->avoid,
                                     .avoid_count = options->avoid_count,
                                     .keep_size = true};
        tp_movement movement = {.diagonal = options->diagonal,
                                .size = size,
                                .blocked = options->blocked,
                                .blocked_count = options->blocked_count,
                                .extras = &extras};
        *ground = ref_ground_create(flat, &movement, (ref_points){0}, (ref_points){0});
    }
    return ground;
}

static bool is_home(const ref_ground *ground, const tp_unit *unit, tp_point at) {
    if (!unit->has_to || !unit->within) {
        return !unit->has_to || ref_same(at, unit->to);
    }
    return ref_in_range(ground, &(tp_orders){.within = unit->within}, at, unit->to);
}

int64_t *checked_crowd_costs(checked_crowd *crowd, const tp_unit *unit) {
    const ref_ground *ground = checked_crowd_ground(crowd, unit);
    tp_point *homes = zeroed_array(flat_area(ground->flat), sizeof *homes);
    uint32_t count = 0;
    for (int32_t i = 0; i < (int32_t)flat_area(ground->flat); i++) {
        homes[count] = flat_point(ground->flat, i);
        count += ground->costs[i] && is_home(ground, unit, homes[count]);
    }
    int64_t *costs = ref_route_costs(ground, (ref_points){homes, count}, NULL, TP_DIRECTION_TO);
    free(homes);
    return costs;
}

/* One unit in one tick. */
typedef struct stride {
    tp_point from, to;
    int32_t size;
} stride;

static bool is_small_diagonal(stride move) {
    return move.size == 1 && abs(move.to.x - move.from.x) == 1 && abs(move.to.y - move.from.y) == 1;
}

static bool pass_through(stride a, stride b) {
    bool swap =
        ref_overlaps(a.to, a.size, b.from, b.size) && ref_overlaps(b.to, b.size, a.from, a.size);
    return swap || (is_small_diagonal(a) && is_small_diagonal(b) &&
                    ref_same(ref_add(a.from, a.to), ref_add(b.from, b.to)));
}

static void check_tick(checked_crowd *crowd, const tp_crowd_result *result, int32_t tick) {
    stride strides[TP_LIMIT_UNITS];
    bool were_home = true;
    bool moved = false;
    for (uint32_t i = 0; i < result->unit_count; i++) {
        const tp_unit *unit = &crowd->units[i];
        const ref_ground *ground = checked_crowd_ground(crowd, unit);
        const tp_point *path = result->units[i].path;
        stride move = strides[i] = (stride){path[tick - 1], path[tick], ground->size};
        were_home &= is_home(ground, unit, move.from);
        if (!ref_same(move.from, move.to)) {
            moved = true;
            EXPECT_OF_UNIT(i, tick, !unit->hold && ref_cost(ground, move.from));
            EXPECT_OF_UNIT(i, tick, ref_move_cost(ground, move.from, move.to) > 0);
            EXPECT_OF_UNIT(i, tick, !crowd->all_arrived);
        }
        for (const stride *other = strides; other < strides + i; other++) {
            EXPECT_OF_UNIT(i, tick, !ref_overlaps(move.to, move.size, other->to, other->size));
            EXPECT_OF_UNIT(i, tick, !pass_through(move, *other));
        }
    }
    EXPECT(!were_home || !moved);
}

static bool shares_its_goal(const checked_crowd *crowd, const tp_unit *unit) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->options.unit_count; i++) {
        count += crowd->units[i].has_to && ref_same(crowd->units[i].to, unit->to);
    }
    return count > 1;
}

static bool has_route(checked_crowd *crowd, const tp_unit *unit) {
    int64_t *costs = checked_crowd_costs(crowd, unit);
    bool found = costs[flat_index(&crowd->level->flat, unit->at)] != REF_NO_ROUTE;
    free(costs);
    return found;
}

/* The units have been moved to their last positions. */
static void check_statuses(checked_crowd *crowd, const tp_crowd_result *result) {
    int32_t end = crowd->options.ticks;
    int32_t checked[TP_UNIT_START_BLOCKED] = {0};
    for (uint32_t i = 0; i < result->unit_count; i++) {
        const tp_unit *unit = &crowd->units[i];
        const ref_ground *ground = checked_crowd_ground(crowd, unit);
        tp_unit_status status = result->units[i].status;
        if (!ref_cost(ground, unit->at)) {
            EXPECT_OF_UNIT(i, end, status == TP_UNIT_START_BLOCKED);
        } else if (is_home(ground, unit, unit->at)) {
            EXPECT_OF_UNIT(i, end, status == TP_UNIT_ARRIVED);
        } else if (status == TP_UNIT_ARRIVED) {
            EXPECT_OF_UNIT(i, end, shares_its_goal(crowd, unit));
        } else if (status == TP_UNIT_EXHAUSTED) {
            EXPECT_OF_UNIT(i, end, crowd->options.max_steps < TP_LIMIT_STEPS);
        } else {
            EXPECT_OF_UNIT(i, end, status < TP_UNIT_START_BLOCKED);
            /* One that is bound for a gathering may need no route to its middle. */
            bool may_gather = status != TP_UNIT_UNREACHABLE && shares_its_goal(crowd, unit);
            if (!may_gather && checked[status]++ < ROUTES_CHECKED) {
                EXPECT_OF_UNIT(i, end, has_route(crowd, unit) == (status != TP_UNIT_UNREACHABLE));
            }
        }
    }
}

tp_crowd_result checked_crowd_advance(checked_crowd *crowd) {
    const tp_crowd_options *options = &crowd->options;
    tp_crowd_result result;
    property_note("a request of %d ticks\n", options->ticks);
    EXPECT_OK(tp_crowd(crowd->level->map, crowd->level->scratch, options, &result));
    EXPECT_EQUAL(result.status, TP_STATUS_COMPLETE);
    EXPECT_EQUAL(result.unit_count, options->unit_count);
    int64_t budgets = (options->ticks + TICKS_A_BUDGET - 1) / TICKS_A_BUDGET;
    EXPECT(result.steps >= 0 && result.steps <= budgets * options->max_steps * options->unit_count);
    for (int32_t tick = 1; tick <= options->ticks; tick++) {
        check_tick(crowd, &result, tick);
    }
    crowd->all_arrived = true;
    for (uint32_t i = 0; i < result.unit_count; i++) {
        EXPECT_POINT(result.units[i].path[0], crowd->units[i].at);
        EXPECT(result.units[i].memory <= TP_LIMIT_MEMORY);
        crowd->units[i].at = result.units[i].path[options->ticks];
        crowd->units[i].memory = result.units[i].memory;
        crowd->all_arrived &= result.units[i].status == TP_UNIT_ARRIVED;
    }
    check_statuses(crowd, &result);
    return result;
}
