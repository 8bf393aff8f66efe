#include "tests/support/random_query.h"

#include <inttypes.h>

#include "tests/support/property.h"
#include "tests/support/reference_ground.h"

static bool unit_fits(const flat_map *flat, tp_point at, const tp_profile *unit) {
    for (int32_t i = 0; i < unit->size * unit->size; i++) {
        if (ref_closed(flat, unit, (tp_point){at.x + i % unit->size, at.y + i / unit->size})) {
            return false;
        }
    }
    return true;
}

static tp_point position_for(rng *random, const flat_map *flat, const tp_movement *movement) {
    if (rng_chance(random, 4)) {
        return random_tile(random, flat, rng_chance(random, 70) ? 3 : 990000);
    }
    if (flat->portal_count && rng_chance(random, 10)) {
        tp_portal portal = flat->portals[rng_between(random, 0, (int32_t)flat->portal_count - 1)];
        return rng_chance(random, 50) ? portal.from : portal.to;
    }
    tp_profile unit = ref_unit(flat, movement);
    tp_point at = random_tile(random, flat, 0);
    for (int tries = rng_chance(random, 90) ? 40 : 0; tries && !unit_fits(flat, at, &unit);
         tries--) {
        at = random_tile(random, flat, 0);
    }
    return at;
}

tp_point random_position(rng *random, const flat_map *flat, int32_t size) {
    return position_for(random, flat, &(tp_movement){.size = size});
}

uint32_t random_blocked(rng *random, const flat_map *flat, tp_point focus, tp_point *blocked) {
    if (rng_chance(random, 60)) {
        return 0;
    }
    int32_t most = (int32_t)flat_area(flat) / 3 + 1;
    int32_t count = rng_skewed(random, 1, most < TP_LIMIT_BLOCKED ? most : TP_LIMIT_BLOCKED);
    int32_t reach = rng_skewed(random, 1, 20);
    int32_t percent_near = rng_skewed(random, 0, 100);
    for (int32_t i = 0; i < count; i++) {
        blocked[i] = rng_chance(random, percent_near) ? random_tile_near(random, focus, reach)
                                                      : random_tile(random, flat, 1);
    }
    if (rng_chance(random, 10)) {
        blocked[0] = random_tile(random, flat, 990000);
    }
    return (uint32_t)count;
}

int32_t random_budget(rng *random) {
    if (rng_chance(random, 35)) {
        return rng_skewed(random, 1, TP_MAX_STEPS);
    }
    return rng_chance(random, 50) ? TP_MAX_STEPS : TP_LIMIT_STEPS;
}

/* Begins a case, with a movement that has only its size and profile. */
static tp_movement random_unit(rng *random, const flat_map *flat, query_lists *lists) {
    property_case(flat);
    tp_movement unit = {.size =
                            rng_chance(random, 65) ? 1 : rng_skewed(random, 2, TP_LIMIT_UNIT_SIZE)};
    if (flat_is_game(flat)) {
        add_random_profile(random, flat, &unit, lists);
    }
    return unit;
}

static tp_movement random_movement(rng *random, const flat_map *flat, const tp_movement *unit,
                                   tp_point focus, query_lists *lists) {
    tp_movement movement = *unit;
    /* With nothing else asked, a profile's own indexes are used. */
    if (flat_is_game(flat) && rng_chance(random, 30)) {
        return movement;
    }
    movement.blocked = lists->blocked;
    movement.diagonal = (tp_diagonal)rng_between(random, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER);
    movement.blocked_count = random_blocked(random, flat, focus, lists->blocked);
    movement.allow_blocked_start = rng_chance(random, 25);
    movement.allow_blocked_goal = rng_chance(random, 25);
    if (flat_is_game(flat)) {
        add_random_avoid(random, flat, focus, lists);
    }
    return movement;
}

