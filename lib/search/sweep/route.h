/* Reads routes out of a sweep whose one seed is the start. The sweep need not have finished. */
#ifndef TP_SEARCH_SWEEP_ROUTE_H
#define TP_SEARCH_SWEEP_ROUTE_H

#include "lib/search/search.h"
#include "lib/search/sweep/sweep.h"

/* Gives the result the route to a position that has been reached. */
void tp_sweep_give_route(tp_sweep *sweep, tp_search *search, tp_point end);

/* Offers the reached positions as the end of a partial path. True if one is the best so far. */
bool tp_sweep_find_closest(tp_sweep *sweep, tp_search *search);

#endif
