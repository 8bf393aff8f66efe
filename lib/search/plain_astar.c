/* astar with one goal and the default options. Its heuristic is consistent, so a
 * position once taken is never made cheaper: none need be marked closed, and an item, a copy of its
 * cell, is live for as long as the two are equal. Cells sort by position, as the default tie rule
 * does. */
#include "lib/search/frontier.h"
#include "lib/search/relax.h"
#include "lib/search/search.h"

enum { STEP_WORK = 50, STEPS_AT_ONCE = 32 };

typedef struct plain_astar {
    tp_cells cells;
    tp_point goal;
    tp_frontier open;
} plain_astar;

TP_INLINE bool is_live(const void *context, uint64_t item) {
    const tp_cells *table = context;
    return table->cells[tp_cells_find(table, tp_cell_point(item))] == item;
}

TP_INLINE uint64_t estimate(const plain_astar *run, tp_point at) {
    return (uint32_t)tp_octile(tp_abs(at.x - run->goal.x), tp_abs(at.y - run->goal.y));
}

TP_INLINE void offer(plain_astar *run, tp_point at, uint64_t g, int32_t back) {
    uint32_t slot = tp_cells_find(&run->cells, at);
    if (TP_RARELY(g >= (run->cells.cells[slot] ^ tp_cell_tag(at)) >> TP_G_SHIFT)) {
        return;
    }
    uint64_t cell = tp_cell_tag(at) | tp_open_value(g, back);
    tp_cells_store(&run->cells, slot, cell);
    tp_frontier_push(&run->open, true, g + estimate(run, at), cell);
}

TP_INLINE void expand(plain_astar *run, const tp_model *model, uint64_t cell, bool tuned) {
    tp_point at = tp_cell_point(cell);
    uint64_t highest_equal = cell % TP_NO_VALUE | TP_BACK_MASK;
    tp_exits exits = tp_model_exits(model, at);
    uint32_t moves = exits.moves;
    moves &= tuned ? tp_improvable_tuned(&run->cells, at, highest_equal)
                   : tp_improvable(&run->cells, at, highest_equal);
    for (; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point to = tp_offset(at, tp_moves[move]);
        uint32_t added = (uint32_t)tp_model_move_cost(model, exits, move, to);
        offer(run, to, (highest_equal >> TP_G_SHIFT) + added, tp_reverse_move(move));
    }
}

TP_INLINE tp_status take_steps(plain_astar *run, tp_search *search, bool tuned) {
    uint64_t goal = tp_cell_tag(run->goal) >> TP_VALUE_BITS;
    int32_t *steps = &search->result->steps;
    int32_t checked_until = 0;
    uint64_t cell;
    while (tp_frontier_pop(&run->open, &cell, is_live, &run->cells)) {
        if (TP_RARELY(*steps == checked_until)) {
            checked_until = tp_min(*steps + STEPS_AT_ONCE, search->options->max_steps);
            if (*steps == checked_until ||
                !tp_scratch_proceed(search->scratch, (uint64_t)STEP_WORK * STEPS_AT_ONCE) ||
                !tp_cells_reserve(&run->cells, TP_MOVE_COUNT * STEPS_AT_ONCE) ||
                !tp_frontier_reserve(&run->open, TP_MOVE_COUNT * STEPS_AT_ONCE)) {
                return TP_STATUS_EXHAUSTED;
            }
        }
        ++*steps;
        if (cell >> TP_VALUE_BITS == goal) {
            tp_route_from_cells(search, &run->cells, run->goal);
            return TP_STATUS_FOUND;
        }
        expand(run, &search->model, cell, tuned);
    }
    return TP_STATUS_UNREACHABLE;
}

TP_TUNED static tp_status take_steps_tuned(plain_astar *run, tp_search *search) {
    return take_steps(run, search, true);
}

void tp_search_plain_astar(tp_search *search) {
    tp_point from = search->options->from;
    plain_astar run;
    run.goal = search->goals.points[0];
    if (tp_cells_begin(&run.cells, search->scratch, search->model.map) &&
        tp_frontier_begin(&run.open, search->scratch, estimate(&run, from))) {
        offer(&run, from, 0, 0);
        search->result->status =
            TP_RUN_TUNED ? take_steps_tuned(&run, search) : take_steps(&run, search, false);
    }
    tp_cells_end(&run.cells);
}
