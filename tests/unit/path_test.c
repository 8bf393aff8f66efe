/* tp_path() against the plain searches of rules.md. */
#include <stdlib.h>

#include "tests/support/any_query.h"
#include "tests/support/property.h"
#include "tests/support/reference.h"

enum { QUERIES_PER_MAP = 6 };

static query_lists lists;

static tp_path_result ask(const test_level *level, const tp_path_options *options) {
    tp_path_result result;
    EXPECT_OK(tp_path(level->map, level->scratch, options, &result));
    EXPECT(result.steps >= 0 && result.steps <= options->max_steps);
    return result;
}

static void expect_same_route(const tp_path_result *actual, const tp_path_result *expected) {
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
    expect_points("waypoints", actual->waypoints, actual->waypoint_count, expected->waypoints,
                  expected->waypoint_count);
}

static void expect_same_node(const tp_trace_node *actual, const tp_trace_node *expected) {
    EXPECT_POINT(actual->at, expected->at);
    EXPECT_EQUAL(actual->g, expected->g);
    EXPECT_EQUAL(actual->h, expected->h);
}

static void expect_same_trace(const tp_path_result *actual, const tp_path_result *expected) {
    for (uint32_t i = 0; i < actual->trace_count && i < expected->trace_count; i++) {
        expect_same_node(&actual->trace[i].node, &expected->trace[i].node);
        EXPECT_EQUAL(actual->trace[i].opened_count, expected->trace[i].opened_count);
    }
    EXPECT_EQUAL(actual->trace_count, expected->trace_count);
    EXPECT_EQUAL(actual->opened_count, expected->opened_count);
    for (uint32_t i = 0; i < expected->opened_count; i++) {
        expect_same_node(&actual->opened[i], &expected->opened[i]);
    }
}

static void check_fixed_order(rng *random, tp_algorithm algorithm) {
    test_level level = random_level(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_path_options options = random_path_query(random, &level.flat, algorithm, &lists);
        tp_path_result expected = ref_path(&level.flat, &options);
        tp_path_result actual = ask(&level, &options);
        expect_same_trace(&actual, &expected);
        EXPECT_EQUAL(actual.steps, expected.steps);
        expect_same_route(&actual, &expected);

        /* A budget that ends with the search still tells `unreachable` from `exhausted`. */
        options.max_steps = expected.steps > 0 ? expected.steps : 1;
        actual = ask(&level, &options);
        expect_same_route(&actual, &expected);
        ref_path_free(&expected);
    }
    level_free(&level);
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
        EXPECT(abs(to.x - from.x) <= 1 && abs(to.y - from.y) <= 1 && !ref_same(from, to));
        EXPECT(ref_move_cost(&ground, from, to) > 0);
        cost += ref_move_cost(&ground, from, to);
    }
    if (!result->truncated) {
        EXPECT_EQUAL(result->cost, cost);
        EXPECT_POINT(result->end, result->path[result->path_count - 1]);
    }
    ref_points path = {result->path, result->path_count};
    tp_point *waypoints = zeroed_array(path.count, sizeof(tp_point));
    expect_points("waypoints", result->waypoints, result->waypoint_count, waypoints,
                  options->smooth ? ref_smooth(&ground, path, waypoints) : 0);
    free(waypoints);
    ref_ground_free(&ground);
}

