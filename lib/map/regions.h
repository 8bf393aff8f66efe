/* The connectivity index: which open tiles are joined by orthogonal moves.
 *
 * Each tree node labels its *parts*: a leaf's are its runs of open tiles, and a branch's are the
 * outer labels of its children. A label is *outer* if it reaches a side that faces more of the map.
 * An edit relabels its leaves, and their ancestors for as long as a perimeter changes. */
#ifndef TP_MAP_REGIONS_H
#define TP_MAP_REGIONS_H

#include "lib/map/map.h"

typedef struct tp_regions tp_regions;

/* A connected region, named by the smallest square that encloses it. */
typedef struct tp_region {
    tp_square square;
    int32_t label;
} tp_region;

/* These two read only the map's size and allocator, and give NULL without memory. */
tp_regions *tp_regions_of_chunk(const tp_map *map, tp_square square, const tp_chunk *chunk);
tp_regions *tp_regions_of_children(const tp_map *map, tp_node *const children[4]);

bool tp_regions_same_perimeter(const tp_regions *a, const tp_regions *b);

/* Bytes that are the same just when two nodes' regions are. */
const void *tp_regions_content(const tp_regions *regions, size_t *size);

/* The tile must be in the map and not solid. */
tp_region tp_region_at(const tp_map *map, tp_point tile);

static inline bool tp_same_region(tp_region a, tp_region b) {
    return a.label == b.label && a.square.level == b.square.level &&
           a.square.chunk_x == b.square.chunk_x && a.square.chunk_y == b.square.chunk_y;
}

/* Whether the region has a tile in a square that begins in the map. Adds the
 * number of labels that it looked up to `climbs`. */
bool tp_region_meets(const tp_map *map, tp_region region, tp_square square, uint32_t *climbs);

/* Adds the region's tiles in one chunk of the map. Returns the number of runs that it looked at. */
int32_t tp_region_add_tiles(const tp_map *map, tp_region region, int32_t chunk_x, int32_t chunk_y,
                            uint64_t rows[TP_CHUNK]);

#endif
