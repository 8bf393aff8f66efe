/* The portals that a query's unit can take. */
#ifndef TP_MOVEMENT_PORTALS_H
#define TP_MOVEMENT_PORTALS_H

#include "lib/map/portals.h"
#include "lib/movement/model.h"

enum { TP_DEAREST_HOP = TP_ORTHOGONAL_COST * 2 * TP_LIMIT_COST };

/* A portal, seen from one of its ends. */
typedef struct tp_hop {
    tp_point near, far;
    uint32_t number;
    int32_t cost; /* of taking it */
} tp_hop;

static inline int32_t tp_portal_cost(const tp_model *model, const tp_portal *portal) {
    return TP_ORTHOGONAL_COST * (portal->cost + tp_model_cost(model, portal->to));
}

/* The portals that have that end at a position of the map, for tp_next_hop(). */
static inline tp_portal_range tp_model_portals(const tp_model *model, tp_end near, tp_point at) {
    if (TP_RARELY(tp_chunk_has_portals(model->map->portals, near, at))) {
        return tp_portals_between(model->map->portals, near, tp_place(at), tp_place(at));
    }
    return (tp_portal_range){NULL, NULL};
}

/* Takes the next of the range whose far end is open. False if there is none. */
static inline bool tp_next_hop(const tp_model *model, tp_portal_range *range, tp_hop *hop) {
    enum { HOP_WORK = 30 };
    while (TP_RARELY(range->next != range->end)) {
        uint64_t entry = *range->next++;
        tp_scratch_spend(model->scratch, HOP_WORK);
        if (tp_model_open(model, tp_far_end(entry))) {
            uint32_t number = tp_portal_number(entry);
            *hop = (tp_hop){tp_near_end(entry), tp_far_end(entry), number,
                            tp_portal_cost(model, &model->map->portals->items[number])};
            return true;
        }
    }
    return false;
}

#endif
