/* The jump search's loop: which scans leave each node, and the route back from the target. */
#include "lib/base/tuned.h"
#include "lib/search/jump/scans.h"
#include "lib/search/marks.h"

enum { PRUNING_TICKS = 10, NODE_WORK = 80, REVIEW_PERIOD = 256 };

/* The search hands over to sweeps once it has taken more steps than they are likely to need: a few
 * to begin with, some for each chunk that it has entered, and more for a long trip. */
enum { FREE_STEPS = 64, STEPS_PER_CHUNK = 64, SQUARED_TILES_PER_STEP = 2048 };

TP_INLINE void follow_heading(tp_jumper *run, tp_point at, uint64_t g, int32_t back,
                              int32_t heading, int32_t a, uint32_t skipped) {
    tp_scan scan = tp_scan_from(at, g, back, heading, 1);
    tp_follow_lead(run, &scan, a, skipped, true);
}

/* Each heading is compiled apart, so that mirroring costs nothing. */
TP_INLINE void follow_plain(tp_jumper *run, tp_point at, uint64_t g, int32_t back, int32_t heading,
                            int32_t a, uint32_t skipped) {
    if (heading == 0) {
        follow_heading(run, at, g, back, 0, a, skipped);
    } else if (heading == 1) {
        follow_heading(run, at, g, back, 1, a, skipped);
    } else if (heading == 2) {
        follow_heading(run, at, g, back, 2, a, skipped);
    } else {
        follow_heading(run, at, g, back, 3, a, skipped);
    }
}

static void follow_plain_rarely(tp_jumper *run, tp_point at, uint64_t g, int32_t back,
                                int32_t heading, int32_t a, uint32_t skipped) {
    follow_plain(run, at, g, back, heading, a, skipped);
}

/* On even ground with strict diagonals, a node reached by a ray has a wall ending on one side or
 * both. The scan round that wall's end takes in the ray ahead and the ray to that side. */
TP_INLINE void expand_corner(tp_jumper *run, tp_point at, uint64_t g, int32_t back, uint32_t around,
                             int32_t cost, bool plain) {
    /* By the move back and the side: the bits of `around` beside the node and behind that. */
    static const struct corner {
        uint16_t beside, both;
        uint16_t heading, axis;
    } corners[4][2] = {[TP_UP] = {{0010, 0011, 1, 1}, {0040, 0044, 0, 1}},
                       [TP_LEFT] = {{0002, 0003, 2, 0}, {0200, 0300, 0, 0}},
                       [TP_RIGHT] = {{0002, 0006, 3, 0}, {0200, 0600, 1, 0}},
                       [TP_DOWN] = {{0010, 0110, 3, 1}, {0040, 0440, 2, 1}}};
    const struct corner *sides = corners[back];
    bool first = (around & sides[0].both) == sides[0].beside;
    bool second = (around & sides[1].both) == sides[1].beside;
    if (plain) {
        follow_plain(run, at, g, back, sides[second].heading, 0, 0);
        if (first & second) {
            follow_plain_rarely(run, at, g, back, sides[0].heading, 0, 1U << sides[0].axis);
        }
        return;
    }
    tp_scan scan = tp_scan_from(at, g, back, sides[second].heading, cost);
    tp_follow_any_lead(run, &scan, 0, 0);
    if (first & second) {
        scan = tp_scan_from(at, g, back, sides[0].heading, cost);
        tp_follow_any_lead(run, &scan, 0, 1U << sides[0].axis);
    }
}

static void expand_even_start(tp_jumper *run, tp_point at, bool plain) {
    for (int32_t heading = 0; heading < 4; heading++) {
        uint32_t skipped = heading == 0 || heading == 3 ? 1 : 2;
        if (plain) {
            follow_plain_rarely(run, at, 0, 0, heading, 0, skipped);
        } else {
            tp_scan scan = tp_scan_from(at, 0, 0, heading, tp_model_cost(&run->search->model, at));
            tp_follow_any_lead(run, &scan, 0, skipped);
        }
    }
}

/* Without diagonals, the path that is first in move order goes up before across, and across before
 * down. So a lead upwards has rays to both sides, and a lead across has rays down. */
