/* Finds which positions are joined to some seeds, a word at a time and a chunk at a time. It can be
 * paused between chunks. What it has found so far is the set TP_MARK_SEEN. */
#ifndef TP_SEARCH_SHORTEST_FLOODING_H
#define TP_SEARCH_SHORTEST_FLOODING_H

#include "lib/search/search.h"

typedef struct tp_flooding {
    tp_search *search;
    tp_end near_end; /* TP_TO_END to find what leads to the seeds, not where they lead */
    tp_point *waiting, *entered; /* corners of chunks */
    uint32_t waiting_count, entered_count;
} tp_flooding;

/* The seeds are open. A query has one flooding at a time. These two return false when the budget,
 * the work limit or memory runs out. */
bool tp_flooding_begin(tp_flooding *flooding, tp_search *search, tp_points seeds, tp_end near_end);

/* Floods the next chunk, of which there must be one waiting. False without steps or memory. */
bool tp_flooding_advance(tp_flooding *flooding);

/* Empties TP_MARK_SEEN. With `seal`, it first adds those positions to TP_MARK_SEALED. */
void tp_flooding_end(tp_flooding *flooding, bool seal);

#endif
