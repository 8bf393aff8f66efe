/* The jump search's loop: which scans leave each node, and the route back from the target. */
#include "lib/base/tuned.h"
#include "lib/search/shortest/scans.h"

enum { PRUNING_TICKS = 10 };

static void sweep_any(tp_jumper *run, const tp_scan *scan, int32_t a, uint32_t skipped) {
    tp_sweep(run, scan, a, skipped, false);
}

TP_INLINE void sweep_heading(tp_jumper *run, tp_point at, uint64_t g, int32_t back, int32_t heading,
                             int32_t a, uint32_t skipped) {
    tp_scan scan = tp_scan_from(at, g, back, heading, 1);
    tp_sweep(run, &scan, a, skipped, true);
}

/* Each heading is compiled apart, so that mirroring costs nothing. */
TP_INLINE void sweep_plain(tp_jumper *run, tp_point at, uint64_t g, int32_t back, int32_t heading,
                           int32_t a, uint32_t skipped) {
    if (heading == 0) {
        sweep_heading(run, at, g, back, 0, a, skipped);
    } else if (heading == 1) {
        sweep_heading(run, at, g, back, 1, a, skipped);
    } else if (heading == 2) {
        sweep_heading(run, at, g, back, 2, a, skipped);
    } else {
        sweep_heading(run, at, g, back, 3, a, skipped);
    }
}

static void sweep_plain_rarely(tp_jumper *run, tp_point at, uint64_t g, int32_t back,
                               int32_t heading, int32_t a, uint32_t skipped) {
    sweep_plain(run, at, g, back, heading, a, skipped);
}

/* On even ground with strict diagonals, a node reached by a ray has a wall ending on one side or
 * both. The sweep round that wall's end takes in the ray ahead and the ray to that side. */
TP_INLINE void expand_corner(tp_jumper *run, tp_point at, uint64_t g, int32_t back, uint32_t around,
                             bool plain) {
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
        sweep_plain(run, at, g, back, sides[second].heading, 0, 0);
        if (first & second) {
            sweep_plain_rarely(run, at, g, back, sides[0].heading, 0, 1U << sides[0].axis);
        }
        return;
    }
    int32_t cost = tp_terrain_cost(&run->search->terrain, at);
    tp_scan scan = tp_scan_from(at, g, back, sides[second].heading, cost);
    sweep_any(run, &scan, 0, 0);
    if (first & second) {
        scan = tp_scan_from(at, g, back, sides[0].heading, cost);
        sweep_any(run, &scan, 0, 1U << sides[0].axis);
    }
}

static void expand_even_start(tp_jumper *run, tp_point at, bool plain) {
    for (int32_t heading = 0; heading < 4; heading++) {
        uint32_t skipped = heading == 0 || heading == 3 ? 1 : 2;
        if (plain) {
            sweep_plain_rarely(run, at, 0, 0, heading, 0, skipped);
        } else {
            tp_scan scan =
                tp_scan_from(at, 0, 0, heading, tp_terrain_cost(&run->search->terrain, at));
            sweep_any(run, &scan, 0, skipped);
        }
    }
}

/* Without diagonals, the path that is first in move order goes up before across, and across before
 * down. So a lead upwards has rays to both sides, and a lead across has rays down. */
static void sweep_orthogonal(tp_jumper *run, tp_scan scan, int32_t move) {
    scan.lead[0] = move != TP_UP;
    scan.lead[1] = move == TP_UP;
    sweep_any(run, &scan, 1, 0);
}

static void expand_moves(tp_jumper *run, tp_point at, uint64_t g, int32_t back, uint32_t moves) {
    const tp_terrain *terrain = &run->search->terrain;
    for (; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point step = tp_moves[move];
        int32_t heading = (step.x < 0) | (step.y < 0) << 1;
        int32_t cost = tp_terrain_cost(terrain, tp_offset(at, step));
        tp_scan scan = tp_scan_from(at, g, back, heading, cost);
        if (move >= TP_FIRST_DIAGONAL) {
            sweep_any(run, &scan, 1, 0);
            continue;
        }
        tp_cast_ray(run, &scan, step.y != 0);
        if (terrain->diagonal == TP_DIAGONAL_NEVER && move != TP_DOWN) {
            sweep_orthogonal(run, scan, move);
        }
        if (terrain->diagonal == TP_DIAGONAL_NEVER && move == TP_UP) {
            sweep_orthogonal(run, tp_scan_from(at, g, back, heading | 1, cost), move);
        }
    }
}

TP_INLINE void expand(tp_jumper *run, tp_point at, uint64_t g, int32_t back, bool plain) {
    const tp_terrain *terrain = &run->search->terrain;
    const tp_jump_ground *ground = &tp_ground_at(&run->ground, at)->lanes->ground;
    uint32_t around = tp_window_around(&ground->window, at.x, at.y);
    bool even = plain || (terrain->diagonal == TP_DIAGONAL_STRICT &&
                          !tp_has_bit(ground->marked[at.y & 63], at.x));
    if (TP_RARELY(g == 0)) {
        if (even) {
            expand_even_start(run, at, plain);
        } else {
            expand_moves(run, at, 0, 0, tp_allowed_moves(around, terrain->diagonal));
        }
    } else if (even) {
        expand_corner(run, at, g, back, around, plain);
    } else {
        run->ground.ticks += PRUNING_TICKS;
        expand_moves(run, at, g, back, tp_jump_successors(terrain, at, around, back));
    }
}

