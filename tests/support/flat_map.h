/* A map as one plain array, with the edits and the hash of rules.md done tile by tile. */
#ifndef TESTS_SUPPORT_FLAT_MAP_H
#define TESTS_SUPPORT_FLAT_MAP_H

#include <tilepath.h>

typedef struct flat_map {
    int32_t width, height;
    int32_t tile_size;
    tp_point origin;
    tp_tile *tiles;
} flat_map;

flat_map flat_create(int32_t width, int32_t height);
flat_map flat_copy(const flat_map *flat);
void flat_free(flat_map *flat);

static inline size_t flat_area(const flat_map *flat) {
    return (size_t)flat->width * (size_t)flat->height;
}

static inline bool flat_has(const flat_map *flat, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < flat->width && y < flat->height;
}

static inline int32_t flat_index(const flat_map *flat, tp_point at) {
    return at.y * flat->width + at.x;
}

static inline tp_point flat_point(const flat_map *flat, int32_t index) {
    return (tp_point){index % flat->width, index / flat->width};
}

static inline tp_tile flat_tile(const flat_map *flat, int32_t x, int32_t y) {
    return flat_has(flat, x, y) ? flat->tiles[y * flat->width + x] : TP_TILE_ROCK;
}

/* These two leave out what is outside the map. */
void flat_set(flat_map *flat, int32_t x, int32_t y, tp_tile tile);
void flat_set_rect(flat_map *flat, tp_rect area, tp_tile tile);

tp_point flat_world_to_tile(const flat_map *flat, int64_t x, int64_t y);
tp_box flat_bounds(const flat_map *flat, tp_point tile);
uint64_t flat_hash(const flat_map *flat);

/* Returns how many tiles changed. */
uint32_t flat_edit(flat_map *flat, const tp_edit *edits, uint32_t count);

tp_map_options flat_options(const flat_map *flat);

/* A library map with the same content, for the caller to release. */
tp_map *flat_to_map(const flat_map *flat);

#endif
