/* Where a partial path should end: the reachable positions nearest a goal. */
#ifndef TP_SEARCH_SHORTEST_NEAREST_H
#define TP_SEARCH_SHORTEST_NEAREST_H

#include "lib/map/regions.h"
#include "lib/search/search.h"

enum { TP_MOST_REACHED_REGIONS = 16 };

/* Open positions that include all those the start can reach. TP_MARK_SEALED is always left out. */
typedef struct tp_reach {
    enum {
        TP_REACH_ANYWHERE,
        TP_REACH_REGIONS,
        TP_REACH_FLOODED
    } kind; /* the last: TP_MARK_SEEN */
    tp_region regions[TP_MOST_REACHED_REGIONS];
    uint32_t region_count;
    tp_point low, high; /* a box round them */
} tp_reach;

/* Lists the nearest of them in order of index, in TP_BUFFER_CANDIDATES. False when the budget, the
 * work limit or memory runs out. */
bool tp_find_nearest(tp_search *search, const tp_reach *reach, tp_points *nearest);

#endif
