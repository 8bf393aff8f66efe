/* Paths on extreme maps, whose right answers follow from arithmetic. */
#include "lib/search/method.h"
#include "tests/support/property.h"
#include "tests/support/random_map.h"

enum { LAST = TP_LIMIT_SIDE - 1 };

static tp_path_result ask(const test_level *level, tp_path_options options) {
    tp_path_result result;
    assert_int_equal(tp_path(level->map, level->scratch, &options, &result), TP_OK);
    return result;
}

static tp_path_options trip(tp_point from, tp_point to) {
    tp_path_options options = tp_path_defaults();
    options.from = from;
    options.to = to;
    return options;
}

static void the_largest_map(void **state) {
    (void)state;
    test_level level = level_from(flat_create(TP_LIMIT_SIDE, TP_LIMIT_SIDE));
    /* Every rule crosses open ground, from edge to edge, within the default budget. */
    for (tp_diagonal rule = TP_DIAGONAL_STRICT; rule <= TP_DIAGONAL_NEVER; rule++) {
        for (int32_t corner = 0; corner < 4; corner++) {
            tp_point from = {corner & 1 ? LAST : 0, corner & 2 ? LAST : 0};
            tp_path_options options =
                trip(from, (tp_point){LAST - from.x, from.y ? LAST - 200 : 200});
            options.movement.diagonal = rule;
            tp_path_result result = ask(&level, options);
            assert_int_equal(result.status, TP_STATUS_FOUND);
            assert_int_equal(result.cost, 10 * LAST + 200 * (rule == TP_DIAGONAL_NEVER ? 10 : 4));
        }
    }

    tp_path_options into_corner = trip((tp_point){LAST - 5, LAST - 5}, (tp_point){LAST, LAST});
    into_corner.algorithm = TP_ALGORITHM_ASTAR;
    assert_int_equal(ask(&level, into_corner).cost, 5 * 14);

    /* No route is known at once, however large the two sides are. */
    tp_edit wall = tp_edit_defaults();
    wall.op = TP_EDIT_FILL;
    wall.shape = TP_SHAPE_RECT;
    wall.rect = (tp_rect){2000, 0, 1, TP_LIMIT_SIDE};
    tp_map *open = level.map;
    assert_int_equal(tp_map_edit(open, &wall, 1, &level.map, NULL), TP_OK);
    tp_map_release(open);
    tp_path_options across = trip((tp_point){5, 5}, (tp_point){4000, 3000});
    tp_path_result result = ask(&level, across);
    assert_int_equal(result.reason, TP_REASON_NO_ROUTE);
    assert_true(result.steps <= 4);
    across.partial = true;
    result = ask(&level, across);
    assert_int_equal(result.status, TP_STATUS_UNREACHABLE);
    assert_int_equal(result.end.x, 1999);
    assert_int_equal(result.end.y, 3000);
    level_free(&level);
}

static void dead_ends_take_no_steps(void **state) {
    (void)state;
    /* A hall, hooked at its far end, with a row of pits that the start can see the mouths of. */
    enum { PITS = 20 };
    flat_map flat = flat_create(192, 64);
    flat_set_rect(&flat, (tp_rect){0, 0, 192, 64}, TP_TILE_ROCK);
    flat_set_rect(&flat, (tp_rect){0, 1, 192, 1}, TP_TILE_OPEN);
    flat_set_rect(&flat, (tp_rect){191, 1, 1, 63}, TP_TILE_OPEN);
    for (int32_t pit = 0; pit < PITS; pit++) {
        flat_set_rect(&flat, (tp_rect){66 + 3 * pit, 2, 1, 60}, TP_TILE_OPEN);
        for (int32_t y = 3; y < 60; y += 8) {
            flat_set_rect(&flat, (tp_rect){67 + 3 * pit, y, 1, 1}, TP_TILE_OPEN);
        }
    }
    test_level level = level_from(flat);
    tp_path_result result = ask(&level, trip((tp_point){0, 1}, (tp_point){191, 63}));
    assert_int_equal(result.cost, 10 * (191 + 62));
    assert_in_range(result.steps, PITS, PITS + 5);
    result = ask(&level, trip((tp_point){0, 1}, (tp_point){67, 59}));
    assert_int_equal(result.cost, 10 * (67 + 58));
    level_free(&level);
}

static void a_cost_beyond_32_bits(void **state) {
    (void)state;
    enum { WALLS = 420, HEIGHT = 2 * WALLS + 1 };
    flat_map flat = flat_create(TP_LIMIT_SIDE, HEIGHT);
    flat_set_rect(&flat, (tp_rect){0, 0, TP_LIMIT_SIDE, HEIGHT},
                  TP_TILE(false, false, TP_LIMIT_COST));
    for (int32_t wall = 0; wall < WALLS; wall++) {
        flat_set_rect(&flat, (tp_rect){wall % 2, 2 * wall + 1, LAST, 1}, TP_TILE_ROCK);
    }
    test_level level = level_from(flat);
    tp_path_options options = trip((tp_point){0, 0}, (tp_point){0, HEIGHT - 1});
    options.max_steps = TP_LIMIT_STEPS;
    tp_path_result result = ask(&level, options);
    int64_t moves = (int64_t)WALLS * (LAST + 2);
    assert_int_equal(result.status, TP_STATUS_FOUND);
    assert_int_equal(result.length, moves + 1);
    assert_int_equal(result.cost, moves * 10 * TP_LIMIT_COST);
    assert_true(result.cost > UINT32_MAX);

    /* Sweeps cannot count so high, and hand back to jumps. */
    assert_int_equal(tp_path_by(TP_METHOD_SWEEPS, level.map, level.scratch, &options, &result),
                     TP_OK);
    assert_int_equal(result.cost, moves * 10 * TP_LIMIT_COST);
    level_free(&level);
}

