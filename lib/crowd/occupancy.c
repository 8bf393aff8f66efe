#include "lib/crowd/occupancy.h"

#include <string.h>

#include "lib/movement/moves.h"

bool tp_occupancy_begin(tp_occupancy *occupancy, const tp_map *map, tp_scratch *scratch) {
    int32_t across = (map->facts.width - 1) / TP_PAGE_SIDE + 1;
    int32_t down = (map->facts.height - 1) / TP_PAGE_SIDE + 1;
    size_t bytes = (size_t)across * (size_t)down * sizeof(tp_occupancy_page *);
    void *pages = tp_scratch_buffer(scratch, TP_BUFFER_OCCUPANCY, bytes);
    *occupancy = (tp_occupancy){map, scratch, pages ? memset(pages, 0, bytes) : NULL, across};
    tp_scratch_spend(scratch, bytes / 16);
    return pages != NULL;
}

/* NULL without memory. */
static tp_occupancy_page *make_page(tp_scratch *scratch) {
    tp_occupancy_page *page = tp_scratch_keep(scratch, sizeof *page);
    return page ? memset(page, 0, sizeof *page) : NULL;
}

typedef enum action { OCCUPY, RESERVE, RELEASE, LOOK } action;

/* Of an area that lies in one page. Returns the ids of those that cover it, or'ed together. */
TP_INLINE uint32_t apply_in_page(tp_occupancy *occupancy, tp_rect area, uint16_t id, action what) {
    tp_occupancy_page **slot = tp_page_of(occupancy, (tp_point){area.x, area.y});
    if (TP_RARELY(!*slot) && (what == LOOK || !(*slot = make_page(occupancy->scratch)))) {
        return 0;
    }
    tp_occupancy_page *page = *slot;
    uint32_t found = 0;
    for (int32_t y = 0; y < area.height; y++) {
        tp_occupants *row = &page->tiles[area.y % TP_PAGE_SIDE + y][area.x % TP_PAGE_SIDE];
        for (tp_occupants *tile = row; tile < row + area.width; tile++) {
            found |= tile->now;
            if (what == OCCUPY) {
                tile->now = id;
            } else if (what == RESERVE || (what == RELEASE && tile->next == id)) {
                tile->next = what == RESERVE ? id : 0;
            }
        }
    }
    return found;
}

/* Of an area in the map. */
TP_INLINE uint32_t apply(tp_occupancy *occupancy, tp_rect area, uint16_t id, action what) {
    enum { LAST = TP_PAGE_SIDE - 1 };
    if (area.width * area.height == 1) {
        return apply_in_page(occupancy, (tp_rect){area.x, area.y, 1, 1}, id, what);
    }
    tp_point end = {area.x + area.width, area.y + area.height};
    uint32_t found = 0;
    for (int32_t y = area.y; y < end.y; y = (y | LAST) + 1) {
        for (int32_t x = area.x; x < end.x; x = (x | LAST) + 1) {
            tp_rect part = {x, y, tp_min((x | LAST) + 1, end.x) - x,
                            tp_min((y | LAST) + 1, end.y) - y};
            found |= apply_in_page(occupancy, part, id, what);
        }
    }
    return found;
}

TP_INLINE void apply_to_square(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id,
                               action what) {
    const tp_map_facts *facts = &occupancy->map->facts;
    tp_rect area = {.x = tp_max(at.x, 0), .y = tp_max(at.y, 0)};
    area.width = tp_min(at.x + size, facts->width) - area.x;
    area.height = tp_min(at.y + size, facts->height) - area.y;
    if (area.width > 0 && area.height > 0) {
        apply(occupancy, area, id, what);
    }
}

void tp_occupy(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id) {
    apply_to_square(occupancy, at, size, id, OCCUPY);
}

void tp_reserve(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id) {
    apply_to_square(occupancy, at, size, id, RESERVE);
}

void tp_release_reserved(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id) {
    apply_to_square(occupancy, at, size, id, RELEASE);
}

/* The column or the row just outside a square, on the side that `way` (1 or -1) points to. */
TP_INLINE tp_rect column_beside(tp_point at, int32_t size, int32_t way) {
    return (tp_rect){at.x + (way > 0 ? size : -1), at.y, 1, size};
}

TP_INLINE tp_rect row_beside(tp_point at, int32_t size, int32_t way) {
    return (tp_rect){at.x, at.y + (way > 0 ? size : -1), size, 1};
}

bool tp_slide_if_free(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id,
                      tp_point move) {
    tp_point across = {at.x + move.x, at.y};
    if ((move.x && apply(occupancy, column_beside(at, size, move.x), 0, LOOK)) ||
        (move.y && apply(occupancy, row_beside(across, size, move.y), 0, LOOK))) {
        return false;
    }
    if (move.x) {
        apply(occupancy, column_beside(at, size, move.x), id, OCCUPY);
        apply(occupancy, column_beside(across, size, -move.x), 0, OCCUPY);
    }
    if (move.y) {
        apply(occupancy, row_beside(across, size, move.y), id, OCCUPY);
        apply(occupancy, row_beside(tp_offset(at, move), size, -move.y), 0, OCCUPY);
    }
    return true;
}

bool tp_hop_if_free(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id, tp_point to) {
    tp_occupy(occupancy, at, size, 0);
    bool is_free = !apply(occupancy, (tp_rect){to.x, to.y, size, size}, 0, LOOK);
    tp_occupy(occupancy, is_free ? to : at, size, id);
    return is_free;
}
