/* Running out of memory or of work leaks nothing and spoils nothing, and copies are small. */
#include "tests/support/any_query.h"
#include "tests/support/counting_allocator.h"
#include "tests/support/property.h"

static query_lists lists;

static tp_map *counted_map(const flat_map *flat, allocation_counts *counts) {
    tp_allocator allocator = counting_allocator(counts);
    tp_map_extras extras;
    tp_map_options options = flat_options(flat, &extras);
    tp_map *map = NULL;
    EXPECT_OK(tp_map_create(&options, &allocator, &map));
    return map;
}

static tp_scratch *counted_scratch(allocation_counts *counts) {
    tp_allocator allocator = counting_allocator(counts);
    tp_scratch *scratch = NULL;
    EXPECT_OK(tp_scratch_create(&allocator, &scratch));
    return scratch;
}

static void failing_create_round(rng *random) {
    flat_map flat = rng_chance(random, 30) ? random_game_flat(random) : random_flat(random);
    tp_map_extras extras;
    tp_map_options options = flat_options(&flat, &extras);
    options.tiles = rng_chance(random, 80) ? options.tiles : NULL;
    allocation_counts counts = {0};
    tp_allocator allocator = counting_allocator(&counts);
    for (size_t nth = 1;; nth++) {
        tp_map *map = NULL;
        fail_allocation(&counts, nth);
        tp_error error = tp_map_create(&options, &allocator, &map);
        EXPECT_EQUAL(error, allocation_failed(&counts) ? TP_ERROR_MEMORY : TP_OK);
        tp_map_release(map);
        EXPECT_EQUAL(counts.bytes_held, 0);
        if (error == TP_OK) {
            break;
        }
    }
    flat_free(&flat);
}

static void failing_edit_round(rng *random) {
    test_level level = random_level_or_game(random);
    allocation_counts counts = {0};
    tp_map *map = counted_map(&level.flat, &counts);
    size_t held = counts.bytes_held;
    edit_case made;
    random_edits(random, &level.flat, &made);
    any_query query = random_any_query(random, &level.flat, &lists);
    uint64_t digest = any_query_digest(map, level.scratch, &query);
    tp_map *edited = NULL;
    for (size_t nth = 1; !edited; nth++) {
        EXPECT_EQUAL(counts.bytes_held, held);
        fail_allocation(&counts, nth);
        tp_error error = tp_map_edit(map, made.edits, made.count, &edited, NULL);
        EXPECT_EQUAL(error, allocation_failed(&counts) ? TP_ERROR_MEMORY : TP_OK);
    }
    EXPECT(any_query_digest(map, level.scratch, &query) == digest);
    level_edit(&level, made.edits, made.count);
    EXPECT(tp_map_describe(edited)->hash == flat_hash(&level.flat));
    tp_map_release(map);
    tp_map_release(edited);
    EXPECT_EQUAL(counts.bytes_held, 0);
    level_free(&level);
}

static void failing_profiles_round(rng *random) {
    flat_map flat = random_game_flat(random);
    flat_map other = random_game_from(random, flat_create(1, 1));
    allocation_counts counts = {0};
    tp_map *map = counted_map(&flat, &counts);
    size_t held = counts.bytes_held;
    tp_map *made = NULL;
    for (size_t nth = 1; !made; nth++) {
        EXPECT_EQUAL(counts.bytes_held, held);
        fail_allocation(&counts, nth);
        tp_error error = tp_map_with_profiles(map, other.profiles, other.profile_count, &made);
        EXPECT_EQUAL(error, allocation_failed(&counts) ? TP_ERROR_MEMORY : TP_OK);
    }
    tp_map_release(map);
    tp_map_release(made);
    EXPECT_EQUAL(counts.bytes_held, 0);
    flat_free(&other);
    flat_free(&flat);
}

static void failing_pool_round(rng *random) {
    flat_map flat = random_game_from(random, random_flat_sized(random, 130, 70));
    allocation_counts counts = {0};
    tp_allocator allocator = counting_allocator(&counts);
    tp_map *map = counted_map(&flat, &counts);
    size_t held = counts.bytes_held;
    tp_map *shared = NULL;
    for (size_t nth = 1; !shared; nth++) {
        EXPECT_EQUAL(counts.bytes_held, held);
        fail_allocation(&counts, nth);
        tp_pool *pool = NULL;
        tp_error error = tp_pool_create(&allocator, &pool);
        error = error == TP_OK ? tp_pool_share(pool, map, &shared) : error;
        EXPECT_EQUAL(error, allocation_failed(&counts) ? TP_ERROR_MEMORY : TP_OK);
        tp_pool_destroy(pool);
    }
    tp_map_release(map);
    tp_map_release(shared);
    EXPECT_EQUAL(counts.bytes_held, 0);
    flat_free(&flat);
}

