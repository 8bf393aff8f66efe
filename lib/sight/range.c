#include "lib/sight/range.h"

static int32_t farthest(tp_span span) {
    return tp_max(-span.first, span.last);
}

static void clip(tp_span *span, int32_t first, int32_t last) {
    span->first = tp_max(span->first, first);
    span->last = tp_min(span->last, last);
}

static void clip_to_cone(tp_view_range *range) {
    bool upright = range->facing == TP_FACING_UP || range->facing == TP_FACING_DOWN;
    tp_span *forward = upright ? &range->rows : &range->columns;
    if (range->facing == TP_FACING_UP || range->facing == TP_FACING_LEFT) {
        clip(forward, INT32_MIN, -1);
    } else {
        clip(forward, 1, INT32_MAX);
    }
    int32_t sideways = farthest(*forward) - 1;
    clip(upright ? &range->columns : &range->rows, -sideways, sideways);
}

/* Walks one octant, in which the edge moves in by at most a tile a row, and mirrors it. */
static void trace_circle(int32_t radius, int16_t *reach) {
    int32_t x = radius;
    int32_t slack = 0; /* radius^2 - x^2 - y^2 */
    for (int32_t y = 0; y <= x; y++) {
        reach[y] = (int16_t)x;
        reach[x] = (int16_t)y;
        slack -= 2 * y + 1;
        int32_t inward = -(slack < 0);
        slack += (2 * x - 1) & inward;
        x += inward;
    }
}

static int16_t least(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

TP_INLINE int32_t tiles_at_depths(const tp_view_range *range, int32_t first, int32_t last) {
    int32_t tiles = 0;
    if (range->facing == TP_FACING_NONE) {
        /* In 16 bits, the plainest vector units take eight rows at once. */
        int16_t leftwards = (int16_t)-range->columns.first;
        int16_t rightwards = (int16_t)range->columns.last;
        for (int32_t depth = first; depth <= last; depth++) {
            int16_t reach = range->reach[depth];
            int16_t length = (int16_t)(least(reach, leftwards) + least(reach, rightwards) + 1);
            tiles += length > 0 ? length : 0;
        }
        return tiles;
    }
    for (int32_t depth = first; depth <= last; depth++) {
        tp_span span = tp_view_range_row(range, depth);
        tiles += tp_max(0, span.last - span.first + 1);
    }
    return tiles;
}

void tp_view_range_measure(const tp_map *map, const tp_observer *observer, tp_view_range *range) {
    tp_point from = observer->from;
    range->from = from;
    range->facing = observer->facing;
    range->columns = (tp_span){-from.x, map->facts.width - 1 - from.x};
    range->rows = (tp_span){-from.y, map->facts.height - 1 - from.y};
    range->size = 0;
    int32_t covers_map = farthest(range->columns) + farthest(range->rows);
    int32_t radius = tp_min(observer->radius, covers_map);
    range->radius = radius;
    clip(&range->columns, -radius, radius);
    clip(&range->rows, -radius, radius);
    if (observer->shape == TP_RANGE_CONE) {
        clip_to_cone(range);
    }
    if (range->columns.first > range->columns.last || range->rows.first > range->rows.last) {
        return;
    }
    if (observer->shape == TP_RANGE_CIRCLE) {
        trace_circle(radius, range->reach);
    } else {
        int32_t narrowing = observer->shape == TP_RANGE_DIAMOND;
        for (int32_t depth = 0; depth <= farthest(range->rows); depth++) {
            range->reach[depth] = (int16_t)(radius - narrowing * depth);
        }
    }
    range->size = tiles_at_depths(range, tp_max(1, -range->rows.last), -range->rows.first) +
                  tiles_at_depths(range, tp_max(0, range->rows.first), range->rows.last);
}
