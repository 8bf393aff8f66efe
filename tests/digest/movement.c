/* Paths, their verification, floods and fields. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/digest/workload.h"

/* On maps up to this size, the largest budget allows ten steps a tile. */
enum { SURELY_SEARCHED_TILES = TP_LIMIT_STEPS / 10 };

static tp_point draw_goal(workload *work, tp_point from) {
    return one_in(work, 4) ? draw_near(work, from, 12) : draw_tile(work);
}

uint32_t draw_goals(workload *work, tp_point from) {
    uint32_t count = (uint32_t)draw_amount(work, one_in(work, 8) ? TP_LIMIT_GOALS : 8);
    for (uint32_t i = 0; i < count; i++) {
        work->points[i] = i == 0 ? draw_goal(work, from) : draw_tile(work);
    }
    return count;
}

tp_path_options draw_trip(workload *work) {
    tp_path_options trip = tp_path_defaults();
    trip.from = draw_tile(work);
    trip.to = draw_goal(work, trip.from);
    trip.goals = work->points;
    trip.goal_count = one_in(work, 5) ? draw_goals(work, trip.from) : 0;
    trip.movement = draw_movement(work, trip.movement, trip.from);
    trip.partial = one_in(work, 2);
    trip.smooth = one_in(work, 3);
    trip.trace = one_in(work, 4);
    trip.max_path = one_in(work, 4) ? draw_amount(work, TP_LIMIT_PATH) : TP_MAX_PATH;
    trip.max_steps = draw_budget(work);
    return trip;
}

static void note_route(workload *work, const tp_path_result *result) {
    note(work, result->status);
    note(work, result->status == TP_STATUS_UNREACHABLE ? result->reason : TP_REASON_NONE);
    note_points(work, result->path, result->path_count);
    if (result->path_count > 0) {
        note(work, result->length);
        note(work, result->cost);
        note_point(work, result->end);
        note(work, result->truncated);
        note_points(work, result->waypoints, result->waypoint_count);
    }
    if (work->notes_goal_and_hops) {
        note(work, result->goal);
        for (uint32_t i = 0; i < result->hop_count; i++) {
            note(work, result->hops[i]);
        }
    }
}

static void note_node(workload *work, tp_trace_node node) {
    note_point(work, node.at);
    note(work, node.g);
    note(work, node.h);
}

void note_whole_answer(workload *work, const tp_path_options *trip) {
    tp_path_result result;
    must(tp_path(work->map, work->scratch, trip, &result));
    note_route(work, &result);
    note(work, result.steps);
    note(work, result.trace_count);
    for (uint32_t i = 0; i < result.trace_count; i++) {
        note_node(work, result.trace[i].node);
        note(work, result.trace[i].opened_count);
    }
    for (uint32_t i = 0; i < result.opened_count; i++) {
        note_node(work, result.opened[i]);
    }
}

/* The answer that is the same for every engine. */
static void note_final_answer(workload *work, tp_path_options trip) {
    tp_path_result result;
    trip.max_steps = TP_LIMIT_STEPS;
    trip.trace = false;
    must(tp_path(work->map, work->scratch, &trip, &result));
    if (result.status == TP_STATUS_EXHAUSTED) {
        fputs("shortest did not end within the largest budget\n", stderr);
        exit(EXIT_FAILURE);
    }
    note_route(work, &result);
    work->engine_only = true;
    note(work, result.steps);
    work->engine_only = false;
}

void note_shortest(workload *work, const tp_path_options *trip) {
    const tp_map_facts *facts = tp_map_describe(work->map);
    if (facts->width * facts->height <= SURELY_SEARCHED_TILES) {
        note_final_answer(work, *trip);
    }
    work->engine_only = true;
    note_whole_answer(work, trip);
    work->engine_only = false;
}

void ask_shortest(workload *work) {
    tp_path_options trip = draw_trip(work);
    note_shortest(work, &trip);
}

static uint32_t draw_moves(workload *work, tp_point *moves) {
    uint32_t count = (uint32_t)draw(work, 1, TP_LIMIT_MOVES);
    int32_t reach = draw_amount(work, TP_LIMIT_MOVE_LENGTH);
    for (uint32_t i = 0; i < count; i++) {
        do {
            moves[i] = draw_near(work, (tp_point){0, 0}, reach);
        } while (moves[i].x == 0 && moves[i].y == 0);
    }
    return count;
}

