/* What the map's connectivity index says about a query's routes. */
#ifndef TP_MOVEMENT_JOINED_H
#define TP_MOVEMENT_JOINED_H

#include "lib/map/zones.h"
#include "lib/movement/model.h"

/* The regions that a position touches: its own or, for a wall that the query has opened, those
 * beside it. */
typedef struct tp_touched {
    int32_t count;
    tp_region regions[TP_FIRST_DIAGONAL];
} tp_touched;

/* Where a unit may be able to go from its start. */
typedef struct tp_joined {
    tp_point start;
    tp_touched touched;
    bool anywhere;     /* the index cannot tell */
    bool uses_portals; /* it may be able to take one */
    /* If so, and the index can tell: the zones that it may reach, its own first. */
    const uint16_t *zones;
    uint32_t zone_count;
    const uint16_t *ranks; /* by zone: its place in `zones`, or TP_NO_ZONE */
} tp_joined;

/* The start is open. False without memory. */
bool tp_joined_begin(tp_joined *joined, const tp_model *model, tp_point start);

/* False only if there is no route to an open position, other than through a third one that the
 * query has opened. */
bool tp_may_reach(const tp_joined *joined, const tp_model *model, tp_point goal);

/* The place in `zones` of an open position's zone, or TP_NO_ZONE. */
uint16_t tp_joined_rank(const tp_joined *joined, const tp_model *model, tp_point at);

/* The index joins tiles by orthogonal moves. These say whether that finds every route that the unit
 * has, and also no other. */
static inline bool tp_model_regions_hold(const tp_model *model) {
    return model->diagonal != TP_DIAGONAL_ALWAYS && !model->opened_solid;
}

static inline bool tp_model_regions_are_exact(const tp_model *model) {
    return tp_model_regions_hold(model) && !model->blocked &&
           model->unit_size == model->region_size;
}

#endif
