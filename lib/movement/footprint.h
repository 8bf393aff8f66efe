/* The tiles that a unit covers, which may lie in up to four chunks. */
#ifndef TP_MOVEMENT_FOOTPRINT_H
#define TP_MOVEMENT_FOOTPRINT_H

#include "lib/movement/model.h"

_Static_assert(TP_LIMIT_UNIT_SIZE <= TP_CHUNK, "a footprint spans at most two chunks each way");

typedef struct tp_footprint_part {
    tp_model_slot *slot;
    int32_t left, top, right, bottom; /* the last two included */
} tp_footprint_part;

/* Splits the tiles of the map that the unit covers by chunk, and returns the number of parts. */
int tp_split_footprint(const tp_model *model, tp_point at, tp_footprint_part parts[4]);

static inline uint64_t tp_part_columns(tp_footprint_part part) {
    return tp_bits_from(part.left) & tp_bits_through(part.right);
}

/* Whether any of the part's tiles is set in a plane of its chunk. */
bool tp_part_meets(tp_footprint_part part, const uint64_t plane[TP_CHUNK]);

#endif
