/* The guarantees of a crowd, on every tick of random ones. */
#include <stdlib.h>

#include "tests/support/crowd_checks.h"
#include "tests/support/property.h"
#include "tests/support/random_query.h"

static query_lists lists;

static test_level small_level(rng *random, int32_t longest_side) {
    int32_t width = rng_between(random, 2, longest_side);
    flat_map flat = random_flat_sized(random, width, rng_between(random, 1, longest_side));
    return random_level_from(random,
                             rng_chance(random, 50) ? random_game_from(random, flat) : flat);
}

static void drive_crowd(rng *random, test_level level, tp_crowd_options options) {
    checked_crowd *crowd = checked_crowd_create(&level, options, lists.units);
    for (int32_t left = rng_between(random, 1, 5); left > 0; left--) {
        checked_crowd_advance(crowd);
        bool forgets = rng_chance(random, 20);
        for (uint32_t i = 0; i < options.unit_count; i++) {
            lists.units[i].memory = forgets ? random_unit_memory(random) : lists.units[i].memory;
        }
    }
    checked_crowd_free(crowd);
    level_free(&level);
}

static void drive(rng *random, test_level level, int32_t most_units) {
    tp_crowd_options options = random_crowd_query(random, &level.flat, most_units, &lists);
    options.max_steps = rng_chance(random, 15) ? TP_LIMIT_STEPS : options.max_steps;
    drive_crowd(random, level, options);
}

/* These run out of steps part of the way, and walk from there. */
static void crowds_that_cannot_afford_to_plan(rng *random) {
    test_level level = small_level(random, 60);
    tp_crowd_options options;
    do {
        options = random_crowd_query(random, &level.flat, 400, &lists);
    } while (options.unit_count < 40 && rng_chance(random, 80));
    options.ticks = TP_LIMIT_TICKS;
    options.max_steps = rng_skewed(random, 1, 40);
    property_note("but with ticks %d and max_steps %d\n", options.ticks, options.max_steps);
    drive_crowd(random, level, options);
}

static void packed_crowds(rng *random) {
    drive(random, small_level(random, 9), 200);
}

static void crowds_on_small_maps(rng *random) {
    drive(random, small_level(random, 40), 300);
}

static void crowds_on_large_maps(rng *random) {
    drive(random, random_level_or_game(random), 150);
}

static void a_lone_unit_takes_a_cheapest_route(rng *random) {
    test_level level = rng_chance(random, 70) ? small_level(random, 70) : random_game_level(random);
    tp_crowd_options options = random_crowd_query(random, &level.flat, 1, &lists);
    options.max_steps = TP_LIMIT_STEPS;
    tp_unit *unit = lists.units;
    unit->hold = false;
    checked_crowd *crowd = checked_crowd_create(&level, options, unit);
    const ref_ground *ground = checked_crowd_ground(crowd, unit);
    int64_t *costs = checked_crowd_costs(crowd, unit);
    bool has_route =
        ref_cost(ground, unit->at) && costs[flat_index(&level.flat, unit->at)] != REF_NO_ROUTE;
    for (int32_t left = 8; has_route && left > 0 && !crowd->all_arrived; left--) {
        const tp_point *path = checked_crowd_advance(crowd).units[0].path;
        for (const tp_point *at = path; at < path + options.ticks; at++) {
            int64_t before = costs[flat_index(&level.flat, at[0])];
            int64_t after = costs[flat_index(&level.flat, at[1])];
            EXPECT_EQUAL(ref_same(at[0], at[1]), before == 0);
            EXPECT(before == 0 || before - after == ref_move_cost(ground, at[0], at[1]));
        }
    }
    free(costs);
    checked_crowd_free(crowd);
    level_free(&level);
}

static void overlaps_are_refused_and_named(rng *random) {
    test_level level = small_level(random, 40);
    tp_crowd_options options = random_crowd_query(random, &level.flat, 60, &lists);
    tp_unit *moved = &lists.units[rng_between(random, 0, (int32_t)options.unit_count - 1)];
    moved->at = random_tile_near(random, lists.units[0].at, 3);
    int32_t size = ref_unit_size(&level.flat, moved);
    bool overlaps = false;
    for (const tp_unit *unit = lists.units; unit < lists.units + options.unit_count; unit++) {
        overlaps |= unit != moved &&
                    ref_overlaps(moved->at, size, unit->at, ref_unit_size(&level.flat, unit));
    }
    tp_crowd_result result;
    EXPECT_EQUAL(tp_crowd(level.map, level.scratch, &options, &result),
                 overlaps ? TP_ERROR_ARGUMENT : TP_OK);
    uint32_t places[2];
    EXPECT_EQUAL(tp_crowd_find_overlap(level.map, &options, places), overlaps);
    if (overlaps) {
        EXPECT(places[0] < places[1] && places[1] < options.unit_count);
        const tp_unit *a = &lists.units[places[0]];
        const tp_unit *b = &lists.units[places[1]];
        EXPECT(ref_overlaps(a->at, ref_unit_size(&level.flat, a), b->at,
                            ref_unit_size(&level.flat, b)));
    }
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(packed_crowds, 1500),
        PROPERTY(crowds_on_small_maps, 600),
        PROPERTY(crowds_on_large_maps, 60),
        PROPERTY(crowds_that_cannot_afford_to_plan, 150),
        PROPERTY(a_lone_unit_takes_a_cheapest_route, 300),
        PROPERTY(overlaps_are_refused_and_named, 200),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
