/* What lines and fields of view have in common. */
#ifndef TP_SIGHT_SIGHT_H
#define TP_SIGHT_SIGHT_H

#include "lib/base/check.h"
#include "lib/base/scratch.h"
#include "lib/map/map.h"

#define TP_BUFFER_LINE_MARKS ((tp_buffer_id)TP_BUFFER_SIGHT)
#define TP_BUFFER_VIEW ((tp_buffer_id)(TP_BUFFER_SIGHT + 1))
#define TP_BUFFER_BEAMS ((tp_buffer_id)(TP_BUFFER_SIGHT + 2))
#define TP_BUFFER_PATCHES ((tp_buffer_id)(TP_BUFFER_SIGHT + 3))
#define TP_BUFFER_PATCH_PLACES ((tp_buffer_id)(TP_BUFFER_SIGHT + 4))
#define TP_BUFFER_OBSERVERS ((tp_buffer_id)(TP_BUFFER_SIGHT + 5))

static inline bool tp_valid_sight(const tp_sight *sight, tp_space space) {
    return tp_within(sight->mode, TP_SIGHT_SUPERCOVER, TP_SIGHT_BRESENHAM) &&
           tp_within(sight->stopped_by, TP_STOPPED_BY_OPAQUE, TP_STOPPED_BY_SOLID) &&
           tp_valid_points(sight->blocked, sight->blocked_count, TP_LIMIT_BLOCKED, space) &&
           TP_UNUSED(sight->reserved);
}

/* A line of sight that opaque tiles alone stop. If one does, `*to` becomes that tile. */
bool tp_line_is_clear(const tp_map *map, tp_sight_mode mode, tp_point from, tp_point *to);

/* The 64 rows of a chunk's walls. The chunk may be outside the map. */
static inline const uint64_t *tp_wall_rows(const tp_map *map, tp_stopped_by stopped_by,
                                           int32_t chunk_x, int32_t chunk_y) {
    const tp_chunk *chunk = tp_map_chunk(map, chunk_x, chunk_y);
    return stopped_by == TP_STOPPED_BY_SOLID ? chunk->solid : chunk->opaque;
}

/* The 64 bits that start at place `x`, modulo 64, of `left` and run on into `right`. */
static inline uint64_t tp_bits_across(uint64_t left, uint64_t right, int32_t x) {
    return left >> (x & 63) | right << 1 << (~x & 63);
}

static inline int32_t tp_capped_price(int64_t price) {
    return price < INT32_MAX ? (int32_t)price : INT32_MAX;
}

#endif
