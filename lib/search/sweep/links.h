/* A position's link is its first move, in move order, towards a seed on a cheapest route. */
#ifndef TP_SEARCH_SWEEP_LINKS_H
#define TP_SEARCH_SWEEP_LINKS_H

#include "lib/search/sweep/sweep.h"

enum { TP_NO_LINK = TP_MOVE_COUNT };

/* Gives each visited block its `links`, which are right wherever the block is a position's home and
 * its g is exact. False without memory. */
bool tp_sweep_find_links(tp_sweep *sweep);

#endif
