/* Lines, fields of view and overlaps against rules.md. */
#include <stdlib.h>

#include "tests/support/listing_checks.h"
#include "tests/support/property.h"
#include "tests/support/random_query.h"
#include "tests/support/reference.h"

static query_lists lists;

static void line_round(rng *random) {
    test_level level = random_level(random);
    for (int i = 0; i < 40; i++) {
        tp_los_options options = random_los_query(random, &level.flat, &lists);
        tp_los_result expected = ref_los(&level.flat, &options);
        tp_los_result actual;
        EXPECT_OK(tp_los(level.map, level.scratch, &options, &actual));
        EXPECT_EQUAL(actual.status, expected.status);
        EXPECT_EQUAL(actual.steps, expected.steps);
        EXPECT_EQUAL(actual.needed, expected.needed);
        expect_points("tiles", actual.tiles, actual.count, expected.tiles,
                      options.list ? expected.count : 0);
        EXPECT_EQUAL(actual.visible, expected.visible);
        EXPECT_POINT(actual.hit, expected.hit);
        free((void *)expected.tiles);
    }
    level_free(&level);
}

static void check_view(const test_level *level, const tp_fov_options *options) {
    tp_tiles_result expected = ref_fov(&level->flat, options);
    tp_tiles_result actual;
    EXPECT_OK(tp_fov(level->map, level->scratch, options, &actual));
    EXPECT_EQUAL(actual.status, expected.status);
    EXPECT_EQUAL(actual.steps, expected.steps);
    EXPECT_EQUAL(actual.needed, expected.needed);
    if (options->list) {
        expect_same_tiles(&level->flat, options->listing, &actual, &expected);
    }
    EXPECT_EQUAL(actual.count, expected.count);
    free((void *)expected.tiles);
}

static void view_round(rng *random) {
    test_level level = random_level_or_game(random);
    for (int i = 0; i < 8; i++) {
        tp_fov_options options = random_fov_query(random, &level.flat, &lists);
        check_view(&level, &options);
    }
    level_free(&level);
}

/* Long lines past a few walls have the slopes that are hardest to tell apart. */
static void far_view_round(rng *random) {
    int32_t breadth = rng_between(random, 2, 16);
    bool upright = rng_chance(random, 50);
    flat_map flat = flat_create(upright ? breadth : 1100, upright ? 1100 : breadth);
    for (int32_t left = rng_between(random, 1, 30); left > 0; left--) {
        flat.tiles[flat_index(&flat, random_tile(random, &flat, 0))] = TP_TILE_ROCK;
    }
    test_level level = level_from(flat);
    tp_fov_options options = random_fov_query(random, &flat, &lists);
    options.observer.radius = TP_LIMIT_RADIUS;
    options.observer_count = 0;
    options.max_steps = TP_LIMIT_STEPS;
    check_view(&level, &options);
    level_free(&level);
}

static void circles_of_every_radius_are_priced_exactly(void **state) {
    (void)state;
    tp_map_options map_options = tp_map_defaults();
    map_options.width = map_options.height = TP_LIMIT_RADIUS + 1;
    test_level level = {0};
    EXPECT_OK(tp_map_create(&map_options, NULL, &level.map));
    EXPECT_OK(tp_scratch_create(NULL, &level.scratch));
    tp_fov_options options = tp_fov_defaults();
    options.max_steps = 1;
    for (int32_t radius = 1; radius <= TP_LIMIT_RADIUS; radius++) {
        int32_t quarter = 0;
        for (int32_t y = 0, x = radius; y <= radius; y++) {
            while (x * x + y * y > radius * radius) {
                x--;
            }
            quarter += x + 1;
        }
        options.observer.radius = radius;
        tp_tiles_result result;
        EXPECT_OK(tp_fov(level.map, level.scratch, &options, &result));
        EXPECT_EQUAL(result.needed, quarter);
    }
    level_free(&level);
}