static test_level patchy_level(int32_t side) {
    flat_map flat = flat_create(side, side);
    for (int32_t i = 0; i < side * side; i++) {
        uint64_t patch = rng_mix((uint64_t)(i % side / 7) << 16 | (uint64_t)(i / side / 5));
        flat.tiles[i] = TP_TILE(false, false, 1 + patch % 6);
    }
    return level_from(flat);
}

static void costed_ground_fits_the_default_budget(void **state) {
    (void)state;
    test_level level = patchy_level(512);
    for (int32_t option = 0; option < 6; option++) {
        tp_path_options options = trip((tp_point){0, 0}, (tp_point){510, 510});
        options.movement.diagonal = (tp_diagonal)(option % 4);
        options.movement.size = 1 + option / 4;
        assert_int_equal(ask(&level, options).status, TP_STATUS_FOUND);
    }
    level_free(&level);
}

static void an_enclosed_end_is_found_out_quickly(void **state) {
    (void)state;
    const tp_point ringed = {320, 300};
    const tp_point outside = {300, 300};
    tp_point ring[9];
    for (int32_t i = 0; i < 9; i++) {
        ring[i] = (tp_point){ringed.x + i % 3 - 1, ringed.y + i / 3 - 1};
    }
    ring[4] = ring[0];
    test_level levels[] = {patchy_level(600), level_from(flat_create(600, 600))};
    for (int i = 0; i < 8; i++) {
        tp_path_options options = i & 1 ? trip(ringed, outside) : trip(outside, ringed);
        options.partial = i & 2;
        options.movement.blocked = ring;
        options.movement.blocked_count = 9;
        tp_path_result result = ask(&levels[i / 4], options);
        assert_int_equal(result.reason, TP_REASON_NO_ROUTE);
        assert_in_range(result.steps, 1, 300);
    }

    /* A door that is too narrow for the unit. */
    flat_map flat = flat_copy(&levels[0].flat);
    flat_set_rect(&flat, (tp_rect){310, 290, 20, 20}, TP_TILE_ROCK);
    flat_set_rect(&flat, (tp_rect){311, 291, 18, 18}, TP_TILE_OPEN);
    flat_set(&flat, 310, 300, TP_TILE_OPEN);
    test_level walled = level_from(flat);
    tp_path_options options = trip(outside, ringed);
    options.movement.size = 2;
    tp_path_result result = ask(&walled, options);
    assert_int_equal(result.reason, TP_REASON_NO_ROUTE);
    assert_in_range(result.steps, 1, 300);
    level_free(&walled);
    level_free(&levels[0]);
    level_free(&levels[1]);
}

static void a_far_dear_tile_changes_nothing(void **state) {
    (void)state;
    rng random = {1};
    flat_map flat = flat_create(700, 700);
    for (int i = 0; i < 60; i++) {
        tp_point at = random_tile_near(&random, (tp_point){100, 100}, 80);
        flat_set_rect(&flat, (tp_rect){at.x, at.y, 6, 6}, TP_TILE_ROCK);
    }
    test_level even = level_from(flat_copy(&flat));
    flat_set(&flat, 699, 699, TP_TILE(false, false, 9));
    test_level dear = level_from(flat);
    for (int32_t y = 0; y < 200; y += 10) {
        tp_path_options options = trip((tp_point){5, 5}, (tp_point){200, y});
        assert_int_equal(ask(&dear, options).steps, ask(&even, options).steps);
    }
    level_free(&even);
    level_free(&dear);
}

static void a_range_reaches_in_from_outside_the_map_past_avoid(void **state) {
    (void)state;
    enum { WITHIN = 30, OUTSIDE = 10 };
    test_level level = level_from(flat_create(100, 100));
    tp_avoid avoid = {.center = {90, 90}, .radius = 2, .add = 1};
    tp_movement_extras extras = {.avoid = &avoid, .avoid_count = 1};
    tp_orders orders = tp_orders_defaults();
    orders.within = WITHIN;
    tp_path_options options = tp_path_defaults();
    options.from = (tp_point){50, 60};
    options.to = (tp_point){50, -OUTSIDE};
    options.movement.extras = &extras;
    options.orders = &orders;
    tp_path_result result;
    EXPECT_OK(tp_path(level.map, level.scratch, &options, &result));
    EXPECT_EQUAL(result.status, TP_STATUS_FOUND);
    EXPECT_POINT(result.end, ((tp_point){50, WITHIN - OUTSIDE}));
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_reaches_in_from_outside_the_map_past_avoid),
        cmocka_unit_test(the_largest_map),
        cmocka_unit_test(dead_ends_take_no_steps),
        cmocka_unit_test(a_cost_beyond_32_bits),
        cmocka_unit_test(costed_ground_fits_the_default_budget),
        cmocka_unit_test(an_enclosed_end_is_found_out_quickly),
        cmocka_unit_test(a_far_dear_tile_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
