/* With profiles and portals too, "no route" is known without a search. */
#include "tests/support/path_checks.h"
#include "tests/support/property.h"

enum { SIDE = 600, WATER = 2, FEW_STEPS = 4 };

/* Pillars stand all over it, so that any search of it takes many steps. */
static flat_map pillared_hall(void) {
    flat_map flat = flat_create(SIDE, SIDE);
    flat_make_game(&flat);
    for (int32_t y = 5; y < SIDE; y += 10) {
        for (int32_t x = 5; x < SIDE; x += 10) {
            flat_set(&flat, x, y, TP_TILE_ROCK);
        }
    }
    flat.profiles[0] = tp_profile_defaults();
    flat.profiles[0].name = "tank";
    flat.profiles[0].size = 3;
    flat.profiles[0].kind_factors[WATER] = 0;
    flat.profile_count = 1;
    return flat;
}

static tp_path_result ask(const test_level *level, const char *profile, tp_point from,
                          tp_point to) {
    tp_path_options options = tp_path_defaults();
    options.from = from;
    options.to = to;
    options.movement.extras = &(tp_movement_extras){.profile = profile};
    options.max_steps = TP_LIMIT_STEPS;
    return ask_path(level, &options);
}

static void expect_cut_off(tp_path_result result) {
    assert_int_equal(result.reason, TP_REASON_NO_ROUTE);
    assert_in_range(result.steps, 0, FEW_STEPS);
}

static void paint_kind(test_level *level, tp_rect rect, int32_t kind) {
    tp_edit edit = {
        .op = TP_EDIT_PAINT, .shape = TP_SHAPE_RECT, .rect = rect, .kind = TP_PAINT_KIND(kind)};
    level_edit(level, &edit, 1);
}

static void a_ford_too_narrow_for_a_profile(void **state) {
    (void)state;
    const tp_point west = {10, 10};
    const tp_point east = {590, 590};
    test_level level = level_from(pillared_hall());
    paint_kind(&level, (tp_rect){320, 0, 1, SIDE}, WATER);
    /* The ford lies across the corner of four chunks. */
    paint_kind(&level, (tp_rect){320, 319, 1, 2}, 0);
    expect_cut_off(ask(&level, "tank", west, east));
    assert_int_equal(ask(&level, NULL, west, east).status, TP_STATUS_FOUND);
    paint_kind(&level, (tp_rect){320, 321, 1, 1}, 0);
    assert_int_equal(ask(&level, "tank", west, east).status, TP_STATUS_FOUND);
    paint_kind(&level, (tp_rect){320, 320, 1, 1}, WATER);
    expect_cut_off(ask(&level, "tank", east, west));
    level_free(&level);
}

static void floors_joined_only_by_drops(void **state) {
    (void)state;
    const tp_point top = {10, 10};
    const tp_point middle = {300, 300};
    const tp_point bottom = {590, 590};
    flat_map flat = pillared_hall();
    flat_set_rect(&flat, (tp_rect){200, 0, 1, SIDE}, TP_TILE_ROCK);
    flat_set_rect(&flat, (tp_rect){400, 0, 1, SIDE}, TP_TILE_ROCK);
    flat_connect(&flat, (tp_point){100, 500}, (tp_point){250, 100}, 0);
    flat_connect(&flat, (tp_point){350, 500}, (tp_point){450, 100}, 0);
    test_level level = level_from(flat);
    const char *const profiles[] = {NULL, "tank"};
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        assert_int_equal(ask(&level, profiles[i], top, bottom).status, TP_STATUS_FOUND);
        expect_cut_off(ask(&level, profiles[i], bottom, top));
        expect_cut_off(ask(&level, profiles[i], middle, top));
    }

    /* Water where the second drop lands keeps only the tank off it. */
    paint_kind(&level, (tp_rect){452, 102, 1, 1}, WATER);
    expect_cut_off(ask(&level, "tank", top, bottom));
    assert_int_equal(ask(&level, NULL, top, bottom).status, TP_STATUS_FOUND);
    level_edit(&level, &(tp_edit){.op = TP_EDIT_DISCONNECT, .from = {350, 500}, .to = {450, 100}},
               1);
    expect_cut_off(ask(&level, NULL, top, bottom));
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ford_too_narrow_for_a_profile),
        cmocka_unit_test(floors_joined_only_by_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