static void equal_maps_in_a_pool_round(rng *random) {
    flat_map flat = random_game_flat(random);
    allocation_counts counts = {0};
    tp_allocator allocator = counting_allocator(&counts);
    tp_pool *pool = NULL;
    tp_pool *foreign = NULL;
    EXPECT_OK(tp_pool_create(&allocator, &pool));
    EXPECT_OK(tp_pool_create(NULL, &foreign));
    tp_map *shared[2];
    for (int i = 0; i < 2; i++) {
        tp_map *map = counted_map(&flat, &counts);
        EXPECT_EQUAL(tp_pool_share(foreign, map, &shared[i]), TP_ERROR_ARGUMENT);
        EXPECT_OK(tp_pool_share(pool, map, &shared[i]));
        tp_map_release(map);
    }
    tp_pool_destroy(pool);
    tp_pool_destroy(foreign);
    size_t held_by_both = counts.bytes_held;
    tp_map_release(shared[1]);
    EXPECT(held_by_both - counts.bytes_held < 4096); /* only a list of profiles is its own */
    tp_map_release(shared[0]);
    EXPECT_EQUAL(counts.bytes_held, 0);
    flat_free(&flat);
}

static void creating_a_scratch_can_fail(void **state) {
    (void)state;
    allocation_counts counts = {0};
    tp_allocator allocator = counting_allocator(&counts);
    tp_scratch *scratch = NULL;
    fail_allocation(&counts, 1);
    EXPECT_EQUAL(tp_scratch_create(&allocator, &scratch), TP_ERROR_MEMORY);
    EXPECT_EQUAL(counts.bytes_held, 0);
}

static void failing_query_round(rng *random) {
    test_level level = random_level_or_game(random);
    any_query query = random_any_query(random, &level.flat, &lists);
    uint64_t expected = any_query_digest(level.map, level.scratch, &query);
    tp_error error = TP_ERROR_MEMORY;
    for (size_t nth = 1; error != TP_OK; nth++) {
        allocation_counts counts = {0};
        tp_scratch *scratch = counted_scratch(&counts);
        uint64_t digest = 0;
        fail_allocation(&counts, nth);
        error = any_query_run(level.map, scratch, &query, &digest);
        EXPECT_EQUAL(error, allocation_failed(&counts) ? TP_ERROR_MEMORY : TP_OK);
        EXPECT(any_query_digest(level.map, scratch, &query) == expected);
        tp_scratch_destroy(scratch);
        EXPECT_EQUAL(counts.bytes_held, 0);
    }
    level_free(&level);
}

static void work_limit_round(rng *random) {
    test_level level = random_level_or_game(random);
    any_query query = random_any_query(random, &level.flat, &lists);
    uint64_t expected = any_query_digest(level.map, level.scratch, &query);
    tp_error error = TP_ERROR_WORK_LIMIT;
    for (uint64_t work = (uint64_t)rng_between(random, 1, 100); error != TP_OK; work *= 3) {
        uint64_t digest = 0;
        tp_scratch_limit_work(level.scratch, work);
        error = any_query_run(level.map, level.scratch, &query, &digest);
        EXPECT(error == TP_OK ? digest == expected : error == TP_ERROR_WORK_LIMIT);
        tp_scratch_limit_work(level.scratch, 0);
        EXPECT(any_query_digest(level.map, level.scratch, &query) == expected);
    }
    level_free(&level);
}

static void long_queries_stop_at_the_work_limit(void **state) {
    (void)state;
    test_level level = level_from(flat_create(512, 512));
    const tp_point corner = {511, 511};
    any_query queries[] = {{.kind = ANY_PATH, .path = tp_path_defaults()},
                           {.kind = ANY_FLOOD, .flood = tp_flood_defaults()},
                           {.kind = ANY_FIELD, .field = tp_field_defaults()},
                           {.kind = ANY_FOV, .fov = tp_fov_defaults()},
                           {.kind = ANY_LOS, .los = tp_los_defaults()},
                           {.kind = ANY_OVERLAP, .overlap = tp_overlap_defaults()},
                           {.kind = ANY_CROWD, .crowd = tp_crowd_defaults()}};
    queries[0].path.algorithm = TP_ALGORITHM_DIJKSTRA;
    queries[0].path.to = corner;
    queries[0].path.max_steps = TP_LIMIT_STEPS;
    queries[1].flood.max_steps = TP_LIMIT_STEPS;
    queries[2].field.sources = &corner;
    queries[2].field.source_count = 1;
    queries[2].field.max_steps = TP_LIMIT_STEPS;
    queries[3].fov.observer.radius = TP_LIMIT_RADIUS;
    queries[3].fov.max_steps = TP_LIMIT_STEPS;
    queries[4].los.to.x = TP_LIMIT_TILE_COORDINATE;
    queries[4].los.list = true;
    queries[4].los.max_steps = TP_LIMIT_STEPS;
    queries[5].overlap.box = (tp_box){0, 0, 1000, 1000};
    queries[5].overlap.max_steps = TP_LIMIT_STEPS;
    for (int32_t i = 0; i < TP_LIMIT_UNITS; i++) {
        lists.units[i] = (tp_unit){.at = {i % 32, i / 32}, .has_to = true, .to = corner};
    }
    queries[6].crowd.units = lists.units;
    queries[6].crowd.unit_count = TP_LIMIT_UNITS;
    queries[6].crowd.ticks = TP_LIMIT_TICKS;
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        uint64_t digest = 0;
        tp_scratch_limit_work(level.scratch, 100000);
        EXPECT_EQUAL(any_query_run(level.map, level.scratch, &queries[i], &digest),
                     TP_ERROR_WORK_LIMIT);
    }
    level_free(&level);
}

