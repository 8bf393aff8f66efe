#include "lib/crowd/occupancy.h"

#include <string.h>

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
static tp_occupants *writable(tp_occupancy *occupancy, int32_t x, int32_t y) {
    tp_occupancy_page **page =
        &occupancy->pages[(y >> TP_PAGE_SHIFT) * occupancy->across + (x >> TP_PAGE_SHIFT)];
    if (TP_RARELY(!*page)) {
        *page = tp_scratch_keep(occupancy->scratch, sizeof **page);
        if (!*page) {
            return NULL;
        }
        memset(*page, 0, sizeof **page);
    }
    return &(*page)->tiles[y % TP_PAGE_SIDE][x % TP_PAGE_SIDE];
}

typedef enum change { OCCUPY, RESERVE, RELEASE } change;

TP_INLINE void apply(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id, change what) {
    const tp_map_facts *facts = &occupancy->map->facts;
    for (int32_t y = tp_max(at.y, 0); y < tp_min(at.y + size, facts->height); y++) {
        for (int32_t x = tp_max(at.x, 0); x < tp_min(at.x + size, facts->width); x++) {
            tp_occupants *tile = writable(occupancy, x, y);
            if (tile && what == OCCUPY) {
                tile->now = id;
            } else if (tile && (what == RESERVE || tile->next == id)) {
                tile->next = what == RESERVE ? id : 0;
            }
        }
    }
}

void tp_occupy(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id) {
    apply(occupancy, at, size, id, OCCUPY);
}

void tp_reserve(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id) {
    apply(occupancy, at, size, id, RESERVE);
}

void tp_release_reserved(tp_occupancy *occupancy, tp_point at, int32_t size, uint16_t id) {
    apply(occupancy, at, size, id, RELEASE);
}
