/* The tiles of the map that are in an observer's range. Offsets are from the observer. */
#ifndef TP_SIGHT_RANGE_H
#define TP_SIGHT_RANGE_H

#include "lib/map/shape.h"
#include "lib/sight/sight.h"

typedef struct tp_view_range {
    tp_point from;
    tp_facing facing;
    int32_t radius;        /* no more than it takes to cover the map */
    tp_span columns, rows; /* the bounding box, clipped to the map */
    int32_t size;          /* in tiles */
    /* By |dy|: no line to a tile in range meets that row at a larger |dx|. */
    int16_t reach[TP_LIMIT_RADIUS + 1];
} tp_view_range;

/* When `size` comes out as 0, `reach` is not to be read. */
void tp_view_range_measure(const tp_map *map, const tp_observer *observer, tp_view_range *range);

/* The tiles in range in one of `rows`, at |dy| = `depth`. */
static inline tp_span tp_view_range_row(const tp_view_range *range, int32_t depth) {
    tp_span span = range->columns;
    if (range->facing == TP_FACING_LEFT) {
        return (tp_span){span.first, tp_min(span.last, -depth - 1)};
    }
    if (range->facing == TP_FACING_RIGHT) {
        return (tp_span){tp_max(span.first, depth + 1), span.last};
    }
    int32_t reach = range->facing == TP_FACING_NONE ? range->reach[depth] : depth - 1;
    return (tp_span){tp_max(span.first, -reach), tp_min(span.last, reach)};
}

#endif
