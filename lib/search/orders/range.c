#include "lib/search/orders/range.h"

#include "lib/sight/sight.h"

enum { LINE_TICKS = 2, TILES_PER_TICK = 3 };

bool tp_range_begin(tp_order_range *range, const tp_model *model, const tp_orders *orders) {
    int32_t radius = orders->within;
    int16_t *widths =
        tp_scratch_buffer(model->scratch, TP_BUFFER_RANGE, ((size_t)radius + 1) * sizeof *widths);
    for (int32_t dy = 0, dx = radius; widths && dy <= radius; dy++) {
        while (orders->shape == TP_RANGE_CIRCLE && dx * dx + dy * dy > radius * radius) {
            dx--;
        }
        widths[dy] = (int16_t)(orders->shape == TP_RANGE_DIAMOND ? radius - dy : dx);
    }
    *range = (tp_order_range){model, orders, widths};
    return widths != NULL;
}

int32_t tp_range_slack(const tp_order_range *range) {
    bool octile = tp_model_metric(range->model) == TP_HEURISTIC_OCTILE;
    int32_t beyond = range->model->unit_size - 1;
    int32_t slack = 0;
    for (int32_t dy = 0; dy <= range->orders->within; dy++) {
        int32_t dx = range->widths[dy] + beyond;
        slack = tp_max(slack, octile ? tp_octile(dx, dy + beyond) : tp_manhattan(dx, dy + beyond));
    }
    return slack;
}

bool tp_in_range(const tp_order_range *range, tp_point at, tp_point goal) {
    const tp_orders *orders = range->orders;
    tp_point tile = {tp_nearest_covered(range, at.x, goal.x),
                     tp_nearest_covered(range, at.y, goal.y)};
    int32_t dy = tp_abs(goal.y - tile.y);
    if (dy > orders->within || tp_abs(goal.x - tile.x) > range->widths[dy]) {
        return false;
    }
    if (!orders->in_sight) {
        return true;
    }
    tp_point end = goal;
    bool visible = tp_line_is_clear(range->model->base, orders->sight_mode, tile, &end);
    int32_t walked = tp_abs(end.x - tile.x) + tp_abs(end.y - tile.y);
    tp_scratch_count_ticks(range->model->scratch, (uint32_t)(LINE_TICKS + walked / TILES_PER_TICK));
    return visible;
}
