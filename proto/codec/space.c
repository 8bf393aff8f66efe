#include "proto/codec/space.h"

#include <inttypes.h>

const char *const wire_space_names[] = {"tiles", "world", NULL};

_Static_assert(sizeof(tp_point) == 2 * sizeof(int32_t) && sizeof(tp_rect) == 4 * sizeof(int32_t),
               "points and rects are read as arrays of int32_t");

/* The lowest and highest values allowed, in x and in y. */
typedef struct bounds {
    int64_t min[2], max[2];
} bounds;

typedef struct outlier {
    const wire_field *field;
    size_t point; /* in a list of points */
    int32_t value;
} outlier;

static bool find_in_field(const wire_field *field, const char *target, const bounds *allowed,
                          outlier *found) {
    const char *numbers = target + field->offset;
    size_t count = field->type == WIRE_RECT ? 4 : 1 + (field->type != WIRE_INT32);
    if (field->type == WIRE_POINTS) {
        uint32_t points = 0;
        memcpy(&points, target + field->count_offset, sizeof points);
        memcpy((void *)&numbers, target + field->offset, sizeof numbers);
        count *= points;
    }
    for (size_t i = 0; i < count; i++) {
        int32_t value = 0;
        memcpy(&value, numbers + i * sizeof value, sizeof value);
        if (value < allowed->min[i % 2] || value > allowed->max[i % 2]) {
            *found = (outlier){field, i / 2, value};
            return true;
        }
    }
    return false;
}

static bool find_outlier(const wire_part *part, const bounds *allowed, outlier *found) {
    for (uint32_t rows = part->given; rows; rows &= rows - 1) {
        const wire_field *field = &part->table->fields[__builtin_ctz(rows)];
        if (field->follows_space && find_in_field(field, part->target, allowed, found)) {
            return true;
        }
    }
    return false;
}

static bool blame(const outlier *found, wire_error *error) {
    return found->field->type == WIRE_POINTS
               ? wire_fail_within(error, "%s[%zu]", found->field->name, found->point)
               : wire_fail_within(error, "%s", found->field->name);
}

bool wire_check_tile_range(const wire_part *part, wire_error *error) {
    enum { LIMIT = TP_LIMIT_TILE_COORDINATE };
    static const bounds allowed = {{-LIMIT, -LIMIT}, {LIMIT, LIMIT}};
    outlier found;
    if (!find_outlier(part, &allowed, &found)) {
        return true;
    }
    wire_fail_field(error, "",
                    "%s must be within %d tiles of 0; got %" PRId32
                    ". For world coordinates, set space to \"world\"",
                    found.field->name, LIMIT, found.value);
    return blame(&found, error);
}

bool wire_check_world_range(const wire_part *part, const tp_map *map, wire_error *error) {
    const tp_map_facts *facts = tp_map_describe(map);
    int64_t before = (int64_t)TP_LIMIT_TILE_COORDINATE * facts->tile_size;
    int64_t after = before + facts->tile_size - 1;
    bounds allowed = {{facts->origin.x - before, facts->origin.y - before},
                      {facts->origin.x + after, facts->origin.y + after}};
    outlier found;
    if (!find_outlier(part, &allowed, &found)) {
        return true;
    }
    wire_fail_field(error, "",
                    "%s must be within %d tiles of the map's origin, at a tile_size of %" PRId32
                    "; got %" PRId32,
                    found.field->name, TP_LIMIT_TILE_COORDINATE, facts->tile_size, found.value);
    return blame(&found, error);
}
