/* What the map's connectivity index says about a query's routes. */
#ifndef TP_MOVEMENT_JOINED_H
#define TP_MOVEMENT_JOINED_H

#include "lib/map/regions.h"
#include "lib/movement/model.h"

/* The regions that a position touches: its tile's or, for a wall that the query has opened, those
 * beside it. */
typedef struct tp_touched {
    tp_point at;
    int32_t count;
    tp_region regions[TP_FIRST_DIAGONAL];
} tp_touched;

/* The position is open. */
tp_touched tp_model_touched(const tp_model *model, tp_point at);

/* False only if there is no route between the two, other than through a third position that the
 * query has opened. */
bool tp_model_may_join(const tp_model *model, const tp_touched *start, tp_point goal);

/* The index joins tiles by orthogonal moves. These say whether that finds every route that the unit
 * has, and also no other. */
static inline bool tp_model_regions_hold(const tp_model *model) {
    return model->diagonal != TP_DIAGONAL_ALWAYS && !model->opened_solid;
}

static inline bool tp_model_regions_are_exact(const tp_model *model) {
    return tp_model_regions_hold(model) && !model->altered;
}

#endif
