#include "lib/map/shape.h"

#include "lib/base/bits.h"
#include "lib/base/check.h"
#include "lib/map/world.h"

bool tp_valid_shape(const tp_edit *edit) {
    int32_t limit = tp_coordinate_limit(edit->space);
    switch (edit->shape) {
    case TP_SHAPE_CIRCLE:
        return tp_point_within(edit->center, limit) && tp_within(edit->radius, 0, limit);
    case TP_SHAPE_RECT:
        return tp_point_within((tp_point){edit->rect.x, edit->rect.y}, limit) &&
               tp_within(edit->rect.width, 0, limit) && tp_within(edit->rect.height, 0, limit);
    case TP_SHAPE_TILES:
        return tp_points_within(edit->tiles, edit->tile_count, limit);
    }
    return false;
}

/* Where tile centres lie on one axis, in the edit's space. */
typedef struct ruler {
    int64_t first_centre, spacing;
    int32_t tiles;
} ruler;

static ruler ruler_for(const tp_map_facts *facts, tp_space space, bool vertical) {
    int32_t tiles = vertical ? facts->height : facts->width;
    if (space == TP_SPACE_TILES) {
        return (ruler){0, 1, tiles};
    }
    int64_t origin = vertical ? facts->origin.y : facts->origin.x;
    return (ruler){origin + facts->tile_size / 2, facts->tile_size, tiles};
}

/* The tiles of the map whose centres are from `low` to `high`, both included. */
static tp_span centres_between(ruler axis, int64_t low, int64_t high) {
    int64_t first = low - axis.first_centre;
    int64_t last = high - axis.first_centre;
    if (axis.spacing > 1) {
        first = -tp_floor_div(-first, axis.spacing);
        last = tp_floor_div(last, axis.spacing);
    }
    first = first < 0 ? 0 : first;
    last = last < axis.tiles ? last : axis.tiles - 1;
    return first <= last ? (tp_span){(int32_t)first, (int32_t)last} : (tp_span){0, -1};
}

static tp_span around(ruler axis, int64_t centre, int64_t reach) {
    return centres_between(axis, centre - reach, centre + reach);
}

tp_shape_bounds tp_shape_measure(const tp_map_facts *facts, const tp_edit *edit) {
    ruler across = ruler_for(facts, edit->space, false);
    ruler down = ruler_for(facts, edit->space, true);
    if (edit->shape == TP_SHAPE_CIRCLE) {
        return (tp_shape_bounds){around(across, edit->center.x, edit->radius),
                                 around(down, edit->center.y, edit->radius)};
    }
    tp_rect rect = edit->rect;
    return (tp_shape_bounds){centres_between(across, rect.x, (int64_t)rect.x + rect.width - 1),
                             centres_between(down, rect.y, (int64_t)rect.y + rect.height - 1)};
}

tp_span tp_circle_row(const tp_map_facts *facts, const tp_edit *edit, int32_t y) {
    ruler down = ruler_for(facts, edit->space, true);
    int64_t dy = down.first_centre + y * down.spacing - edit->center.y;
    uint32_t reach = tp_square_root((uint64_t)((int64_t)edit->radius * edit->radius - dy * dy));
    return around(ruler_for(facts, edit->space, false), edit->center.x, reach);
}
