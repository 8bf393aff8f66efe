/* What `within`, `shape` and `in_sight` mean: which positions are in range of a goal. */
#ifndef TP_SEARCH_ORDERS_RANGE_H
#define TP_SEARCH_ORDERS_RANGE_H

#include "lib/map/shape.h"
#include "lib/movement/model.h"

typedef struct tp_order_range {
    const tp_model *model;
    const tp_orders *orders;
    const int16_t *widths; /* by |dy|: the highest |dx| that is in the shape */
} tp_order_range;

/* `orders` has a `within`. False without memory. */
bool tp_range_begin(tp_order_range *range, const tp_model *model, const tp_orders *orders);

/* No position in range is farther than this from its goal, by the model's metric. */
int32_t tp_range_slack(const tp_order_range *range);

/* The rows of the positions that are in the shape round a goal, and their columns in one of those
 * rows. Neither is clipped to the map. */
static inline tp_span tp_range_rows(const tp_order_range *range, tp_point goal) {
    int32_t within = range->orders->within;
    return (tp_span){goal.y - within - range->model->unit_size + 1, goal.y + within};
}

/* On one axis, the tile that a unit covers nearest a goal. */
static inline int32_t tp_nearest_covered(const tp_order_range *range, int32_t at, int32_t goal) {
    return tp_clamp(goal, at, at + range->model->unit_size - 1);
}

static inline tp_span tp_range_columns(const tp_order_range *range, tp_point goal, int32_t y) {
    int32_t width = range->widths[tp_abs(goal.y - tp_nearest_covered(range, y, goal.y))];
    return (tp_span){goal.x - width - range->model->unit_size + 1, goal.x + width};
}

/* With sight, if that is asked for. It counts its work in the scratch's ticks. */
bool tp_in_range(const tp_order_range *range, tp_point at, tp_point goal);

#endif
