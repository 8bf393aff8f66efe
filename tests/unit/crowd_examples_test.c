/* Crowds that have to get somewhere: down a line, through a corridor, and to rest. */
#include <pthread.h>

#include "tests/support/crowd_checks.h"
#include "tests/support/property.h"

static tp_unit units[TP_LIMIT_UNITS];

static tp_crowd_options crowd_of(uint32_t count, int32_t ticks) {
    tp_crowd_options options = tp_crowd_defaults();
    options.units = units;
    options.unit_count = count;
    options.ticks = ticks;
    return options;
}

static void expect_all_to_arrive(flat_map flat, tp_crowd_options options, int32_t most_ticks) {
    test_level level = level_from(flat);
    property_case(&level.flat);
    checked_crowd *crowd = checked_crowd_create(&level, options, units);
    property_note("diagonal %d\n", options.diagonal);
    for (int32_t ticks = 0; ticks < most_ticks && !crowd->all_arrived; ticks += options.ticks) {
        checked_crowd_advance(crowd);
    }
    for (const tp_unit *unit = units; unit < units + options.unit_count; unit++) {
        if (unit->has_to && !ref_same(unit->at, unit->to)) {
            property_note("at %d,%d, not %d,%d\n", unit->at.x, unit->at.y, unit->to.x, unit->to.y);
        }
    }
    EXPECT(crowd->all_arrived);
    checked_crowd_advance(crowd); /* in which nobody may move */
    checked_crowd_free(crowd);
    level_free(&level);
}

typedef struct request {
    test_level level;
    tp_crowd_options options;
    tp_crowd_result result;
    tp_error error;
} request;

static void *ask(void *context) {
    request *asked = context;
    asked->error =
        tp_crowd(asked->level.map, asked->level.scratch, &asked->options, &asked->result);
    return NULL;
}

