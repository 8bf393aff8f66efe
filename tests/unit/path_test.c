/* The searches whose order is fixed, against the plain ones of rules.md. */
#include "tests/support/path_checks.h"
#include "tests/support/property.h"
#include "tests/support/random_query.h"
#include "tests/support/reference.h"

enum { QUERIES_PER_MAP = 6 };

static query_lists lists;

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

static void check_fixed_order(rng *random, test_level level, tp_algorithm algorithm) {
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        tp_path_options options = random_path_query(random, &level.flat, algorithm, &lists);
        tp_path_result expected = ref_path(&level.flat, &options);
        tp_path_result actual = ask_path(&level, &options);
        expect_same_trace(&actual, &expected);
        EXPECT_EQUAL(actual.steps, expected.steps);
        expect_same_route(&actual, &expected);

        /* A budget that ends with the search still tells `unreachable` from `exhausted`. */
        options.max_steps = expected.steps > 0 ? expected.steps : 1;
        actual = ask_path(&level, &options);
        expect_same_route(&actual, &expected);
        ref_path_free(&expected);
    }
    level_free(&level);
}

static void plain_astar_round(rng *random) {
    test_level level = random_level_or_game(random);
    tp_path_options options = random_plain_path_query(random, &level.flat);
    options.algorithm = TP_ALGORITHM_ASTAR;
    tp_path_result expected = ref_path(&level.flat, &options);
    tp_path_result actual = ask_path(&level, &options);
    EXPECT_EQUAL(actual.steps, expected.steps);
    expect_same_route(&actual, &expected);
    ref_path_free(&expected);
    level_free(&level);
}

static void astar_round(rng *random) {
    check_fixed_order(random, random_level(random), TP_ALGORITHM_ASTAR);
}

static void dijkstra_round(rng *random) {
    check_fixed_order(random, random_level(random), TP_ALGORITHM_DIJKSTRA);
}

static void greedy_round(rng *random) {
    check_fixed_order(random, random_level(random), TP_ALGORITHM_GREEDY);
}

static void bfs_round(rng *random) {
    check_fixed_order(random, random_level(random), TP_ALGORITHM_BFS);
}

static void game_round(rng *random) {
    tp_algorithm algorithm =
        (tp_algorithm)rng_between(random, TP_ALGORITHM_ASTAR, TP_ALGORITHM_BFS);
    check_fixed_order(random, random_game_level(random), algorithm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(plain_astar_round, 200), PROPERTY(astar_round, 150), PROPERTY(dijkstra_round, 50),
        PROPERTY(greedy_round, 80),       PROPERTY(bfs_round, 100),   PROPERTY(game_round, 160),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
