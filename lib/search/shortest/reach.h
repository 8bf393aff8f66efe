/* Where a partial path should end: the reachable positions nearest a goal. */
#ifndef TP_SEARCH_SHORTEST_REACH_H
#define TP_SEARCH_SHORTEST_REACH_H

#include "lib/map/regions.h"
#include "lib/search/search.h"

/* Positions that include all those the start can reach. */
typedef struct tp_reach {
    bool flooded;       /* they are exactly the terrain's marks; otherwise they are `region` */
    tp_region region;   /* of the start's tile */
    tp_point low, high; /* a box round them */
} tp_reach;

/* These return false when the budget, the work limit or memory runs out. */
bool tp_reach_flood(tp_search *search, tp_reach *reach);

/* Lists the positions in order of index, in TP_BUFFER_CANDIDATES. */
bool tp_reach_nearest(tp_search *search, const tp_reach *reach, tp_points *nearest);

#endif