static void one_unit_pushes_the_longest_line_on_a_small_stack(void **state) {
    (void)state;
    enum { TICKS = 4, STACK_BYTES = 128 * 1024 };
    for (int32_t i = 0; i < TP_LIMIT_UNITS; i++) {
        units[i] = (tp_unit){.at = {i, 0}};
    }
    units[0] = (tp_unit){.has_to = true, .to = {TICKS, 0}};
    request asked = {.level = level_from(flat_create(TP_LIMIT_UNITS + TICKS, 1)),
                     .options = crowd_of(TP_LIMIT_UNITS, TICKS)};
    pthread_attr_t attributes;
    pthread_t thread;
    EXPECT_EQUAL(pthread_attr_init(&attributes), 0);
    EXPECT_EQUAL(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    EXPECT_EQUAL(pthread_create(&thread, &attributes, ask, &asked), 0);
    EXPECT_EQUAL(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    EXPECT_OK(asked.error);
    for (int32_t i = 0; i < TP_LIMIT_UNITS; i++) {
        EXPECT_EQUAL(asked.result.units[i].path[TICKS].x, i + TICKS);
        EXPECT_EQUAL(asked.result.units[i].status, TP_UNIT_ARRIVED);
    }
    level_free(&asked.level);
}

static void two_squads_swap_rooms_through_a_corridor(void **state) {
    (void)state;
    enum { ROOM = 11, LENGTH = 12, WIDTH = 2 * ROOM + LENGTH, SQUAD = 20 };
    for (int32_t breadth = 1; breadth <= 3; breadth++) {
        for (int diagonal = TP_DIAGONAL_STRICT; diagonal <= TP_DIAGONAL_NEVER; diagonal++) {
            flat_map flat = flat_create(WIDTH, ROOM);
            flat_set_rect(&flat, (tp_rect){ROOM, 0, LENGTH, ROOM}, TP_TILE_ROCK);
            flat_set_rect(&flat, (tp_rect){ROOM, 4, LENGTH, breadth}, TP_TILE_OPEN);
            for (int32_t i = 0; i < SQUAD; i++) {
                tp_point west = {2 + i % 4, 3 + i / 4};
                tp_point east = {WIDTH - 1 - west.x, west.y};
                units[i] = (tp_unit){.at = west, .has_to = true, .to = east};
                units[SQUAD + i] = (tp_unit){.at = east, .has_to = true, .to = west};
            }
            tp_crowd_options options = crowd_of(2 * SQUAD, 16);
            options.diagonal = (tp_diagonal)diagonal;
            expect_all_to_arrive(flat, options, 240);
        }
    }
}

static void a_gathering_comes_to_rest(void **state) {
    (void)state;
    enum { COUNT = 200, SIDE = 64 };
    const tp_point goals[] = {{40, 45}, {SIDE - 1, SIDE - 1}};
    for (size_t goal = 0; goal < COUNT_OF(goals); goal++) {
        for (int32_t i = 0; i < COUNT; i++) {
            units[i] = (tp_unit){.at = {i % 20 * 2, i / 20 * 2}, .has_to = true, .to = goals[goal]};
        }
        expect_all_to_arrive(flat_create(SIDE, SIDE), crowd_of(COUNT, 16), 160);
    }
}

static void a_unit_routes_round_a_wall_of_held_ones(void **state) {
    (void)state;
    enum { WALL = 30 };
    for (int32_t i = 0; i < WALL; i++) {
        units[i] = (tp_unit){.at = {5, i}, .hold = true};
    }
    units[WALL] = (tp_unit){.at = {4, 0}, .has_to = true, .to = {6, 0}};
    expect_all_to_arrive(flat_create(10, WALL + 1), crowd_of(WALL + 1, 16), 2 * WALL + 2);
}

static void the_largest_crowd_walks_home_on_the_smallest_budget(void **state) {
    (void)state;
    enum { LENGTH = 20, PAIRS = TP_LIMIT_UNITS / 2 };
    for (int32_t i = 0; i < PAIRS; i++) {
        tp_point west = {0, 3 * i + 1};
        tp_point east = {LENGTH - 1 - i % 2, west.y};
        units[i] = (tp_unit){.at = west, .has_to = true, .to = east};
        units[PAIRS + i] = (tp_unit){.at = east, .has_to = true, .to = west};
    }
    tp_crowd_options options = crowd_of(TP_LIMIT_UNITS, TP_LIMIT_TICKS);
    options.max_steps = 1;
    expect_all_to_arrive(flat_create(LENGTH, 3 * PAIRS), options, TP_LIMIT_TICKS);
}

static void a_small_budget_bounds_the_work_of_a_packed_crowd(void **state) {
    (void)state;
    enum { ACROSS = 32, SIDE = ACROSS * TP_LIMIT_UNIT_SIZE, MOST_WORK_A_STEP = 2000 };
    test_level level = level_from(flat_create(4 * SIDE, SIDE));
    for (int32_t size = 1; size <= TP_LIMIT_UNIT_SIZE; size *= 4) {
        for (int32_t max_steps = 1; max_steps <= 16; max_steps *= 2) {
            for (int32_t i = 0; i < TP_LIMIT_UNITS; i++) {
                tp_point at = {i % ACROSS * size, i / ACROSS * size};
                units[i] = (tp_unit){.at = at, .size = size, .has_to = true, .to = {3 * SIDE, 0}};
            }
            tp_crowd_options options = crowd_of(TP_LIMIT_UNITS, TP_LIMIT_TICKS);
            options.max_steps = max_steps;
            uint64_t steps = (uint64_t)max_steps * TP_LIMIT_UNITS * TP_LIMIT_TICKS / 16;
            tp_scratch_limit_work(level.scratch, steps * MOST_WORK_A_STEP);
            tp_crowd_result result;
            EXPECT_OK(tp_crowd(level.map, level.scratch, &options, &result));
            const tp_unit_result *front = &result.units[ACROSS - 1];
            EXPECT_EQUAL(front->status, TP_UNIT_EXHAUSTED);
            EXPECT(front->path[TP_LIMIT_TICKS].x > front->path[0].x);
        }
    }
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_unit_pushes_the_longest_line_on_a_small_stack),
        cmocka_unit_test(two_squads_swap_rooms_through_a_corridor),
        cmocka_unit_test(a_gathering_comes_to_rest),
        cmocka_unit_test(a_unit_routes_round_a_wall_of_held_ones),
        cmocka_unit_test(the_largest_crowd_walks_home_on_the_smallest_budget),
        cmocka_unit_test(a_small_budget_bounds_the_work_of_a_packed_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
