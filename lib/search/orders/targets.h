/* The targets of a query with `within`. Small ranges are listed, so that the query can go on as if
 * they were its goals. Large ones, and those of `flee`, are tested as a sweep comes to them. */
#ifndef TP_SEARCH_ORDERS_TARGETS_H
#define TP_SEARCH_ORDERS_TARGETS_H

#include "lib/search/search.h"
#include "lib/search/sweep/sweep.h"

/* The first listed goal that a position is in range of, or -1. */
int32_t tp_first_goal_in_range(const tp_search *search, tp_point at);

bool tp_targets_can_be_listed(const tp_search *search);

/* Lists, in order of index and in TP_BUFFER_CANDIDATES, the targets that can be the first on a
 * route from outside them. All the targets are then in TP_MARK_WANTED. False when the budget, the
 * work limit or memory runs out, here and below. */
bool tp_list_targets(tp_search *search, tp_point **targets, uint32_t *count);

/* Gives a block that has been visited its `targets`, for all of its positions with a g up to
 * `highest_g`. */
bool tp_test_targets(tp_search *search, tp_block *block, int32_t highest_g);

#endif
