/* Range checks that every query makes of its options. */
#ifndef TP_BASE_CHECK_H
#define TP_BASE_CHECK_H

#include <tilepath.h>

/* Reserved bytes must be 0, so that this release never ignores an option of a later one. */
#define TP_UNUSED(reserved) tp_all_zero(reserved, sizeof(reserved))

static inline bool tp_all_zero(const void *memory, size_t size) {
    const unsigned char *bytes = memory;
    unsigned char any = 0;
    for (size_t i = 0; i < size; i++) {
        any |= bytes[i];
    }
    return any == 0;
}

static inline bool tp_within(int64_t value, int64_t lowest, int64_t highest) {
    return value >= lowest && value <= highest;
}

static inline int32_t tp_coordinate_limit(tp_space space) {
    return space == TP_SPACE_WORLD ? TP_LIMIT_WORLD_COORDINATE : TP_LIMIT_TILE_COORDINATE;
}

static inline bool tp_point_within(tp_point point, int32_t limit) {
    return tp_within(point.x, -limit, limit) && tp_within(point.y, -limit, limit);
}

static inline bool tp_points_within(const tp_point *points, uint32_t count, int32_t limit) {
    bool valid = count == 0 || points != NULL;
    for (uint32_t i = 0; valid && i < count; i++) {
        valid = tp_point_within(points[i], limit);
    }
    return valid;
}

/* These two also check `space`. */
static inline bool tp_valid_point(tp_point point, tp_space space) {
    return tp_within(space, TP_SPACE_TILES, TP_SPACE_WORLD) &&
           tp_point_within(point, tp_coordinate_limit(space));
}

static inline bool tp_valid_points(const tp_point *points, uint32_t count, uint32_t most,
                                   tp_space space) {
    return tp_within(space, TP_SPACE_TILES, TP_SPACE_WORLD) && count <= most &&
           tp_points_within(points, count, tp_coordinate_limit(space));
}

static inline bool tp_valid_budget(int32_t max_steps) {
    return tp_within(max_steps, 1, TP_LIMIT_STEPS);
}

#endif
