/* The heuristic of a sweep: a lower bound on the cost from a position to a target.
 *
 * Without portals it is the distance to the nearest goal. With them it depends on the position's
 * zone. Each way out of a zone is an *anchor*, which has a bound of its own, and the heuristic is
 * the lowest of the distance to an anchor plus that bound. The goals count only in zones that have
 * a target, so a goal that is near but on another floor draws the search nowhere. */
#ifndef TP_SEARCH_GUIDE_H
#define TP_SEARCH_GUIDE_H

#include "lib/movement/joined.h"
#include "lib/search/goals.h"

/* Distances are scaled by the model's lowest cost, but by no more than this. */
enum { TP_HIGHEST_SCALE = 31 };

/* Higher bounds are cut down to the first. The second says that no target can be reached. */
enum { TP_HIGHEST_BOUND = 1 << 28, TP_NO_WAY = 1 << 29 };

typedef struct tp_guide {
    const tp_model *model;
    tp_goals *goals; /* NULL for a heuristic of 0 */
    int32_t slack;   /* a target may be this far from its goal */
    int32_t scale;
    const tp_joined *joined; /* NULL unless portals count */
    struct tp_zone_bounds *zones;
    struct tp_anchor *anchors;
} tp_guide;

tp_guide tp_guide_to(const tp_model *model, tp_goals *goals, int32_t slack);

/* Lets portals count. Without `targets`, every zone may hold one. False without memory. */
bool tp_guide_add_portals(tp_guide *guide, const tp_joined *joined, tp_points targets);

/* These take an open position that the start may reach. The second bounds only the routes that
 * take a portal. */
int32_t tp_guide_at(const tp_guide *guide, tp_point at);
int32_t tp_guide_by_portals(const tp_guide *guide, tp_point at);

/* The same as tp_guide_at() for a trace, which must add nothing to the steps. */
int32_t tp_guide_peek(const tp_guide *guide, tp_point at);

/* The heuristic at both ends of a line of `count` positions, as it is in the zones of those that
 * have a bit in `reached`. Between the ends it changes by at most 10 × `scale` a position. */
void tp_guide_ends(const tp_guide *guide, tp_point first, tp_point step, int32_t count,
                   uint32_t reached, int32_t ends[2]);

/* Whether it is just the distance to one position. */
static inline bool tp_guide_is_plain(const tp_guide *guide) {
    return guide->goals && guide->goals->count == 1 && !guide->slack && !guide->joined;
}

#endif
