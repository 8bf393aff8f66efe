/* The tiles that an edit's circle or rect covers, row by row. */
#ifndef TP_MAP_SHAPE_H
#define TP_MAP_SHAPE_H

#include <tilepath.h>

/* Empty when `last` is below `first`. */
typedef struct tp_span {
    int32_t first, last;
} tp_span;

/* The shape's bounding box, clipped to the map. */
typedef struct tp_shape_bounds {
    tp_span columns, rows;
} tp_shape_bounds;

bool tp_valid_shape(const tp_edit *edit);

tp_shape_bounds tp_shape_measure(const tp_map_facts *facts, const tp_edit *edit);

/* The tiles of a circle in a row of its bounds, clipped to the map. */
tp_span tp_circle_row(const tp_map_facts *facts, const tp_edit *edit, int32_t y);

#endif
