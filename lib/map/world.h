/* World coordinates to tiles and back. */
#ifndef TP_MAP_WORLD_H
#define TP_MAP_WORLD_H

#include <tilepath.h>

/* `divisor` is positive. */
static inline int64_t tp_floor_div(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* Within the world limit, the tile fits 32 bits. */
static inline tp_point tp_world_to_tile(const tp_map_facts *facts, int64_t x, int64_t y) {
    return (tp_point){(int32_t)tp_floor_div(x - facts->origin.x, facts->tile_size),
                      (int32_t)tp_floor_div(y - facts->origin.y, facts->tile_size)};
}

static inline tp_point tp_tile_in(const tp_map_facts *facts, tp_space space, tp_point point) {
    return space == TP_SPACE_WORLD ? tp_world_to_tile(facts, point.x, point.y) : point;
}

static inline tp_box tp_tile_bounds(const tp_map_facts *facts, tp_point tile) {
    int64_t x = facts->origin.x + (int64_t)tile.x * facts->tile_size;
    int64_t y = facts->origin.y + (int64_t)tile.y * facts->tile_size;
    return (tp_box){x, y, x + facts->tile_size, y + facts->tile_size};
}

#endif