void ask_textbook_path(workload *work) {
    tp_point moves[TP_LIMIT_MOVES];
    tp_path_options trip = draw_trip(work);
    trip.algorithm = (tp_algorithm)draw(work, TP_ALGORITHM_ASTAR, TP_ALGORITHM_BFS);
    if (trip.algorithm == TP_ALGORITHM_BFS) {
        trip.movement.diagonal = TP_DIAGONAL_STRICT;
        trip.tie = (tp_tie)draw(work, TP_TIE_DISCOVERED, TP_TIE_LISTED);
        trip.moves = moves;
        trip.move_count = one_in(work, 2) ? draw_moves(work, moves) : 0;
    } else {
        trip.tie = (tp_tie)draw(work, TP_TIE_DEFAULT, TP_TIE_SMALLER_G);
    }
    if (trip.algorithm == TP_ALGORITHM_ASTAR || trip.algorithm == TP_ALGORITHM_GREEDY) {
        trip.heuristic = (tp_heuristic)draw(work, TP_HEURISTIC_DEFAULT, TP_HEURISTIC_ZERO);
    }
    if (trip.algorithm == TP_ALGORITHM_ASTAR && one_in(work, 2)) {
        trip.weight_percent += draw_amount(work, TP_LIMIT_WEIGHT_PERCENT - 100);
    }
    note_whole_answer(work, &trip);
}

/* The claim is a real path, which is then often spoiled, or held to other rules. */
void ask_verify(workload *work) {
    tp_path_options trip = tp_path_defaults();
    trip.from = draw_tile(work);
    trip.to = draw_goal(work, trip.from);
    trip.movement = draw_movement(work, trip.movement, trip.from);
    trip.algorithm = TP_ALGORITHM_GREEDY;
    trip.partial = true;
    tp_path_result found;
    must(tp_path(work->map, work->scratch, &trip, &found));

    tp_verify_options claim = tp_verify_defaults();
    work->points[0] = trip.from;
    for (uint32_t i = 0; i < found.path_count; i++) {
        work->points[i] = found.path[i];
    }
    claim.path = work->points;
    claim.path_count = found.path_count ? found.path_count : 1;
    if (one_in(work, 3)) {
        tp_point *spoiled = &work->points[draw(work, 0, (int32_t)claim.path_count - 1)];
        *spoiled = draw_near(work, *spoiled, 1);
    }
    claim.movement =
        one_in(work, 3) ? draw_movement(work, claim.movement, trip.from) : trip.movement;
    claim.max_steps = draw_budget(work);

    tp_verify_result result;
    must(tp_verify(work->map, work->scratch, &claim, &result));
    note_outcome(work, result.status, result.steps, result.needed);
    if (result.status == TP_STATUS_VALID) {
        note(work, result.cost);
    } else if (result.status == TP_STATUS_INVALID) {
        note(work, result.index);
        note(work, result.reason);
    }
}

void ask_flood(workload *work) {
    tp_flood_options flood = tp_flood_defaults();
    flood.from = draw_tile(work);
    tp_movement unit = draw_movement(work, flood.movement, flood.from);
    flood.movement.size = unit.size;
    flood.movement.blocked = unit.blocked;
    flood.movement.blocked_count = unit.blocked_count;
    flood.list = !one_in(work, 3);
    flood.max_steps = draw_budget(work);

    tp_tiles_result result;
    must(tp_flood(work->map, work->scratch, &flood, &result));
    note_outcome(work, result.status, result.steps, result.needed);
    note(work, result.count);
    note_points(work, result.tiles, flood.list ? result.count : 0);
}

void ask_field(workload *work) {
    tp_field_options field = tp_field_defaults();
    field.sources = work->points;
    field.source_count = draw_goals(work, draw_tile(work));
    field.direction = (tp_direction)draw(work, TP_DIRECTION_TO, TP_DIRECTION_FROM);
    if (one_in(work, 2)) {
        field.max_cost = draw_amount(work, 5000) - 1;
    }
    field.movement = draw_movement(work, field.movement, field.sources[0]);
    field.movement.allow_blocked_goal = false;
    field.max_steps = draw_budget(work);

    tp_field_result result;
    must(tp_field(work->map, work->scratch, &field, &result));
    note_outcome(work, result.status, result.steps, 0);
    note(work, result.count);
    for (uint32_t i = 0; i < result.count; i++) {
        note_point(work, result.tiles[i].at);
        note_point(work, result.tiles[i].link);
        note(work, result.tiles[i].cost);
    }
}
