/* A map as one plain array, with the edits and the hash of rules.md done tile by tile. */
#ifndef TESTS_SUPPORT_FLAT_MAP_H
#define TESTS_SUPPORT_FLAT_MAP_H

#include <tilepath.h>

typedef struct flat_map {
    int32_t width, height;
    int32_t tile_size;
    tp_point origin;
    tp_tile *tiles;
    uint8_t *kinds;                         /* NULL unless this is a game map */
    tp_profile profiles[TP_LIMIT_PROFILES]; /* in order of name */
    tp_portal *portals;                     /* in order of `from`, then `to` */
    uint32_t profile_count, portal_count;
} flat_map;

flat_map flat_create(int32_t width, int32_t height);
flat_map flat_copy(const flat_map *flat);
void flat_free(flat_map *flat);

/* Makes it a game map: one that may have kinds, profiles and portals. Random edits and queries use
 * those, and `avoid`, orders and listings, only on game maps, so that others keep the plain code
 * under test. */
void flat_make_game(flat_map *flat);

static inline bool flat_is_game(const flat_map *flat) {
    return flat->kinds != NULL;
}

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

static inline uint8_t flat_kind(const flat_map *flat, int32_t x, int32_t y) {
    return flat->kinds && flat_has(flat, x, y) ? flat->kinds[y * flat->width + x] : 0;
}

/* The profile of that name, or `{}` for NULL. */
tp_profile flat_profile(const flat_map *flat, const char *name);

bool flat_may_connect(const flat_map *flat, tp_point from, tp_point to);
const tp_portal *flat_portal(const flat_map *flat, tp_point from, tp_point to); /* or NULL */
void flat_connect(flat_map *flat, tp_point from, tp_point to, int32_t cost);
void flat_disconnect(flat_map *flat, tp_point from, tp_point to);

/* These two leave out what is outside the map. */
void flat_set(flat_map *flat, int32_t x, int32_t y, tp_tile tile);
void flat_set_rect(flat_map *flat, tp_rect area, tp_tile tile);

tp_point flat_world_to_tile(const flat_map *flat, int64_t x, int64_t y);
tp_box flat_bounds(const flat_map *flat, tp_point tile);
uint64_t flat_hash(const flat_map *flat);

/* Whether the circle or rect of an edit covers a tile. */
bool flat_covers(const flat_map *flat, const tp_edit *edit, tp_point tile);

/* Returns how many tiles and portals changed. */
uint32_t flat_edit(flat_map *flat, const tp_edit *edits, uint32_t count);

/* The options point to `extras`, which this fills. */
tp_map_options flat_options(const flat_map *flat, tp_map_extras *extras);

/* A library map with the same content, for the caller to release. */
tp_map *flat_to_map(const flat_map *flat);

#endif