/* Goals that crowd one place are often equally far, which is what the tie rules are for. */
static uint32_t random_goals(rng *random, const flat_map *flat, const tp_movement *unit,
                             tp_point crowded, tp_point *goals) {
    int32_t count = rng_skewed(random, 1, rng_chance(random, 80) ? 12 : TP_LIMIT_GOALS);
    int32_t reach = rng_chance(random, 40) ? rng_skewed(random, 1, 20) : 0;
    for (int32_t i = 0; i < count; i++) {
        goals[i] =
            reach ? random_tile_near(random, crowded, reach) : position_for(random, flat, unit);
    }
    return (uint32_t)count;
}

static void note_movement(const tp_movement *movement, int32_t max_steps) {
    property_note("max_steps %d, diagonal %d, size %d, allow_blocked_start %d, _goal %d\n",
                  max_steps, movement->diagonal, movement->size, movement->allow_blocked_start,
                  movement->allow_blocked_goal);
    property_note_points("blocked", movement->blocked, movement->blocked_count);
}

static void note_path(const tp_path_options *options) {
    property_note("path from %d,%d to %d,%d, algorithm %d, heuristic %d, tie %d, weight %d\n",
                  options->from.x, options->from.y, options->to.x, options->to.y,
                  options->algorithm, options->heuristic, options->tie, options->weight_percent);
    property_note("partial %d, smooth %d, trace %d, max_path %d\n", options->partial,
                  options->smooth, options->trace, options->max_path);
    note_movement(&options->movement, options->max_steps);
    property_note_points("goals", options->goals, options->goal_count);
    property_note_points("moves", options->moves, options->move_count);
}

static void choose_bfs_options(rng *random, tp_path_options *options, tp_point *moves) {
    static const tp_tie ties[] = {TP_TIE_DEFAULT, TP_TIE_DISCOVERED, TP_TIE_LISTED};
    options->tie = ties[rng_between(random, 0, COUNT_OF(ties) - 1)];
    options->movement.diagonal = TP_DIAGONAL_STRICT;
    if (rng_chance(random, 50)) {
        return;
    }
    options->moves = moves;
    options->move_count = (uint32_t)rng_between(random, 1, TP_LIMIT_MOVES);
    int32_t reach = rng_skewed(random, 1, TP_LIMIT_MOVE_LENGTH);
    for (uint32_t i = 0; i < options->move_count; i++) {
        do {
            moves[i] = random_tile_near(random, (tp_point){0, 0}, reach);
        } while (moves[i].x == 0 && moves[i].y == 0);
    }
}

static void choose_best_first_options(rng *random, tp_path_options *options) {
    options->tie = (tp_tie)rng_between(random, TP_TIE_DEFAULT, TP_TIE_SMALLER_G);
    if (options->algorithm != TP_ALGORITHM_DIJKSTRA && rng_chance(random, 60)) {
        options->heuristic =
            (tp_heuristic)rng_between(random, TP_HEURISTIC_OCTILE, TP_HEURISTIC_ZERO);
    }
    if (options->algorithm == TP_ALGORITHM_ASTAR && rng_chance(random, 35)) {
        options->weight_percent = rng_skewed(random, 100, TP_LIMIT_WEIGHT_PERCENT);
    }
}

tp_path_options random_path_query(rng *random, const flat_map *flat, tp_algorithm algorithm,
                                  query_lists *lists) {
    tp_path_options options = tp_path_defaults();
    tp_movement unit = random_unit(random, flat, lists);
    options.algorithm = algorithm;
    options.from = position_for(random, flat, &unit);
    options.to = position_for(random, flat, &unit);
    tp_point focus = rng_chance(random, 50) ? options.from : options.to;
    options.movement = random_movement(random, flat, &unit, focus, lists);
    if (rng_chance(random, 35)) {
        options.goals = lists->goals;
        options.goal_count = random_goals(random, flat, &unit, focus, lists->goals);
    }
    options.partial = rng_chance(random, 40);
    options.smooth = rng_chance(random, 40);
    options.trace = rng_chance(random, 40);
    options.max_path = rng_chance(random, 70) ? TP_LIMIT_PATH : rng_skewed(random, 1, TP_MAX_PATH);
    options.max_steps = random_budget(random);
    if (algorithm == TP_ALGORITHM_BFS) {
        choose_bfs_options(random, &options, lists->moves);
        lists->extras.avoid_count = 0;
    } else if (algorithm != TP_ALGORITHM_SHORTEST) {
        choose_best_first_options(random, &options);
    } else if (flat_is_game(flat) && rng_chance(random, 50)) {
        add_random_orders(random, &options, lists);
    }
    note_path(&options);
    return options;
}

