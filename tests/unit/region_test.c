/* Floods, fields and claimed paths against rules.md. */
#include <stdlib.h>

#include "tests/support/listing_checks.h"
#include "tests/support/property.h"
#include "tests/support/random_query.h"
#include "tests/support/reference.h"

enum { QUERIES_PER_MAP = 4 };

static query_lists lists;

static int32_t check_flood(const test_level *level, const tp_flood_options *options) {
    tp_tiles_result expected = ref_flood(&level->flat, options);
    tp_tiles_result actual;
    EXPECT_OK(tp_flood(level->map, level->scratch, options, &actual));
    if (options->list) {
        expect_same_tiles(&level->flat, options->listing, &actual, &expected);
    }
    EXPECT_EQUAL(actual.status, expected.status);
    EXPECT_EQUAL(actual.steps, expected.steps);
    EXPECT_EQUAL(actual.count, expected.count);
    free((void *)expected.tiles);
    return expected.steps;
}

static void flood_round(rng *random) {
    test_level level = random_level_or_game(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_flood_options options = random_flood_query(random, &level.flat, &lists);
        int32_t steps = check_flood(&level, &options);
        if (steps > 1) {
            options.max_steps = steps - rng_between(random, 0, 1);
            property_note("again with max_steps %d\n", options.max_steps);
            check_flood(&level, &options);
        }
    }
    level_free(&level);
}

static int32_t check_field(const test_level *level, const tp_field_options *options) {
    tp_field_result expected = ref_field(&level->flat, options);
    tp_field_result actual;
    EXPECT_OK(tp_field(level->map, level->scratch, options, &actual));
    expect_same_field(&level->flat, options->listing, &actual, &expected);
    EXPECT_EQUAL(actual.status, expected.status);
    EXPECT_EQUAL(actual.steps, expected.steps);
    EXPECT_EQUAL(actual.count, expected.count);
    free((void *)expected.tiles);
    return expected.steps;
}

static void field_round(rng *random) {
    test_level level = random_level_or_game(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_field_options options = random_field_query(random, &level.flat, &lists);
        int32_t steps = check_field(&level, &options);
        if (steps > 1 && rng_chance(random, 40)) {
            options.max_steps = steps - rng_between(random, 0, 1);
            property_note("again with max_steps %d\n", options.max_steps);
            check_field(&level, &options);
        }
    }
    level_free(&level);
}

/* Few sources and a large budget, which is where a field is swept. */
static void check_swept_field(rng *random, test_level level) {
    tp_field_options options = random_field_query(random, &level.flat, &lists);
    options.source_count = options.source_count < 3 ? options.source_count : 3;
    options.max_cost = rng_chance(random, 70) ? INT64_MAX : rng_skewed(random, 200, 100000);
    options.max_steps = TP_LIMIT_STEPS;
    int32_t steps = check_field(&level, &options);
    for (int i = 0; i < 3 && steps > 2; i++) {
        options.max_steps = i < 2 ? steps - i : rng_between(random, 1, steps);
        property_note("again with max_steps %d\n", options.max_steps);
        check_field(&level, &options);
    }
    level_free(&level);
}

static void swept_field_round(rng *random) {
    flat_map flat = rng_chance(random, 70) ? random_terrain(random) : random_flat(random);
    check_swept_field(random, level_from(flat));
}

static void swept_game_field_round(rng *random) {
    check_swept_field(random, random_game_level(random));
}

static void verify_round(rng *random) {
    test_level level = random_level_or_game(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_verify_options options = random_verify_query(random, &level.flat, &lists);
        tp_verify_result expected = ref_verify(&level.flat, &options);
        tp_verify_result actual;
        EXPECT_OK(tp_verify(level.map, level.scratch, &options, &actual));
        EXPECT_EQUAL(actual.status, expected.status);
        EXPECT_EQUAL(actual.steps, expected.steps);
        EXPECT_EQUAL(actual.needed, expected.needed);
        if (expected.status == TP_STATUS_VALID) {
            EXPECT_EQUAL(actual.cost, expected.cost);
        } else if (expected.status == TP_STATUS_INVALID) {
            EXPECT_EQUAL(actual.index, expected.index);
            EXPECT_EQUAL(actual.reason, expected.reason);
        }
    }
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(flood_round, 300),      PROPERTY(field_round, 300),
        PROPERTY(swept_field_round, 80), PROPERTY(swept_game_field_round, 100),
        PROPERTY(verify_round, 500),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
