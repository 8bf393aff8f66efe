/* The jump index that one search sees: the map's own where that is true for the query, and
 * otherwise lanes derived from the model when a scan first enters the chunk. */
#ifndef TP_SEARCH_JUMP_GROUND_H
#define TP_SEARCH_JUMP_GROUND_H

#include "lib/movement/model.h"

typedef struct tp_ground_slot {
    uint64_t stamp; /* the ground's once loaded, and one less when only `targets` is set */
    const tp_jump_lanes *lanes;
    const tp_slides *slides; /* NULL when `lanes` is part of a tp_jump_index, which has fans */
    union {
        uint64_t *targets; /* before loading */
        struct {
            int32_t prunes; /* -1 if scans may leave out the chunk's dead ends, else 0 */
            bool plain;     /* `lanes` is the map's own, and every cost is 1 */
        };
    };
} tp_ground_slot;

typedef struct tp_ground {
    const tp_model *model;
    tp_ground_slot *slots;
    uint64_t stamp;
    int32_t target_slot; /* of the first target */
    int32_t chunks;      /* how many of the map's have been loaded */
    uint32_t ticks;      /* work since this was last cleared */
} tp_ground;

/* Scans look out for a lone target themselves, which leaves the map's index true. Several become
 * jump points. False without memory. */
bool tp_ground_begin(tp_ground *ground, const tp_model *model, tp_points targets);

void tp_ground_load(tp_ground *ground, tp_ground_slot *slot, tp_point at);

TP_INLINE const tp_ground_slot *tp_ground_at(tp_ground *ground, tp_point at) {
    tp_ground_slot *slot = &ground->slots[tp_slot_index(at.x, at.y)];
    if (TP_RARELY(slot->stamp != ground->stamp)) {
        tp_ground_load(ground, slot, at);
    }
    return slot;
}

static inline uint64_t tp_pruned(const tp_ground_slot *slot, uint64_t dead_ends) {
    return dead_ends & (uint64_t)(int64_t)slot->prunes;
}

/* For lanes that are not derived. */
static inline const tp_jump_index *tp_index_of(const tp_jump_lanes *lanes) {
    return (const tp_jump_index *)((const char *)lanes - offsetof(tp_jump_index, lanes));
}

#endif
