/* The ranges of a crowd's options and units, and their reserved bytes. */
#include "tests/support/argument_checks.h"
#include "tests/support/random_map.h"

enum { SIDE = 40, FAR = TP_LIMIT_TILE_COORDINATE };

#define ATTEMPT(value) _Generic(*(value), tp_crowd_options : try_crowd, tp_unit : try_unit)(value)

static test_level level;

static tp_error try_crowd(const tp_crowd_options *options) {
    tp_crowd_result result;
    return tp_crowd(level.map, level.scratch, options, &result);
}

static tp_error try_unit(const tp_unit *unit) {
    tp_crowd_options options = tp_crowd_defaults();
    options.units = unit;
    options.unit_count = 1;
    return try_crowd(&options);
}

static void option_ranges(void **state) {
    (void)state;
    static tp_unit units[TP_LIMIT_UNITS + 1];
    static tp_avoid avoid[TP_LIMIT_AVOID + 1];
    static const tp_point blocked[TP_LIMIT_BLOCKED + 1];
    for (int32_t i = 0; i <= TP_LIMIT_UNITS; i++) {
        units[i].at = (tp_point){i % SIDE, i / SIDE};
    }
    for (int32_t i = 0; i <= TP_LIMIT_AVOID; i++) {
        avoid[i].add = 1;
    }
    tp_crowd_options options = tp_crowd_defaults();
    EXPECT_OK(try_crowd(&options));
    REFUSE(options, unit_count, 1);
    REFUSE(options, blocked_count, 1);
    REFUSE(options, avoid_count, 1);
    REFUSE(options, space, TP_SPACE_WORLD + 1);
    options.units = units;
    options.unit_count = 2;
    options.blocked = blocked;
    options.avoid = avoid;
    ACCEPT(options, unit_count, TP_LIMIT_UNITS);
    REFUSE(options, unit_count, TP_LIMIT_UNITS + 1);
    ACCEPT(options, blocked_count, TP_LIMIT_BLOCKED);
    REFUSE(options, blocked_count, TP_LIMIT_BLOCKED + 1);
    ACCEPT(options, avoid_count, TP_LIMIT_AVOID);
    REFUSE(options, avoid_count, TP_LIMIT_AVOID + 1);
    RANGE(options, ticks, 1, TP_LIMIT_TICKS);
    RANGE(options, max_steps, 1, TP_LIMIT_STEPS);
    REFUSE(options, diagonal, TP_DIAGONAL_NEVER + 1);
    REFUSE(options, reserved[COUNT_OF(options.reserved) - 1], 1);
}

static void unit_ranges(void **state) {
    (void)state;
    tp_unit unit = {0};
    REFUSE(unit, within, 1);
    unit.has_to = true;
    RANGE(unit, at.x, -FAR, FAR);
    RANGE(unit, at.y, -FAR, FAR);
    RANGE(unit, to.x, -FAR, FAR);
    RANGE(unit, to.y, -FAR, FAR);
    RANGE(unit, size, 0, TP_LIMIT_UNIT_SIZE);
    RANGE(unit, within, 0, TP_LIMIT_RADIUS);
    ACCEPT(unit, memory, TP_LIMIT_MEMORY);
    REFUSE(unit, memory, TP_LIMIT_MEMORY + 1);
    REFUSE(unit, profile, "undeclared");
    REFUSE(unit, reserved[COUNT_OF(unit.reserved) - 1], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(option_ranges),
        cmocka_unit_test(unit_ranges),
    };
    level = level_from(flat_create(SIDE, SIDE));
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    level_free(&level);
    return failures;
}
