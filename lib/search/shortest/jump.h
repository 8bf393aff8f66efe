/* Jump point search that returns exactly the `shortest` path of rules.md, under every option.
 *
 * Tracing back orthogonals first is going forward diagonals first, so that path turns only at jump
 * points. Each arrival at one is a *lead* of `a` steps, diagonal unless that is forbidden, and then
 * a *ray* of `b` straight steps. Among arrivals of equal cost, a node keeps the one whose steps
 * back come first in move order: see tp_break_tie(). Where costs vary, every rough position is a
 * jump point, and the search there is A* with pruning. */
#ifndef TP_SEARCH_SHORTEST_JUMP_H
#define TP_SEARCH_SHORTEST_JUMP_H

#include "lib/search/search.h"

/* A step is one position taken from the queue, and one more for each TP_TICKS_PER_STEP of work that
 * follows. A tick is about 10 ns. Changing any count of ticks needs a new TP_ENGINE. */
enum { TP_TICKS_PER_STEP = 32, TP_TICK_WORK = 10, TP_STEP_WORK = 80, TP_GOALS_PER_TICK = 3 };

/* False when the budget, the work limit or memory has run out. */
static inline bool tp_shortest_charge(tp_search *search, uint32_t steps, uint32_t ticks) {
    search->result->steps += (int32_t)(steps + ticks / TP_TICKS_PER_STEP);
    return tp_scratch_proceed(search->scratch,
                              (uint64_t)steps * TP_STEP_WORK + (uint64_t)ticks * TP_TICK_WORK) &&
           search->result->steps <= search->options->max_steps;
}

/* The map's own index is true for the query, and every cost is 1. */
static inline bool tp_plain_terrain(const tp_terrain *terrain) {
    return terrain->diagonal == TP_DIAGONAL_STRICT && !terrain->altered && !terrain->has_costs;
}

/* For plain terrain and an open goal. TP_STATUS_UNREACHABLE means only that a search is needed. */
tp_status tp_try_direct_route(tp_search *search, tp_point goal);

/* Finds the route to the cheapest target, the first listed among equals, and gives it to the
 * result. The targets are open. With `partial`, a search that reaches none gives the route to the
 * closest position, if it came closer than any before. TP_STATUS_EXHAUSTED stands for errors too.
 */
tp_status tp_jump_search(tp_search *search, tp_points targets);

/* The moves by which a cheapest path that is first in move order can leave `at`, having arrived
 * from the neighbour `back`. */
uint32_t tp_jump_successors(const tp_terrain *terrain, tp_point at, uint32_t around, int32_t back);

#endif
