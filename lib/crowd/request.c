/* Checks a crowd's options. */
#include "lib/base/check.h"
#include "lib/base/sort.h"
#include "lib/crowd/crowd.h"
#include "lib/map/profiles.h"
#include "lib/map/world.h"
#include "lib/movement/avoid.h"

tp_crowd_options tp_crowd_defaults(void) {
    return (tp_crowd_options){.ticks = 1, .max_steps = TP_MAX_STEPS};
}

static bool valid_place(const tp_map *map, tp_point point, tp_space space) {
    return tp_valid_point(point, space) &&
           tp_valid_point(tp_tile_in(&map->facts, space, point), TP_SPACE_TILES);
}

static bool valid_unit(const tp_map *map, const tp_unit *unit, tp_space space) {
    return valid_place(map, unit->at, space) &&
           (!unit->has_to || valid_place(map, unit->to, space)) &&
           (!unit->profile || tp_find_profile(map, unit->profile) >= 0) &&
           tp_within(unit->size, 0, TP_LIMIT_UNIT_SIZE) &&
           tp_within(unit->within, 0, unit->has_to ? TP_LIMIT_RADIUS : 0) &&
           unit->memory <= TP_LIMIT_MEMORY && TP_UNUSED(unit->reserved);
}

static bool valid_apart_from_overlaps(const tp_map *map, const tp_crowd_options *options) {
    tp_space space = options->space;
    bool valid =
        options->unit_count <= TP_LIMIT_UNITS && (options->units || !options->unit_count) &&
        tp_within(options->ticks, 1, TP_LIMIT_TICKS) &&
        tp_within(options->diagonal, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER) &&
        tp_valid_points(options->blocked, options->blocked_count, TP_LIMIT_BLOCKED, space) &&
        tp_valid_avoid(options->avoid, options->avoid_count, space) &&
        tp_valid_budget(options->max_steps) && TP_UNUSED(options->reserved);
    for (uint32_t i = 0; valid && i < options->unit_count; i++) {
        valid = valid_unit(map, &options->units[i], space);
    }
    return valid;
}

int32_t tp_unit_size(const tp_map *map, const tp_unit *unit) {
    if (unit->size || !unit->profile) {
        return tp_max(unit->size, 1);
    }
    return map->profiles->items[tp_find_profile(map, unit->profile)].size;
}

/* A key sorts units by x, and holds all that is needed to compare them. */
enum { NUMBER_BITS = 10, SIZE_BITS = 5, COORDINATE_BITS = 21 };
_Static_assert(TP_LIMIT_UNITS <= 1 << NUMBER_BITS && TP_LIMIT_UNIT_SIZE < 1 << SIZE_BITS &&
                   2 * TP_LIMIT_TILE_COORDINATE < 1 << COORDINATE_BITS,
               "a key holds a unit");

typedef struct square {
    tp_point at;
    int32_t size;
    uint32_t number;
} square;

static square square_of(uint64_t key) {
    square unit;
    unit.number = tp_take_bits(&key, NUMBER_BITS);
    unit.size = (int32_t)tp_take_bits(&key, SIZE_BITS);
    unit.at.y = (int32_t)tp_take_bits(&key, COORDINATE_BITS);
    unit.at.x = (int32_t)key;
    return unit;
}

static bool find_overlap(const tp_map *map, const tp_crowd_options *options, uint32_t places[2]) {
    uint64_t keys[TP_LIMIT_UNITS];
    uint32_t count = options->unit_count;
    for (uint32_t i = 0; i < count; i++) {
        tp_point at = tp_tile_in(&map->facts, options->space, options->units[i].at);
        uint64_t key = (uint64_t)(at.x + TP_LIMIT_TILE_COORDINATE) << COORDINATE_BITS |
                       (uint64_t)(at.y + TP_LIMIT_TILE_COORDINATE);
        key = key << SIZE_BITS | (uint32_t)tp_unit_size(map, &options->units[i]);
        keys[i] = key << NUMBER_BITS | i;
    }
    tp_sort_words(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        square one = square_of(keys[i]);
        for (uint32_t j = i + 1; j < count; j++) {
            square other = square_of(keys[j]);
            if (other.at.x >= one.at.x + one.size || (one.size == 1 && other.at.y > one.at.y)) {
                break;
            }
            if (tp_squares_overlap(one.at, one.size, other.at, other.size)) {
                places[0] = one.number < other.number ? one.number : other.number;
                places[1] = one.number < other.number ? other.number : one.number;
                return true;
            }
        }
    }
    return false;
}

bool tp_crowd_find_overlap(const tp_map *map, const tp_crowd_options *options, uint32_t places[2]) {
    return valid_apart_from_overlaps(map, options) && find_overlap(map, options, places);
}

bool tp_valid_crowd(const tp_map *map, const tp_crowd_options *options) {
    uint32_t places[2];
    return valid_apart_from_overlaps(map, options) && !find_overlap(map, options, places);
}