static void follow_orthogonal(tp_jumper *run, tp_scan scan, int32_t move) {
    scan.lead[0] = move != TP_UP;
    scan.lead[1] = move == TP_UP;
    tp_follow_any_lead(run, &scan, 1, 0);
}

static void expand_moves(tp_jumper *run, tp_point at, uint64_t g, int32_t back, tp_exits exits) {
    const tp_model *model = &run->search->model;
    for (uint32_t moves = exits.moves; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point step = tp_moves[move];
        int32_t heading = (step.x < 0) | (step.y < 0) << 1;
        int32_t cost = exits.even ? 1 : tp_model_cost(model, tp_offset(at, step));
        tp_scan scan = tp_scan_from(at, g, back, heading, cost);
        if (move >= TP_FIRST_DIAGONAL) {
            tp_follow_any_lead(run, &scan, 1, 0);
            continue;
        }
        tp_cast_ray(run, &scan, step.y != 0);
        if (model->diagonal == TP_DIAGONAL_NEVER && move != TP_DOWN) {
            follow_orthogonal(run, scan, move);
        }
        if (model->diagonal == TP_DIAGONAL_NEVER && move == TP_UP) {
            follow_orthogonal(run, tp_scan_from(at, g, back, heading | 1, cost), move);
        }
    }
}

TP_INLINE void expand_in(tp_jumper *run, const tp_ground_slot *slot, tp_point at, uint64_t g,
                         int32_t back, bool plain) {
    const tp_model *model = &run->search->model;
    const tp_jump_ground *ground = &slot->lanes->ground;
    uint32_t around = tp_window_around(&ground->window, at.x, at.y);
    tp_exits exits = {tp_allowed_moves(around, model->diagonal), ground->window.even};
    bool is_corner = plain || (model->diagonal == TP_DIAGONAL_STRICT &&
                               !tp_has_bit(ground->marked[at.y & 63], at.x));
    if (TP_RARELY(g == 0)) {
        if (is_corner) {
            expand_even_start(run, at, plain);
        } else {
            expand_moves(run, at, 0, 0, exits);
        }
    } else if (is_corner) {
        int32_t cost = plain || ground->window.even ? 1 : tp_model_cost(model, at);
        expand_corner(run, at, g, back, around, cost, plain);
    } else {
        run->ground.ticks += PRUNING_TICKS;
        exits.moves &= tp_jump_successors(model, at, around, exits.even, back);
        expand_moves(run, at, g, back, exits);
    }
}

static void expand_any(tp_jumper *run, const tp_ground_slot *slot, tp_point at, uint64_t g,
                       int32_t back) {
    expand_in(run, slot, at, g, back, false);
}

TP_INLINE void expand(tp_jumper *run, tp_point at, uint64_t g, int32_t back, bool plain) {
    const tp_ground_slot *slot = tp_ground_at(&run->ground, at);
    if (plain && !TP_RARELY(!slot->plain)) {
        expand_in(run, slot, at, g, back, true);
    } else {
        expand_any(run, slot, at, g, back);
    }
}

static void resume(tp_jumper *run, uint64_t item, bool plain) {
    const tp_paused *all = run->search->scratch->buffers[TP_BUFFER_PAUSED].data;
    tp_paused paused = all[item];
    const tp_scan *scan = &paused.scan;
    tp_point at = tp_place_point(scan->parent);
    if (run->search->options->trace) {
        tp_trace_take(run->search, at, (int64_t)scan->g,
                      tp_jump_bound(run, tp_goals_peek(&run->attempt->goals, at)));
    }
    if (paused.lanes) {
        tp_resume_beam(run, &paused);
    } else if (plain && scan->cost == 1) {
        follow_plain_rarely(run, at, scan->g, (int32_t)(scan->parent >> TP_PLACE_BITS),
                            scan->heading, paused.along, 0);
    } else {
        tp_follow_any_lead(run, scan, paused.along, 0);
    }
}

