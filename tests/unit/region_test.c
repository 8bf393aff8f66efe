/* Floods, fields and claimed paths against rules.md. */
#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/random_query.h"
#include "tests/support/reference.h"

enum { QUERIES_PER_MAP = 4 };

static query_lists lists;

static uint32_t check_flood(const test_level *level, const tp_flood_options *options) {
    tp_tiles_result expected = ref_flood(&level->flat, options);
    tp_tiles_result actual;
    EXPECT_OK(tp_flood(level->map, level->scratch, options, &actual));
    if (options->list) {
        expect_points("tiles", actual.tiles, actual.count, expected.tiles, expected.count);
    }
    EXPECT_EQUAL(actual.status, expected.status);
    EXPECT_EQUAL(actual.steps, expected.steps);
    EXPECT_EQUAL(actual.count, expected.count);
    free((void *)expected.tiles);
    return expected.count;
}

static void flood_round(rng *random) {
    test_level level = random_level(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_flood_options options = random_flood_query(random, &level.flat, &lists);
        int32_t count = (int32_t)check_flood(&level, &options);
        if (count > 1) {
            options.max_steps = count - rng_between(random, 0, 1);
            property_note("again with max_steps %d\n", options.max_steps);
            check_flood(&level, &options);
        }
    }
    level_free(&level);
}

static uint32_t check_field(const test_level *level, const tp_field_options *options) {
    tp_field_result expected = ref_field(&level->flat, options);
    tp_field_result actual;
    EXPECT_OK(tp_field(level->map, level->scratch, options, &actual));
    for (uint32_t i = 0; i < actual.count && i < expected.count; i++) {
        EXPECT_POINT(actual.tiles[i].at, expected.tiles[i].at);
        EXPECT_EQUAL(actual.tiles[i].cost, expected.tiles[i].cost);
        EXPECT_POINT(actual.tiles[i].link, expected.tiles[i].link);
    }
    EXPECT_EQUAL(actual.status, expected.status);
    EXPECT_EQUAL(actual.steps, expected.steps);
    EXPECT_EQUAL(actual.count, expected.count);
    free((void *)expected.tiles);
    return expected.count;
}

static void field_round(rng *random) {
    test_level level = random_level(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_field_options options = random_field_query(random, &level.flat, &lists);
        int32_t count = (int32_t)check_field(&level, &options);
        if (count > 1 && rng_chance(random, 40)) {
            options.max_steps = count - rng_between(random, 0, 1);
            property_note("again with max_steps %d\n", options.max_steps);
            check_field(&level, &options);
        }
    }
    level_free(&level);
}

/* Few sources and a large budget, which is where a field is swept. */
static void swept_field_round(rng *random) {
    test_level level =
        level_from(rng_chance(random, 70) ? random_terrain(random) : random_flat(random));
    tp_field_options options = random_field_query(random, &level.flat, &lists);
    options.source_count = options.source_count < 3 ? options.source_count : 3;
    options.max_cost = rng_chance(random, 70) ? INT64_MAX : rng_skewed(random, 200, 100000);
    options.max_steps = TP_LIMIT_STEPS;
    int32_t count = (int32_t)check_field(&level, &options);
    for (int i = 0; i < 3 && count > 2; i++) {
        options.max_steps = i < 2 ? count - i : rng_between(random, 1, count);
        property_note("again with max_steps %d\n", options.max_steps);
        check_field(&level, &options);
    }
    level_free(&level);
}

static void verify_round(rng *random) {
    test_level level = random_level(random);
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
        PROPERTY(flood_round, 200),
        PROPERTY(field_round, 200),
        PROPERTY(swept_field_round, 80),
        PROPERTY(verify_round, 400),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
