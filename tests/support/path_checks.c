#include "tests/support/path_checks.h"

#include "tests/support/any_query.h"
#include "tests/support/property.h"
#include "tests/support/reference.h"

static tp_path_result ask(tp_method method, const test_level *level,
                          const tp_path_options *options) {
    tp_path_result result;
    EXPECT_OK(tp_path_by(method, level->map, level->scratch, options, &result));
    EXPECT(result.steps >= 0 && result.steps <= options->max_steps);
    return result;
}

tp_path_result ask_path(const test_level *level, const tp_path_options *options) {
    return ask(TP_METHOD_CHOSEN, level, options);
}

static void expect_same_waypoints(const tp_path_result *actual, const tp_path_result *expected) {
    expect_points("waypoints", actual->waypoints, actual->waypoint_count, expected->waypoints,
                  expected->waypoint_count);
    EXPECT_EQUAL(actual->hop_count, expected->hop_count);
    for (uint32_t i = 0; i < expected->hop_count; i++) {
        EXPECT_EQUAL(actual->hops[i], expected->hops[i]);
    }
}

void expect_same_route(const tp_path_result *actual, const tp_path_result *expected) {
    EXPECT_EQUAL(actual->status, expected->status);
    if (expected->status == TP_STATUS_UNREACHABLE) {
        EXPECT_EQUAL(actual->reason, expected->reason);
    }
    if (expected->path_count > 0) {
        EXPECT_EQUAL(actual->cost, expected->cost);
        EXPECT_POINT(actual->end, expected->end);
    }
    expect_points("path", actual->path, actual->path_count, expected->path, expected->path_count);
    EXPECT_EQUAL(actual->length, expected->length);
    EXPECT_EQUAL(actual->truncated, expected->truncated);
    EXPECT_EQUAL(actual->goal, expected->goal);
    expect_same_waypoints(actual, expected);
}

static void expect_legal_path(const flat_map *flat, const tp_path_options *options,
                              const tp_path_result *result) {
    EXPECT(result->path_count > 0);
    EXPECT_POINT(result->path[0], options->from);
    EXPECT_EQUAL(result->truncated, result->length > (uint32_t)options->max_path);
    EXPECT_EQUAL(result->path_count,
                 result->truncated ? (uint32_t)options->max_path : result->length);
    ref_ground ground = ref_path_ground(flat, options);
    int64_t cost = 0;
    for (uint32_t i = 1; i < result->path_count; i++) {
        tp_point from = result->path[i - 1];
        tp_point to = result->path[i];
        EXPECT(!ref_same(from, to));
        EXPECT(ref_move_cost(&ground, from, to) > 0);
        cost += ref_move_cost(&ground, from, to);
    }
    if (!result->truncated) {
        EXPECT_EQUAL(result->cost, cost);
        EXPECT_POINT(result->end, result->path[result->path_count - 1]);
    }
    EXPECT(!options->orders || result->cost <= options->orders->max_cost);
    tp_path_result smoothed = {.path = result->path, .path_count = result->path_count};
    if (options->smooth) {
        ref_smooth(&ground, &smoothed);
    }
    expect_same_waypoints(result, &smoothed);
    smoothed.path = NULL;
    ref_path_free(&smoothed);
    ref_ground_free(&ground);
}

static void expect_nearest_end(const tp_path_options *options, const tp_path_result *result) {
    int64_t at_end = ref_shortfall(options, result->end);
    for (uint32_t i = 0; i < result->path_count; i++) {
        EXPECT(ref_shortfall(options, result->path[i]) >= at_end);
    }
}

static void expect_exhausted(tp_method method, const test_level *level, tp_path_options options,
                             int32_t budget) {
    options.max_steps = budget;
    property_note("again with max_steps %d\n", budget);
    tp_path_result result = ask(method, level, &options);
    EXPECT_EQUAL(result.status, TP_STATUS_EXHAUSTED);
    EXPECT_EQUAL(result.goal, -1);
    if (options.partial) {
        expect_legal_path(&level->flat, &options, &result);
        expect_nearest_end(&options, &result);
    } else {
        EXPECT_EQUAL(result.path_count, 0);
    }
}

static void expect_whole_trace(const tp_path_options *options, const tp_path_result *result) {
    uint32_t opened = 0;
    for (uint32_t i = 0; i < result->trace_count; i++) {
        opened += result->trace[i].opened_count;
    }
    EXPECT_EQUAL(result->opened_count, opened);
    EXPECT(result->trace_count <= (options->trace ? (uint32_t)result->steps : 0));
}

static void check_method(rng *random, tp_method method, const test_level *level,
                         tp_path_options options, const tp_path_result *expected) {
    property_note("by method %d, with max_steps %d\n", method, options.max_steps);
    tp_path_result actual = ask(method, level, &options);
    expect_same_route(&actual, expected);
    expect_whole_trace(&options, &actual);

    int32_t steps = actual.steps;
    uint64_t digest = path_digest(NULL, &actual);
    options.max_steps = steps > 0 ? steps : 1;
    property_note("again with max_steps %d\n", options.max_steps);
    actual = ask(method, level, &options);
    EXPECT_EQUAL(actual.steps, steps);
    EXPECT(path_digest(NULL, &actual) == digest);
    options.trace = !options.trace;
    EXPECT_EQUAL(ask(method, level, &options).steps, steps);
    if (steps > 1) {
        expect_exhausted(method, level, options, steps - 1);
        expect_exhausted(method, level, options, rng_between(random, 1, steps - 1));
    }
}

void check_shortest(rng *random, const test_level *level, tp_path_options options) {
    options.max_steps = TP_LIMIT_STEPS;
    tp_path_result expected = ref_path(&level->flat, &options);
    for (tp_method method = TP_METHOD_CHOSEN; method < TP_METHOD_COUNT; method++) {
        check_method(random, method, level, options, &expected);
    }
    ref_path_free(&expected);
}