tp_path_options random_plain_path_query(rng *random, const flat_map *flat) {
    tp_path_options options = tp_path_defaults();
    options.from = random_position(random, flat, 1);
    options.to = random_position(random, flat, 1);
    property_case(flat);
    note_path(&options);
    return options;
}

tp_flood_options random_flood_query(rng *random, const flat_map *flat, query_lists *lists) {
    tp_flood_options options = tp_flood_defaults();
    options.movement = random_unit(random, flat, lists);
    options.from = position_for(random, flat, &options.movement);
    options.movement.blocked = lists->blocked;
    options.movement.blocked_count = random_blocked(random, flat, options.from, lists->blocked);
    options.list = rng_chance(random, 75);
    options.max_steps = random_budget(random);
    if (flat_is_game(flat)) {
        options.listing = random_listing(random, flat, options.from, options.list, lists);
    }
    property_note("flood from %d,%d, list %d\n", options.from.x, options.from.y, options.list);
    note_movement(&options.movement, options.max_steps);
    return options;
}

tp_field_options random_field_query(rng *random, const flat_map *flat, query_lists *lists) {
    tp_field_options options = tp_field_defaults();
    tp_movement unit = random_unit(random, flat, lists);
    tp_point focus = position_for(random, flat, &unit);
    options.sources = lists->goals;
    options.source_count = random_goals(random, flat, &unit, focus, lists->goals);
    options.direction = rng_chance(random, 50) ? TP_DIRECTION_TO : TP_DIRECTION_FROM;
    options.max_cost = rng_chance(random, 60) ? INT64_MAX : rng_skewed(random, 0, 3000);
    options.movement = random_movement(random, flat, &unit, focus, lists);
    options.movement.allow_blocked_goal = false;
    options.max_steps = random_budget(random);
    if (flat_is_game(flat)) {
        options.listing = random_listing(random, flat, focus, true, lists);
        options.source_costs = random_source_costs(random, options.source_count, lists);
    }
    property_note("field, direction %d, max_cost %" PRId64 "\n", options.direction,
                  options.max_cost);
    property_note_points("sources", options.sources, options.source_count);
    note_movement(&options.movement, options.max_steps);
    return options;
}

/* Mostly a neighbour, or the far end of a portal that leads from there. */
static tp_point random_next(rng *random, const flat_map *flat, tp_point at) {
    for (uint32_t i = 0; i < flat->portal_count; i++) {
        tp_portal portal = flat->portals[i];
        if (ref_same(portal.from, at) && rng_chance(random, 60)) {
            return portal.to;
        }
        if (ref_same(portal.to, at) && rng_chance(random, 3)) {
            return portal.from;
        }
    }
    return random_tile_near(random, at, rng_chance(random, 1) ? 3 : 1);
}

tp_verify_options random_verify_query(rng *random, const flat_map *flat, query_lists *lists) {
    tp_verify_options options = tp_verify_defaults();
    tp_movement unit = random_unit(random, flat, lists);
    tp_profile profile = ref_unit(flat, &unit);
    tp_point *walk = lists->walk;
    walk[0] = position_for(random, flat, &unit);
    options.path = walk;
    options.path_count = (uint32_t)rng_skewed(random, 1, LONGEST_RANDOM_WALK);
    for (uint32_t i = 1; i < options.path_count; i++) {
        walk[i] = random_next(random, flat, walk[i - 1]);
        if (!unit_fits(flat, walk[i], &profile) && rng_chance(random, 90)) {
            walk[i] = walk[i - 1];
        }
    }
    options.movement = random_movement(random, flat, &unit, walk[options.path_count - 1], lists);
    options.max_steps = random_budget(random);
    property_note_points("verify", walk, options.path_count);
    note_movement(&options.movement, options.max_steps);
    return options;
}