/* Takes the next item, unless there is none with an f up to `last_f`. */
TP_INLINE bool take(tp_jumper *run, uint64_t last_f, uint64_t *item) {
    uint64_t rank = tp_buckets_empty(&run->queue) ? UINT64_MAX : tp_buckets_lowest(&run->queue);
    bool distant = run->distant.count && run->distant.pairs[0].major < rank;
    rank = TP_RARELY(distant) ? run->distant.pairs[0].major : rank;
    if (rank > last_f / 2) {
        return false;
    }
    run->queue.rank = rank;
    *item = TP_RARELY(distant) ? tp_heap_pop(&run->distant).minor : tp_buckets_pop(&run->queue);
    return true;
}

static int32_t last_step_before_handing_over(const tp_jumper *run) {
    if (!run->attempt->may_hand_over) {
        return INT32_MAX;
    }
    int32_t tiles =
        tp_goals_peek(&run->attempt->goals, run->search->options->from) / TP_ORTHOGONAL_COST;
    int32_t last = run->attempt->first_step + FREE_STEPS + tiles * tiles / SQUARED_TILES_PER_STEP +
                   STEPS_PER_CHUNK * run->ground.chunks;
    return tp_min(last, run->attempt->last_jump_step);
}

/* Charges the steps that the loop has counted, and says whether it should go on. */
static tp_outcome review(tp_jumper *run, int32_t steps, bool has_target) {
    tp_attempt *attempt = run->attempt;
    tp_search *search = run->search;
    const int32_t *charged = &search->result->steps;
    tp_scratch_spend(search->scratch, (uint64_t)(steps - *charged) * NODE_WORK);
    if (!tp_charge(search, (uint32_t)(steps - *charged), 0)) {
        return TP_OUT_OF_STEPS;
    }
    run->next_review = tp_min(steps + REVIEW_PERIOD, search->options->max_steps + 1);
    if (has_target) {
        return TP_GOING_ON;
    }
    tp_outcome outcome = steps >= attempt->next_probe ? tp_attempt_probe(attempt) : TP_GOING_ON;
    int32_t last_step = last_step_before_handing_over(run);
    run->next_review = tp_min(run->next_review, tp_min(last_step, attempt->next_probe));
    return outcome == TP_GOING_ON && *charged >= last_step ? TP_HAND_OVER : outcome;
}

/* Of a position whose heuristic is 0. */
static bool is_target(const tp_jumper *run, tp_point at) {
    return !run->attempt->guide.slack || tp_is_marked(&run->search->model, TP_MARK_WANTED, at);
}

/* Goes on until every node as cheap as the target is done, for any of them may win a tie. */
TP_INLINE tp_outcome take_steps(tp_jumper *run, uint64_t *target_g, bool plain) {
    tp_search *search = run->search;
    int32_t steps = search->result->steps;
    uint64_t last_f = (uint64_t)run->attempt->max_cost;
    uint64_t item;
    while (take(run, last_f, &item)) {
        tp_point at = tp_cell_point(item);
        bool is_node = item >= TP_NO_VALUE;
        if (is_node && run->cells.cells[tp_cells_find(&run->cells, at)] != item) {
            continue;
        }
        uint32_t ticks = run->ground.ticks + (plain ? 0 : tp_attempt_take_goal_ticks(run->attempt));
        run->ground.ticks = 0;
        steps += 1 + (int32_t)(ticks / TP_TICKS_PER_STEP);
        if (TP_RARELY(steps >= run->next_review)) {
            tp_outcome outcome = review(run, steps, *target_g != UINT64_MAX);
            if (outcome != TP_GOING_ON) {
                return outcome;
            }
            steps = search->result->steps;
        }
        if (!is_node) {
            resume(run, item, plain);
            continue;
        }
        uint64_t g = item % TP_NO_VALUE >> TP_JUMP_G_SHIFT;
        if (!plain && search->options->trace) {
            tp_trace_take(search, at, (int64_t)g, (int64_t)(tp_jump_f(run) - g));
        }
        if (TP_RARELY(g == tp_jump_f(run)) && (plain || is_target(run, at))) {
            *target_g = last_f = g;
        } else {
            expand(run, at, g, (int32_t)(item & TP_JUMP_BACK_MASK), plain);
        }
    }
    uint32_t ticks = run->ground.ticks + tp_attempt_take_goal_ticks(run->attempt);
    if (review(run, steps + (int32_t)(ticks / TP_TICKS_PER_STEP), true) != TP_GOING_ON) {
        return TP_OUT_OF_STEPS;
    }
    return *target_g == UINT64_MAX ? TP_START_ENCLOSED : TP_REACHED;
}

