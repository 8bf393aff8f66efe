/* The part of the map that one observer looks at, as bit rows. */
#ifndef TP_SIGHT_VIEW_H
#define TP_SIGHT_VIEW_H

#include "lib/sight/range.h"

/* In each plane, word `w` of a row is at `w * area.height + row`. */
typedef struct tp_view {
    tp_rect area;
    tp_point eye; /* the observer, from the corner of `area` */
    int32_t words;
    uint64_t *walls;
    uint64_t *stops; /* walls and blocked tiles; `walls` itself when none are blocked */
    uint64_t *seen;
} tp_view;

/* From further out than this, every line crosses the rock that surrounds the map. */
static inline bool tp_can_see_map(const tp_map *map, tp_point from) {
    return tp_within(from.x, -1, map->facts.width) && tp_within(from.y, -1, map->facts.height);
}

/* What a view must cover, the observer included. False if nothing can be seen from there. */
bool tp_view_area(const tp_map *map, const tp_view_range *range, tp_rect *area);

/* Reads the walls. `stops` starts as a copy of them. False without memory. */
bool tp_view_load(tp_view *view, const tp_map *map, tp_scratch *scratch, const tp_sight *sight,
                  tp_point from, tp_rect area);

/* Sets `seen` to the tiles that the observer's lines reach, though a tile that is itself a wall or
 * outside a cone may be among them. False without memory. */
bool tp_view_cast(tp_view *view, tp_scratch *scratch, const tp_view_range *range,
                  tp_sight_mode mode, bool show_walls);

/* Turns that into the observer's field of view. */
void tp_view_finish(tp_view *view, const tp_view_range *range, tp_sight_mode mode, bool show_walls);

/* All of the above for one observer, with opaque walls. False if nothing can be seen from there, or
 * without memory. */
bool tp_view_from(tp_view *view, const tp_map *map, tp_scratch *scratch,
                  const tp_observer *observer, tp_sight_mode mode);

/* Reads one of the view's planes, at a tile of its area. */
static inline bool tp_view_has(const tp_view *view, const uint64_t *plane, tp_point tile) {
    int32_t x = tile.x - view->area.x;
    return tp_has_bit(plane[(x >> 6) * view->area.height + tile.y - view->area.y], x);
}

#endif