static void reuse_and_trim_round(rng *random) {
    test_level level = random_level_or_game(random);
    any_query query = random_any_query(random, &level.flat, &lists);
    allocation_counts counts = {0};
    tp_scratch *scratch = counted_scratch(&counts);
    size_t held_when_new = counts.bytes_held;
    uint64_t expected = any_query_digest(level.map, scratch, &query);

    size_t calls = counts.calls;
    tp_scratch_trim(scratch, counts.bytes_held);
    EXPECT(any_query_digest(level.map, scratch, &query) == expected);
    EXPECT_EQUAL(counts.calls, calls);

    tp_scratch_trim(scratch, 0);
    EXPECT_EQUAL(counts.bytes_held, held_when_new);
    EXPECT(any_query_digest(level.map, scratch, &query) == expected);
    tp_scratch_destroy(scratch);
    level_free(&level);
}

static void edited_copies_of_a_city_take_under_100_kb_each(void **state) {
    (void)state;
    enum { COPIES = 1000 };
    rng random = {1};
    flat_map flat = random_city(&random, 1024, 1024);
    allocation_counts counts = {0};
    tp_map *city = counted_map(&flat, &counts);
    tp_scratch *scratch = counted_scratch(&counts);
    size_t held_by_one = counts.bytes_held;
    tp_map *copies[COPIES];
    for (int i = 0; i < COPIES; i++) {
        tp_edit edit = tp_edit_defaults();
        edit.center = random_tile(&random, &flat, 0);
        edit.op = flat_tile(&flat, edit.center.x, edit.center.y) ? TP_EDIT_CARVE : TP_EDIT_FILL;
        edit.radius = 4;
        EXPECT_OK(tp_map_edit(city, &edit, 1, &copies[i], NULL));
        EXPECT(copies[i] != city);
        any_query query = {.kind = ANY_PATH, .path = random_plain_path_query(&random, &flat)};
        any_query_digest(copies[i], scratch, &query);
    }
    property_case(NULL);
    assert_in_range((counts.bytes_held - held_by_one) / COPIES, 1, 100000);
    tp_map_release(city);
    for (int i = 0; i < COPIES; i++) {
        tp_map_release(copies[i]);
    }
    tp_scratch_destroy(scratch);
    EXPECT_EQUAL(counts.bytes_held, 0);
    flat_free(&flat);
}

static void measure_round(rng *random) {
    flat_map flat = rng_chance(random, 50) ? random_game_flat(random) : random_flat(random);
    allocation_counts counts = {0};
    tp_map *maps[6] = {counted_map(&flat, &counts)};
    for (int32_t i = 1; i < 6; i++) {
        tp_edit edit = tp_edit_defaults();
        edit.op = rng_chance(random, 50) ? TP_EDIT_FILL : TP_EDIT_CARVE;
        edit.center =
            (tp_point){rng_between(random, 0, flat.width), rng_between(random, 0, flat.height)};
        edit.radius = rng_between(random, 0, 20);
        EXPECT_OK(tp_map_edit(maps[rng_between(random, 0, i - 1)], &edit, 1, &maps[i], NULL));
    }
    for (size_t first = 0; first < 6; first++) {
        size_t bytes = 0;
        EXPECT_OK(tp_map_memory((const tp_map *const *)maps + first, 6 - first, NULL, &bytes));
        EXPECT_EQUAL(bytes, counts.bytes_held);
        tp_map_release(maps[first]);
    }
    flat_free(&flat);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(measure_round, 100),
        PROPERTY(failing_create_round, 40),
        PROPERTY(failing_edit_round, 100),
        PROPERTY(failing_profiles_round, 15),
        PROPERTY(failing_pool_round, 10),
        PROPERTY(equal_maps_in_a_pool_round, 20),
        cmocka_unit_test(creating_a_scratch_can_fail),
        PROPERTY(failing_query_round, 400),
        PROPERTY(work_limit_round, 400),
        cmocka_unit_test(long_queries_stop_at_the_work_limit),
        PROPERTY(reuse_and_trim_round, 200),
        cmocka_unit_test(edited_copies_of_a_city_take_under_100_kb_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
