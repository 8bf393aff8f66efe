/* Most short trips in a game meet nothing. If the route that goes diagonally and then straight is
 * clear, it costs the least that any can, and each of its moves back is the first that does. */
#include "lib/search/jump/scans.h"

/* No scan gets through a chunk that is not plain. */
static const tp_jump_index *index_at(const tp_model *model, tp_point at) {
    const tp_node *leaf = tp_model_indexed_leaf(model, at);
    return leaf && leaf->even ? leaf->jumps : &tp_closed_index;
}

/* The bits from a mirrored coordinate to the end of its chunk, or to `last` if that comes first. */
static uint64_t stretch(int32_t first, int32_t last) {
    return tp_bits_from(first) & tp_bits_through(tp_min(first | 63, last));
}

static bool diagonal_is_clear(const tp_model *model, const tp_scan *scan, int32_t length,
                              uint32_t *ticks) {
    for (int32_t a = 1; a <= length; *ticks += TP_PIECE_TICKS) {
        int32_t x = scan->origin[0] + a;
        int32_t y = scan->origin[1] + a;
        int32_t count = tp_min(TP_CHUNK - tp_max(x & 63, y & 63), length - a + 1);
        const tp_jump_index *index = index_at(model, tp_scan_point(scan, 0, x, y));
        if (stretch(y, y + count - 1) & ~index->fans[scan->heading][(x - y) & 63].slides) {
            return false;
        }
        a += count;
    }
    return true;
}

static bool ray_is_clear(const tp_model *model, const tp_scan *scan, int32_t axis, int32_t a,
                         int32_t b, uint32_t *ticks) {
    int32_t lane = scan->origin[1 - axis] + a;
    int32_t last = scan->origin[axis] + a + b;
    for (int32_t along = last - b + 1; along <= last; along = (along | 63) + 1) {
        const tp_jump_index *index = index_at(model, tp_scan_point(scan, axis, along, lane));
        const tp_lane *own = tp_scan_lane(scan, &index->lanes, axis, lane);
        *ticks += TP_PIECE_TICKS;
        if (index == &tp_closed_index || stretch(along, last) & own->stops & ~own->jumps) {
            return false;
        }
    }
    return true;
}

tp_outcome tp_try_direct_route(tp_search *search, tp_point goal) {
    const tp_model *model = &search->model;
    if (model->diagonal != TP_DIAGONAL_STRICT || model->size > 1 ||
        tp_octile(tp_abs(goal.x - search->options->from.x),
                  tp_abs(goal.y - search->options->from.y)) > search->orders->max_cost) {
        return TP_GOING_ON;
    }
    tp_point from = search->options->from;
    int32_t dx = tp_abs(goal.x - from.x);
    int32_t dy = tp_abs(goal.y - from.y);
    int32_t a = tp_min(dx, dy);
    int32_t b = tp_abs(dx - dy);
    int32_t axis = dy > dx;
    tp_scan scan = tp_scan_from(from, 0, 0, (goal.x < from.x) | (goal.y < from.y) << 1, 1);
    uint32_t ticks = 0;
    if (!diagonal_is_clear(model, &scan, a, &ticks) ||
        !ray_is_clear(model, &scan, axis, a, b, &ticks)) {
        return tp_charge(search, 0, ticks) ? TP_GOING_ON : TP_OUT_OF_STEPS;
    }
    /* As in a search, the start and the goal are a step each. */
    int32_t cost = tp_octile(dx, dy);
    if (!tp_charge(search, cost ? 2 : 1, ticks)) {
        return TP_OUT_OF_STEPS;
    }
    if (search->options->trace) {
        if (cost) {
            tp_trace_take(search, from, 0, cost);
            tp_trace_open(search, goal, cost, 0);
        }
        tp_trace_take(search, goal, cost, 0);
    }
    tp_route_begin(search, goal);
    tp_route_step_back(search, tp_moves[tp_ray_back(scan.heading, axis)], b, TP_ORTHOGONAL_COST);
    tp_route_step_back(search, tp_moves[TP_FIRST_DIAGONAL + scan.heading], a, TP_DIAGONAL_COST);
    tp_route_finish(search);
    return TP_REACHED;
}