static void resume(tp_jumper *run, uint64_t item, bool plain) {
    const tp_paused *all = run->search->scratch->buffers[TP_BUFFER_PAUSED].data;
    tp_paused paused = all[item];
    const tp_scan *scan = &paused.scan;
    tp_point at = tp_place_point(scan->parent);
    if (run->search->options->trace) {
        tp_trace_take(run->search, at, (int64_t)scan->g, tp_jump_estimate(run, at, false));
    }
    if (paused.lanes) {
        tp_resume_beam(run, &paused);
    } else if (plain) {
        sweep_plain_rarely(run, at, scan->g, (int32_t)(scan->parent >> TP_PLACE_BITS),
                           scan->heading, paused.along, 0);
    } else {
        sweep_any(run, scan, paused.along, 0);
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

static uint32_t take_goal_ticks(tp_jumper *run) {
    return (tp_goals_take_work(&run->guide) + tp_goals_take_work(&run->search->nearness)) /
           TP_GOALS_PER_TICK;
}

/* Goes on until every node as cheap as the target is done, for any of them may win a tie. */
TP_INLINE tp_status take_steps(tp_jumper *run, uint64_t *target_g, bool plain) {
    tp_search *search = run->search;
    uint64_t item;
    while (take(run, *target_g, &item)) {
        tp_point at = tp_cell_point(item);
        bool is_node = item >= TP_NO_VALUE;
        if (is_node && run->cells.cells[tp_cells_find(&run->cells, at)] != item) {
            continue;
        }
        uint32_t ticks = run->ground.ticks + (plain ? 0 : take_goal_ticks(run));
        run->ground.ticks = 0;
        if (!tp_shortest_charge(search, 1, ticks)) {
            return TP_STATUS_EXHAUSTED;
        }
        if (!is_node) {
            resume(run, item, plain);
            continue;
        }
        uint64_t g = item % TP_NO_VALUE >> TP_JUMP_G_SHIFT;
        if (!plain && search->options->trace) {
            tp_trace_take(search, at, (int64_t)g, (int64_t)(tp_jump_f(run) - g));
        }
        if (TP_RARELY(g == tp_jump_f(run))) {
            *target_g = g;
        } else {
            expand(run, at, g, (int32_t)(item & TP_JUMP_BACK_MASK), plain);
        }
    }
    if (!tp_shortest_charge(search, 0, run->ground.ticks + take_goal_ticks(run))) {
        return TP_STATUS_EXHAUSTED;
    }
    return *target_g == UINT64_MAX ? TP_STATUS_UNREACHABLE : TP_STATUS_FOUND;
}

TP_TUNED static tp_status take_plain_steps_tuned(tp_jumper *run, uint64_t *target_g) {
    return take_steps(run, target_g, true);
}

static tp_status take_plain_steps(tp_jumper *run, uint64_t *target_g) {
    return TP_RUN_TUNED ? take_plain_steps_tuned(run, target_g) : take_steps(run, target_g, true);
}

static void give_route(const tp_jumper *run, tp_point at) {
    tp_search *search = run->search;
    tp_route_begin(search, at);
    while (!tp_same_point(at, search->options->from)) {
        uint32_t slot = tp_cells_find(&run->cells, at);
        uint32_t parent = run->cells.parents[slot];
        int32_t back = (int32_t)(run->cells.cells[slot] & TP_JUMP_BACK_MASK);
        int32_t cost = tp_terrain_cost(&search->terrain, at);
        tp_arrival way = tp_arrival_at(at, back, parent, search->terrain.diagonal);
        tp_route_step_back(search, tp_moves[back], way.b, tp_move_cost(back) * cost);
        tp_route_step_back(search, tp_moves[way.lead_back], way.a,
                           tp_move_cost(way.lead_back) * cost);
        at = tp_place_point(parent);
    }
    tp_route_finish(search);
}

static tp_status search_from_start(tp_jumper *run, tp_points targets) {
    tp_search *search = run->search;
    bool plain = targets.count == 1 && tp_plain_terrain(&search->terrain) && !run->reports;
    tp_point from = search->options->from;
    tp_cells_store(&run->cells, tp_cells_find(&run->cells, from), tp_cell_tag(from));
    tp_buckets_push(&run->queue, run->queue.rank, tp_cell_tag(from));
    uint64_t target_g = UINT64_MAX;
    tp_closest before = search->closest;
    tp_status status = plain ? take_plain_steps(run, &target_g) : take_steps(run, &target_g, false);
    if (status == TP_STATUS_FOUND) {
        const tp_point *target = targets.points;
        while (tp_cells_value(&run->cells, *target) >> TP_JUMP_G_SHIFT != target_g) {
            target++;
        }
        give_route(run, *target);
    } else if (!tp_same_point(search->closest.at, before.at) || search->closest.g != before.g) {
        give_route(run, search->closest.at);
    }
    return status;
}

tp_status tp_jump_search(tp_search *search, tp_points targets) {
    const tp_terrain *terrain = &search->terrain;
    tp_jumper run;
    run.search = search;
    run.distant = (tp_heap){.scratch = search->scratch};
    run.paused_count = 0;
    run.reports = search->options->trace || search->options->partial;
    tp_heuristic metric =
        terrain->diagonal == TP_DIAGONAL_NEVER ? TP_HEURISTIC_MANHATTAN : TP_HEURISTIC_OCTILE;
    if (!tp_goals_begin(&run.guide, terrain, TP_BUFFER_TARGETS, targets, metric) ||
        !tp_ground_begin(&run.ground, terrain, targets)) {
        return TP_STATUS_EXHAUSTED;
    }
    uint64_t f = (uint64_t)tp_jump_estimate(&run, search->options->from, false);
    bool ready = tp_cells_begin(&run.cells, search->scratch, search->terrain.map) &&
                 tp_buckets_begin(&run.queue, search->scratch, f / 2);
    tp_status status = ready ? search_from_start(&run, targets) : TP_STATUS_EXHAUSTED;
    tp_cells_end(&run.cells);
    return status;
}