static void observers_see_the_corners_of_the_largest_map(void **state) {
    (void)state;
    enum { SIDE = TP_LIMIT_SIDE };
    test_level level = level_from(flat_create(SIDE, SIDE));
    const tp_observer observers[] = {{.from = {SIDE, SIDE}, .radius = 70},
                                     {.from = {SIDE - 1, 0}, .radius = 5},
                                     {.from = {-1, SIDE - 1}, .radius = 9}};
    const tp_point blocked[] = {{SIDE - 3, SIDE - 2}, {SIDE, 0}, {2, SIDE}, {-1, -1}};
    tp_fov_options options = tp_fov_defaults();
    options.observers = observers;
    options.observer_count = COUNT_OF(observers);
    options.sight = (tp_sight){
        .mode = TP_SIGHT_BRESENHAM, .blocked = blocked, .blocked_count = COUNT_OF(blocked)};
    check_view(&level, &options);
    level_free(&level);
}

static void expect_box(tp_box actual, tp_box expected) {
    EXPECT_EQUAL(actual.min_x, expected.min_x);
    EXPECT_EQUAL(actual.min_y, expected.min_y);
    EXPECT_EQUAL(actual.max_x, expected.max_x);
    EXPECT_EQUAL(actual.max_y, expected.max_y);
}

static void check_overlap(const test_level *level, const tp_overlap_options *options) {
    tp_overlap_result expected = ref_overlap(&level->flat, options);
    tp_overlap_result actual;
    EXPECT_OK(tp_overlap(level->map, level->scratch, options, &actual));
    EXPECT_EQUAL(actual.status, expected.status);
    EXPECT_EQUAL(actual.steps, expected.steps);
    EXPECT_EQUAL(actual.needed, expected.needed);
    EXPECT_EQUAL(actual.count, expected.count);
    for (uint32_t i = 0; options->list && i < expected.count; i++) {
        EXPECT_POINT(actual.tiles[i].at, expected.tiles[i].at);
        expect_box(actual.tiles[i].bounds, expected.tiles[i].bounds);
    }
    free((void *)expected.tiles);
}

static void overlap_round(rng *random) {
    test_level level = random_level(random);
    for (int i = 0; i < 10; i++) {
        tp_overlap_options options = random_overlap_query(random, &level.flat);
        check_overlap(&level, &options);
    }
    level_free(&level);
}

static void boxes_at_the_world_limit_do_not_overflow(void **state) {
    (void)state;
    enum { FAR = TP_LIMIT_WORLD_COORDINATE };
    flat_map flat = flat_create(2, 2);
    flat.origin = (tp_point){-FAR, FAR - 2};
    test_level level = level_from(flat);
    const tp_box boxes[] = {{-FAR, -FAR, FAR, FAR}, {FAR - 70, -FAR, FAR, 3 - FAR}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        tp_overlap_options options = tp_overlap_defaults();
        options.box = boxes[i];
        check_overlap(&level, &options);
    }
    level_free(&level);
}

static void tile_round(rng *random) {
    test_level level = random_level_or_game(random);
    const flat_map *flat = &level.flat;
    for (int i = 0; i < 50; i++) {
        tp_point world = random_world_point(random, flat, rng_skewed(random, 0, 100));
        tp_point at = flat_world_to_tile(flat, world.x, world.y);
        tp_tile_result result;
        EXPECT_OK(rng_chance(random, 50) ? tp_tile_at(level.map, world, TP_SPACE_WORLD, &result)
                                         : tp_tile_at(level.map, at, TP_SPACE_TILES, &result));
        EXPECT_POINT(result.tile, at);
        EXPECT_EQUAL(TP_TILE(result.solid, result.opaque, result.cost),
                     flat_tile(flat, at.x, at.y));
        EXPECT_EQUAL(result.kind, flat_kind(flat, at.x, at.y));
        expect_box(result.bounds, flat_bounds(flat, at));
        EXPECT_EQUAL(result.center_x, result.bounds.min_x + flat->tile_size / 2);
        EXPECT_EQUAL(result.center_y, result.bounds.min_y + flat->tile_size / 2);
    }
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(line_round, 200),
        PROPERTY(view_round, 250),
        PROPERTY(far_view_round, 12),
        cmocka_unit_test(circles_of_every_radius_are_priced_exactly),
        cmocka_unit_test(observers_see_the_corners_of_the_largest_map),
        PROPERTY(overlap_round, 100),
        cmocka_unit_test(boxes_at_the_world_limit_do_not_overflow),
        PROPERTY(tile_round, 50),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
