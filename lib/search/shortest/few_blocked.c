/* Most of a short `blocked` list is nowhere near the route, yet each tile costs its chunk the map's
 * own index. So search without them, and add only those that the route then touches. Closing tiles
 * makes no position cheaper, so a route that touches none is also the answer with all of them. */
#include "lib/search/shortest/few_blocked.h"

#include "lib/search/marks.h"

enum { MOST_BLOCKED = 256, MOST_ROUNDS = 4, MOST_TOUCHED_A_ROUND = 4, POSITIONS_PER_TICK = 2 };
enum { MOST_TOUCHED = MOST_ROUNDS * MOST_TOUCHED_A_ROUND };

/* A long search is not worth repeating. */
enum { MOST_STEPS_A_ROUND = 256 };

typedef struct touched {
    tp_point tiles[MOST_TOUCHED];
    uint32_t count; /* may be over MOST_TOUCHED */
    bool listed[MOST_BLOCKED];
} touched;

/* Marks the route's positions, and those that its diagonals pass between. */
static void mark_route(const tp_search *search) {
    const tp_model *model = &search->model;
    const tp_stretch *runs = tp_route_runs(search);
    tp_point at = search->result->end;
    if (!search->options->movement.allow_blocked_goal) {
        tp_mark_once(model, TP_MARK_SEEN, at);
    }
    for (uint32_t i = 0; i < search->run_count; i++) {
        tp_point back = runs[i].step_back;
        for (int32_t left = runs[i].count; left > 0; left--) {
            if (back.x && back.y) {
                tp_mark_once(model, TP_MARK_SEEN, (tp_point){at.x + back.x, at.y});
                tp_mark_once(model, TP_MARK_SEEN, (tp_point){at.x, at.y + back.y});
            }
            at = tp_offset(at, back);
            tp_mark_once(model, TP_MARK_SEEN, at);
        }
    }
}

static void add_touched(const tp_search *search, touched *found) {
    const tp_movement *movement = &search->options->movement;
    mark_route(search);
    for (uint32_t i = 0; i < movement->blocked_count; i++) {
        tp_point tile = movement->blocked[i];
        if (!found->listed[i] && tp_model_inside(&search->model, tile) &&
            tp_is_marked(&search->model, TP_MARK_SEEN, tile) &&
            !tp_same_point(tile, search->options->from)) {
            found->listed[i] = true;
            found->tiles[found->count++ % MOST_TOUCHED] = tile;
        }
    }
}

/* The trace shows only the last search. */
static bool begin_again(tp_search *search, const tp_movement *movement) {
    search->result->trace_count = search->result->opened_count = 0;
    return tp_scratch_proceed(search->scratch, 0) &&
           tp_model_begin(&search->model, search->model.base, search->scratch, movement,
                          search->options->space, (tp_points){&search->options->from, 1},
                          search->goals);
}

static tp_outcome search_in_rounds(tp_search *search) {
    const tp_path_options *options = search->options;
    touched found = {.count = 0};
    tp_movement movement = options->movement;
    movement.blocked = found.tiles;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        movement.blocked_count = found.count;
        search->last_jump_step = search->result->steps + MOST_STEPS_A_ROUND;
        tp_outcome outcome =
            begin_again(search, &movement) ? tp_go_to_goals(search) : TP_OUT_OF_STEPS;
        if (outcome != TP_REACHED) {
            return outcome == TP_HAND_OVER ? TP_GOING_ON : outcome;
        }
        add_touched(search, &found);
        uint32_t looked_at = search->result->length + options->movement.blocked_count;
        if (!tp_charge(search, 0, looked_at / POSITIONS_PER_TICK)) {
            return TP_OUT_OF_STEPS;
        }
        if (found.count == movement.blocked_count) {
            return TP_REACHED;
        }
        tp_route_drop(search);
        if (found.count > movement.blocked_count + MOST_TOUCHED_A_ROUND) {
            break;
        }
    }
    return TP_GOING_ON;
}

tp_outcome tp_try_with_few_blocked(tp_search *search) {
    const tp_path_options *options = search->options;
    uint32_t count = options->movement.blocked_count;
    /* A partial path must be legal whenever the budget ends. */
    if (count == 0 || count > MOST_BLOCKED || options->partial || search->model.size > 1 ||
        search->goals.count > 1 || search->orders->within || search->model.map->portals ||
        search->model.avoided) {
        return TP_GOING_ON;
    }
    tp_outcome outcome = search_in_rounds(search);
    search->last_jump_step = 0;
    if (outcome == TP_GOING_ON) {
        return begin_again(search, &options->movement) ? TP_GOING_ON : TP_OUT_OF_STEPS;
    }
    if (outcome == TP_REACHED && options->smooth) {
        tp_model_begin(&search->model, search->model.base, search->scratch, &options->movement,
                       options->space, (tp_points){&options->from, 1}, search->goals);
    }
    return outcome;
}