TP_TUNED static tp_outcome take_plain_steps_tuned(tp_jumper *run, uint64_t *target_g) {
    return take_steps(run, target_g, true);
}

static tp_outcome take_plain_steps(tp_jumper *run, uint64_t *target_g) {
    return TP_RUN_TUNED ? take_plain_steps_tuned(run, target_g) : take_steps(run, target_g, true);
}

static void give_route(tp_jumper *run, tp_point at) {
    tp_search *search = run->search;
    tp_route_begin(search, at);
    while (!tp_same_point(at, search->options->from)) {
        uint32_t slot = tp_cells_find(&run->cells, at);
        uint32_t parent = run->cells.parents[slot];
        int32_t back = (int32_t)(run->cells.cells[slot] & TP_JUMP_BACK_MASK);
        int32_t cost = tp_ground_at(&run->ground, at)->lanes->ground.window.even
                           ? 1
                           : tp_model_cost(&search->model, at);
        tp_arrival way = tp_arrival_at(at, back, parent, search->model.diagonal);
        tp_route_step_back(search, tp_moves[back], way.b, tp_move_cost(back) * cost);
        tp_route_step_back(search, tp_moves[way.lead_back], way.a,
                           tp_move_cost(way.lead_back) * cost);
        at = tp_place_point(parent);
    }
    tp_route_finish(search);
}

static tp_outcome search_from_start(tp_jumper *run, tp_points targets) {
    tp_search *search = run->search;
    bool plain = targets.count == 1 && search->model.diagonal == TP_DIAGONAL_STRICT &&
                 run->scale == 1 && !run->attempt->guide.slack && !run->reports;
    tp_point from = search->options->from;
    tp_cells_store(&run->cells, tp_cells_find(&run->cells, from), tp_cell_tag(from));
    tp_buckets_push(&run->queue, run->queue.rank, tp_cell_tag(from));
    uint64_t target_g = UINT64_MAX;
    tp_closest before = search->closest;
    tp_outcome outcome =
        plain ? take_plain_steps(run, &target_g) : take_steps(run, &target_g, false);
    if (outcome == TP_REACHED) {
        const tp_point *target = targets.points;
        while (tp_cells_value(&run->cells, *target) >> TP_JUMP_G_SHIFT != target_g) {
            target++;
        }
        give_route(run, *target);
    } else if (!tp_same_point(search->closest.at, before.at) || search->closest.g != before.g) {
        give_route(run, search->closest.at);
    }
    return outcome;
}

tp_outcome tp_jump_search(tp_attempt *attempt) {
    tp_search *search = attempt->search;
    tp_jumper run;
    run.attempt = attempt;
    run.search = search;
    run.target = attempt->targets.points[0];
    run.lone = attempt->targets.count == 1;
    run.scale = search->model.lowest_cost;
    run.next_review = tp_min(tp_min(attempt->first_step + FREE_STEPS, attempt->last_jump_step),
                             tp_min(attempt->next_probe, search->options->max_steps + 1));
    run.distant = (tp_heap){.scratch = search->scratch};
    run.paused_count = 0;
    run.reports = search->options->trace || search->options->partial;
    if (!tp_ground_begin(&run.ground, &search->model, attempt->targets)) {
        return TP_OUT_OF_STEPS;
    }
    uint64_t f = (uint64_t)tp_jump_estimate(&run, search->options->from, false);
    bool ready = tp_cells_begin(&run.cells, search->scratch, search->model.map) &&
                 tp_buckets_begin(&run.queue, search->scratch, f / 2);
    tp_outcome outcome = ready ? search_from_start(&run, attempt->targets) : TP_OUT_OF_STEPS;
    tp_cells_end(&run.cells);
    return outcome;
}
