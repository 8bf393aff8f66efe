/* `shortest`, by each of its searches, against Dijkstra and the trace back of rules.md. */
#include <stdlib.h>

#include "tests/support/path_checks.h"
#include "tests/support/property.h"
#include "tests/support/random_query.h"

enum { QUERIES_PER_MAP = 6 };

static query_lists lists;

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

static void costed_shortest_round(rng *random) {
    test_level level = random_level_from(random, random_terrain(random));
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        check_shortest(random, &level,
                       i ? random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists)
                         : random_plain_path_query(random, &level.flat));
    }
    level_free(&level);
}

/* A few units stand on or beside the route, and others far from it. */
static void few_blocked_round(rng *random) {
    test_level level = level_from(random_city(random, 150, 150));
    tp_path_options options = random_plain_path_query(random, &level.flat);
    options.movement.diagonal = (tp_diagonal)rng_between(random, 0, TP_DIAGONAL_NEVER);
    options.movement.allow_blocked_goal = rng_chance(random, 30);
    options.smooth = rng_chance(random, 50);
    tp_path_result route = ask_path(&level, &options);
    options.movement.blocked = lists.blocked;
    options.movement.blocked_count = (uint32_t)rng_skewed(random, 1, 200);
    for (uint32_t i = 0; i < options.movement.blocked_count; i++) {
        lists.blocked[i] = random_tile(random, &level.flat, 0);
        if (route.path_count && rng_chance(random, 10)) {
            tp_point on = route.path[rng_between(random, 0, (int32_t)route.path_count - 1)];
            lists.blocked[i] = random_tile_near(random, on, 1);
        }
    }
    check_shortest(random, &level, options);
    level_free(&level);
}

static void game_shortest_round(rng *random) {
    test_level level = random_game_level(random);
    for (int i = 0; i < QUERIES_PER_MAP; i++) {
        check_shortest(random, &level,
                       i ? random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists)
                         : random_plain_path_query(random, &level.flat));
    }
    level_free(&level);
}

/* Small maps, where portals, targets and routes tie most. */
static void tied_game_round(rng *random) {
    int32_t width = rng_between(random, 4, 16);
    flat_map flat = random_flat_sized(random, width, rng_between(random, 4, 16));
    test_level level = level_from(random_game_from(random, flat));
    for (int i = 0; i < 12; i++) {
        check_shortest(random, &level,
                       random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists));
    }
    level_free(&level);
}

/* A `max_cost` of just what the route costs, and of one less. */
static void cost_limit_round(rng *random) {
    test_level level = random_game_level(random);
    tp_path_options options = random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists);
    tp_orders orders = options.orders ? *options.orders : tp_orders_defaults();
    options.orders = &orders;
    options.max_steps = TP_LIMIT_STEPS;
    int64_t cost = ask_path(&level, &options).cost;
    for (orders.max_cost = cost; orders.max_cost >= cost - 1 && cost > 0; orders.max_cost--) {
        property_note("with max_cost %d\n", (int)orders.max_cost);
        check_shortest(random, &level, options);
    }
    level_free(&level);
}

static void asking_again_round(rng *random) {
    test_level level =
        level_from(rng_chance(random, 70) ? random_terrain(random) : random_flat(random));
    tp_path_options options = random_path_query(random, &level.flat, TP_ALGORITHM_SHORTEST, &lists);
    /* These depend on the start, so would change which positions are open. */
    options.movement.allow_blocked_start = false;
    options.movement.blocked_count = 0;
    options.max_steps = TP_LIMIT_STEPS;
    options.max_path = TP_LIMIT_PATH;
    tp_path_result whole = ask_path(&level, &options);
    tp_point *path = zeroed_array(whole.path_count, sizeof *path);
    for (uint32_t i = 0; i < whole.path_count; i++) {
        path[i] = whole.path[i];
    }
    for (uint32_t i = 1; i < whole.path_count; i += (uint32_t)rng_between(random, 1, 40)) {
        options.from = path[i];
        tp_path_result rest = ask_path(&level, &options);
        EXPECT_EQUAL(rest.status, whole.status);
        expect_points("rest", rest.path, rest.path_count, &path[i], whole.path_count - i);
    }
    free(path);
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(plain_shortest_round, 200),    PROPERTY(shortest_round, 250),
        PROPERTY(tied_shortest_round, 500),     PROPERTY(sparse_shortest_round, 12),
        PROPERTY(tunnelled_shortest_round, 40), PROPERTY(costed_shortest_round, 60),
        PROPERTY(few_blocked_round, 100),       PROPERTY(asking_again_round, 150),
        PROPERTY(game_shortest_round, 150),     PROPERTY(tied_game_round, 300),
        PROPERTY(cost_limit_round, 60),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
