/* Jump point search that returns exactly the `shortest` path of rules.md, under every option.
 * docs/shortest.md explains it, and defines its terms. */
#ifndef TP_SEARCH_JUMP_JUMP_H
#define TP_SEARCH_JUMP_JUMP_H

#include "lib/search/shortest/attempt.h"

/* The goal is open. TP_GOING_ON means that a search is needed. */
tp_outcome tp_try_direct_route(tp_search *search, tp_point goal);

/* The moves, allowed or not, by which a cheapest path that is first in move order can leave `at`,
 * having arrived from the neighbour `back`. `even` is its window's. */
uint32_t tp_jump_successors(const tp_model *model, tp_point at, uint32_t around, bool even,
                            int32_t back);

#endif
