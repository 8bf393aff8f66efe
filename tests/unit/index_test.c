/* The indexes that edits repair, against ones built from nothing and against a plain flood. */
#include <stdlib.h>
#include <string.h>

#include "lib/map/jumps.h"
#include "lib/map/regions.h"
#include "tests/support/property.h"
#include "tests/support/random_map.h"

enum { EDITS_PER_MAP = 8, PAIRS_PER_MAP = 200 };

static test_level edited_level(rng *random) {
    int32_t width = rng_between(random, 1, 330);
    test_level level = level_from(random_flat_sized(random, width, rng_between(random, 1, 330)));
    for (int i = 0; i < EDITS_PER_MAP; i++) {
        edit_case made;
        random_edits(random, &level.flat, &made);
        level_edit(&level, made.edits, made.count);
    }
    property_case(&level.flat);
    return level;
}

static int32_t lowest_open_cost(const flat_map *flat) {
    int32_t lowest = TP_LIMIT_COST;
    for (size_t i = 0; i < flat_area(flat); i++) {
        if (!(flat->tiles[i] & TP_TILE_SOLID)) {
            lowest = tp_min(lowest, TP_TILE_COST(flat->tiles[i]));
        }
    }
    return lowest;
}

static void repaired_jumps_round(rng *random) {
    test_level level = edited_level(random);
    tp_map *fresh = flat_to_map(&level.flat);
    EXPECT_EQUAL(level.map->root->lowest_cost, lowest_open_cost(&level.flat));
    for (int32_t y = 0; y < fresh->chunks_high; y++) {
        for (int32_t x = 0; x < fresh->chunks_wide; x++) {
            const tp_jump_index *repaired = tp_map_leaf(level.map, x, y)->jumps;
            const tp_jump_index *built = tp_map_leaf(fresh, x, y)->jumps;
            EXPECT_EQUAL(memcmp(&repaired->lanes, &built->lanes, sizeof built->lanes), 0);
            EXPECT_EQUAL(memcmp(repaired->fans, built->fans, sizeof built->fans), 0);
        }
    }
    tp_map_release(fresh);
    level_free(&level);
}

/* Numbers each open tile by the first tile of its region, from 1. */
static int32_t *flood_regions(const flat_map *flat) {
    static const tp_point sides[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    int32_t *labels = zeroed_array(flat_area(flat), sizeof *labels);
    tp_point *stack = zeroed_array(4 * flat_area(flat) + 1, sizeof *stack);
    for (int32_t first = 0; first < (int32_t)flat_area(flat); first++) {
        stack[0] = flat_point(flat, first);
        for (size_t count = 1; count > 0;) {
            tp_point at = stack[--count];
            if ((flat_tile(flat, at.x, at.y) & TP_TILE_SOLID) || labels[flat_index(flat, at)]) {
                continue;
            }
            labels[flat_index(flat, at)] = first + 1;
            for (size_t i = 0; i < COUNT_OF(sides); i++) {
                stack[count++] = (tp_point){at.x + sides[i].x, at.y + sides[i].y};
            }
        }
    }
    free(stack);
    return labels;
}

static void repaired_regions_round(rng *random) {
    test_level level = edited_level(random);
    int32_t *labels = flood_regions(&level.flat);
    for (int i = 0; i < PAIRS_PER_MAP; i++) {
        tp_point a = random_tile(random, &level.flat, 0);
        tp_point b = random_tile(random, &level.flat, 0);
        int32_t label_a = labels[flat_index(&level.flat, a)];
        int32_t label_b = labels[flat_index(&level.flat, b)];
        if (label_a && label_b) {
            EXPECT_EQUAL(tp_same_region(tp_region_at(level.map, a), tp_region_at(level.map, b)),
                         label_a == label_b);
        }
    }
    free(labels);
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(repaired_jumps_round, 40),
        PROPERTY(repaired_regions_round, 40),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
