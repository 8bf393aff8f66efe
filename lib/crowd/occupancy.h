/* Which unit covers each tile now, and which has reserved it for the next tick. Memory goes only to
 * the squares of the map that units come to. */
#ifndef TP_CROWD_OCCUPANCY_H
#define TP_CROWD_OCCUPANCY_H

#include "lib/base/scratch.h"
#include "lib/map/map.h"

enum { TP_PAGE_SHIFT = 4, TP_PAGE_SIDE = 1 << TP_PAGE_SHIFT };

/* Units' ids, or 0 for none. */
typedef struct tp_occupants {
    uint16_t now, next;
} tp_occupants;

typedef struct tp_occupancy_page {
    tp_occupants tiles[TP_PAGE_SIDE][TP_PAGE_SIDE];
} tp_occupancy_page;

typedef struct tp_occupancy {
    const tp_map *map;
    tp_scratch *scratch;
    tp_occupancy_page **pages;
    int32_t across;
} tp_occupancy;

/* False without memory. */
bool tp_occupancy_begin(tp_occupancy *occupancy, const tp_map *map, tp_scratch *scratch);

/* Of a tile of the map. The page is NULL until a unit comes to it. */
static inline tp_occupancy_page **tp_page_of(const tp_occupancy *occupancy, tp_point tile) {
    int32_t index = (tile.y >> TP_PAGE_SHIFT) * occupancy->across + (tile.x >> TP_PAGE_SHIFT);
    return &occupancy->pages[index];
}

/* Of any tile. */
static inline tp_occupants tp_occupants_at(const tp_occupancy *occupancy, tp_point tile) {
    const tp_occupancy_page *page =
        tp_map_has_tile(occupancy->map, tile.x, tile.y) ? *tp_page_of(occupancy, tile) : NULL;
    return page ? page->tiles[tile.y % TP_PAGE_SIDE][tile.x % TP_PAGE_SIDE] : (tp_occupants){0, 0};
}

/* These work on the tiles of the map that a square covers. A release leaves those that another
 * unit has since taken. */
void tp_occupy(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id);
void tp_reserve(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id);
void tp_release_reserved(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id);

/* These move a unit to an open position at once, unless another is in the way. A diagonal slide
 * goes across and then up or down, so two can never cross. */
bool tp_slide_if_free(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id,
                      tp_point move);
bool tp_hop_if_free(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id, tp_point to);

#endif
