/* A map version: a persistent quadtree whose leaves are chunks of 64 x 64 tiles. */
#ifndef TP_MAP_MAP_H
#define TP_MAP_MAP_H

#include <tilepath.h>

#include "lib/base/bits.h"
#include "lib/base/shared.h"

#define TP_CHUNK 64
#define TP_CHUNK_SHIFT 6
#define TP_CHUNK_TILES 4096
#define TP_PLANE_BYTES (TP_CHUNK * sizeof(uint64_t)) /* a bit for each tile of a chunk */
#define TP_MAX_CHUNKS_ACROSS (TP_LIMIT_SIDE / TP_CHUNK)

/* A byte for each tile of a chunk: its cost, or its kind. */
typedef struct tp_bytes {
    tp_shared shared;
    uint8_t lowest, highest;
    uint8_t tiles[TP_CHUNK][TP_CHUNK];
    uint8_t overhang[32]; /* so that a copy of this many bytes may start at any tile */
} tp_bytes;

typedef tp_bytes tp_costs;

static inline const uint8_t *tp_costs_from(const tp_costs *costs, int32_t x, int32_t y) {
    return (const uint8_t *)costs + offsetof(tp_costs, tiles) + y * TP_CHUNK + x;
}

/* A chunk's content, a word a row. Tiles past the map's edge are solid and opaque, with cost 1. */
typedef struct tp_chunk {
    tp_shared shared;
    tp_costs *costs;        /* NULL when every cost is 1 */
    tp_bytes *kinds;        /* NULL when every kind is 0 */
    const uint64_t *opaque; /* `solid` itself when the two are equal */
    uint64_t solid[TP_CHUNK];
    uint64_t own_opaque[];
} tp_chunk;

typedef struct tp_node {
    tp_shared shared;
    uint8_t lowest_cost; /* of any open tile; TP_LIMIT_COST if there is none */
    bool even;           /* at level 0: as its window says */
    uint16_t density;    /* the highest of any jump index in it */
    struct tp_regions *regions;
    union {
        struct tp_node *children[4]; /* left to right, then down; NULL outside the map */
        struct {                     /* at level 0 */
            tp_chunk *chunk;
            struct tp_jump_index *jumps;
        };
    };
} tp_node;

struct tp_map {
    tp_shared shared;
    tp_allocator allocator;
    tp_map_facts facts;
    int32_t chunks_wide, chunks_high;
    int32_t levels; /* the root's level: it spans 2^levels chunks each way */
    tp_node *root;
    struct tp_portals *portals; /* this and `zones` are NULL if there is no portal */
    struct tp_zones *zones;
    struct tp_profiles *profiles; /* this and `layers` are NULL if there is no profile */
    struct tp_layers *layers;
};

/* Stands for every chunk outside a map. */
extern const tp_chunk tp_rock_chunk;

static inline bool tp_map_has_tile(const tp_map *map, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)map->facts.width && (uint32_t)y < (uint32_t)map->facts.height;
}

static inline bool tp_map_has_chunk(const tp_map *map, int32_t chunk_x, int32_t chunk_y) {
    return (uint32_t)chunk_x < (uint32_t)map->chunks_wide &&
           (uint32_t)chunk_y < (uint32_t)map->chunks_high;
}

/* The tiles of the map in one of its chunks. */
static inline tp_rect tp_chunk_area(const tp_map *map, int32_t chunk_x, int32_t chunk_y) {
    int32_t x = chunk_x * TP_CHUNK;
    int32_t y = chunk_y * TP_CHUNK;
    return (tp_rect){x, y, tp_min(TP_CHUNK, map->facts.width - x),
                     tp_min(TP_CHUNK, map->facts.height - y)};
}

/* A square of the tree: 2^level chunks each way from this one. */
typedef struct tp_square {
    int32_t level, chunk_x, chunk_y;
} tp_square;

static inline tp_square tp_square_part(tp_square square, int32_t quadrant) {
    int32_t level = square.level - 1;
    return (tp_square){level, square.chunk_x + ((quadrant & 1) << level),
                       square.chunk_y + ((quadrant >> 1) << level)};
}

/* Which child of a node at `level` holds the chunk. */
static inline int32_t tp_quadrant(int32_t level, int32_t chunk_x, int32_t chunk_y) {
    return ((chunk_x >> (level - 1)) & 1) | ((chunk_y >> (level - 1)) & 1) << 1;
}

/* The chunk must be in the map. */
static inline const tp_node *tp_map_leaf(const tp_map *map, int32_t chunk_x, int32_t chunk_y) {
    const tp_node *node = map->root;
    for (int32_t level = map->levels; level > 0; level--) {
        node = node->children[tp_quadrant(level, chunk_x, chunk_y)];
    }
    return node;
}

/* This walks down the tree, so keep the chunk rather than asking for each tile. */
static inline const tp_chunk *tp_map_chunk(const tp_map *map, int32_t chunk_x, int32_t chunk_y) {
    return tp_map_has_chunk(map, chunk_x, chunk_y) ? tp_map_leaf(map, chunk_x, chunk_y)->chunk
                                                   : &tp_rock_chunk;
}

static inline bool tp_map_is_solid(const tp_map *map, tp_point tile) {
    const tp_chunk *chunk = tp_map_chunk(map, tile.x >> TP_CHUNK_SHIFT, tile.y >> TP_CHUNK_SHIFT);
    return tp_has_bit(chunk->solid[tile.y & 63], tile.x);
}

/* These three take map coordinates as well as the chunk's own. */
static inline int32_t tp_chunk_cost(const tp_chunk *chunk, int32_t x, int32_t y) {
    return chunk->costs ? chunk->costs->tiles[y & 63][x & 63] : 1;
}

static inline int32_t tp_chunk_kind(const tp_chunk *chunk, int32_t x, int32_t y) {
    return chunk->kinds ? chunk->kinds->tiles[y & 63][x & 63] : 0;
}

static inline tp_tile tp_chunk_tile(const tp_chunk *chunk, int32_t x, int32_t y) {
    return TP_TILE(tp_has_bit(chunk->solid[y & 63], x), tp_has_bit(chunk->opaque[y & 63], x),
                   tp_chunk_cost(chunk, x, y));
}

#endif