static void expect_exhausted(const test_level *level, tp_path_options options, int32_t budget) {
    options.max_steps = budget;
    property_note("again with max_steps %d\n", budget);
    tp_path_result result = ask(level, &options);
    EXPECT_EQUAL(result.status, TP_STATUS_EXHAUSTED);
    if (options.partial) {
        expect_legal_path(&level->flat, &options, &result);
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

static void check_shortest(rng *random, const test_level *level, tp_path_options options) {
    options.max_steps = TP_LIMIT_STEPS;
    property_note("asked with max_steps %d\n", options.max_steps);
    tp_path_result expected = ref_path(&level->flat, &options);
    tp_path_result actual = ask(level, &options);
    expect_same_route(&actual, &expected);
    expect_whole_trace(&options, &actual);
    ref_path_free(&expected);

    int32_t steps = actual.steps;
    uint64_t digest = path_digest(&actual);
    options.max_steps = steps > 0 ? steps : 1;
    property_note("again with max_steps %d\n", options.max_steps);
    actual = ask(level, &options);
    EXPECT_EQUAL(actual.steps, steps);
    EXPECT(path_digest(&actual) == digest);
    options.trace = !options.trace;
    EXPECT_EQUAL(ask(level, &options).steps, steps);
    if (steps > 1) {
        expect_exhausted(level, options, steps - 1);
        expect_exhausted(level, options, rng_between(random, 1, steps - 1));
    }
}

static void plain_shortest_round(rng *random) {
    test_level level = random_level(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        check_shortest(random, &level, random_plain_path_query(random, &level.flat));
    }
    level_free(&level);
}

static void shortest_round(rng *random) {
    test_level level = random_level(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        check_shortest(random, &level,
                       random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists));
    }
    level_free(&level);
}

/* Ties between routes are thickest on small cluttered grids with few different costs. */
static void tied_shortest_round(rng *random) {
    enum { SIDE = 10, TRIPS = 20 };
    flat_map flat = flat_create(SIDE, SIDE);
    int32_t walls = rng_between(random, 0, 30);
    int32_t dearer = rng_between(random, -20, 40);
    for (size_t i = 0; i < flat_area(&flat); i++) {
        int32_t cost = rng_between(random, 0, 99) < dearer ? rng_between(random, 2, 3) : 1;
        flat.tiles[i] = TP_TILE(rng_between(random, 0, 99) < walls, false, cost);
    }
    test_level level = level_from(flat);
    for (int i = 0; i < TRIPS; i++) {
        tp_path_options options = random_plain_path_query(random, &level.flat);
        options.movement.diagonal = (tp_diagonal)(i % 4);
        property_note("with diagonal rule %d\n", i % 4);
        check_shortest(random, &level, options);
    }
    level_free(&level);
}

/* Scans pause, and cross whole chunks, only on wide open ground. */
static void sparse_shortest_round(rng *random) {
    flat_map flat = flat_create(64 * rng_between(random, 4, 6), 64 * rng_between(random, 4, 6));
    for (int32_t i = rng_between(random, 1, 30); i > 0; i--) {
        tp_point at = random_tile(random, &flat, 0);
        int32_t length = rng_between(random, 1, 250);
        int32_t width = rng_between(random, 1, 8);
        tp_rect area =
            i % 2 ? (tp_rect){at.x, at.y, length, width} : (tp_rect){at.x, at.y, width, length};
        flat_set_rect(&flat, area, i % 13 ? TP_TILE_ROCK : TP_TILE(false, false, 2));
    }
    test_level level = level_from(flat);
    for (int i = 0; i < 2; i++) {
        tp_path_options options =
            i ? random_plain_path_query(random, &level.flat)
              : random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists);
        options.to = random_tile(random, &level.flat, 0);
        property_note_points("to", &options.to, 1);
        check_shortest(random, &level, options);
    }
    level_free(&level);
}

/* Tunnels full of dead ends, which a search may skip everywhere but in its goal's chunk. */
static void tunnelled_shortest_round(rng *random) {
    enum { DIGS = 3000 };
    flat_map flat = flat_create(rng_between(random, 66, 140), rng_between(random, 66, 140));
    flat_set_rect(&flat, (tp_rect){0, 0, flat.width, flat.height}, TP_TILE_ROCK);
    tp_point dug[DIGS];
    tp_point at = {64, 64};
    for (int32_t i = 0; i < DIGS; i++) {
        tp_point next = random_tile_near(random, at, 1);
        at = next.x < 0 || next.y < 0 || next.x >= flat.width || next.y >= flat.height ? at : next;
        dug[i] = at;
        flat_set_rect(&flat, (tp_rect){at.x, at.y, 1 + i % 2, 2 - i % 2}, TP_TILE_OPEN);
    }
    test_level level = level_from(flat);
    for (int i = 0; i < 12; i++) {
        tp_path_options options =
            i % 3 ? random_plain_path_query(random, &level.flat)
                  : random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists);
        options.from = dug[rng_between(random, 0, DIGS - 1)];
        options.to = dug[rng_between(random, 0, DIGS - 1)];
        property_note_points("ends", (tp_point[]){options.from, options.to}, 2);
        check_shortest(random, &level, options);
    }
    level_free(&level);
}

static void plain_astar_round(rng *random) {
    test_level level = random_level(random);
    tp_path_options options = random_plain_path_query(random, &level.flat);
    options.algorithm = TP_ALGORITHM_ASTAR;
    tp_path_result expected = ref_path(&level.flat, &options);
    tp_path_result actual = ask(&level, &options);
    EXPECT_EQUAL(actual.steps, expected.steps);
    expect_same_route(&actual, &expected);
    ref_path_free(&expected);
    level_free(&level);
}

static void astar_round(rng *random) {
    check_fixed_order(random, TP_ALGORITHM_ASTAR);
}

static void dijkstra_round(rng *random) {
    check_fixed_order(random, TP_ALGORITHM_DIJKSTRA);
}

static void greedy_round(rng *random) {
    check_fixed_order(random, TP_ALGORITHM_GREEDY);
}

static void bfs_round(rng *random) {
    check_fixed_order(random, TP_ALGORITHM_BFS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(plain_shortest_round, 200),
        PROPERTY(shortest_round, 400),
        PROPERTY(tied_shortest_round, 500),
        PROPERTY(sparse_shortest_round, 12),
        PROPERTY(tunnelled_shortest_round, 40),
        PROPERTY(plain_astar_round, 200),
        PROPERTY(astar_round, 150),
        PROPERTY(dijkstra_round, 50),
        PROPERTY(greedy_round, 80),
        PROPERTY(bfs_round, 100),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
