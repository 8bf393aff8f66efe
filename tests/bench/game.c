#include "tests/bench/game.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAKES = 16, LAKE_RADII_TO_A_SIDE = 32 };

void apply_edits(tp_map **map, const tp_edit *edits, uint32_t count) {
    tp_map *before = *map;
    must(tp_map_edit(before, edits, count, map, NULL));
    tp_map_release(before);
}

static tp_point any_tile(uint64_t *seed, const tp_map_facts *facts) {
    tp_point at;
    at.x = random_below(seed, facts->width);
    at.y = random_below(seed, facts->height);
    return at;
}

void paint_lakes(tp_map **map, bool solid) {
    const tp_map_facts *facts = tp_map_describe(*map);
    uint64_t seed = 0;
    tp_edit lakes[LAKES];
    for (int i = 0; i < LAKES; i++) {
        lakes[i] = tp_edit_defaults();
        lakes[i].op = TP_EDIT_PAINT;
        lakes[i].shape = TP_SHAPE_CIRCLE;
        lakes[i].center = any_tile(&seed, facts);
        lakes[i].radius = (facts->width + facts->height) / 2 / LAKE_RADII_TO_A_SIDE;
        lakes[i].solid = solid ? TP_PAINT_SET : TP_PAINT_KEEP;
        lakes[i].kind = solid ? 0 : TP_PAINT_KIND(WATER);
    }
    apply_edits(map, lakes, LAKES);
}

void declare_profiles(tp_map **map, uint32_t count, int32_t size) {
    tp_profile profiles[TP_LIMIT_PROFILES];
    char names[TP_LIMIT_PROFILES][16];
    for (uint32_t i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "p%u", (unsigned)i);
        profiles[i] = tp_profile_defaults();
        profiles[i].name = names[i];
        profiles[i].size = size + (int32_t)(i / 4);
        profiles[i].kind_factors[WATER] = i % 2 ? (uint8_t)(1 + i) : 0;
    }
    tp_map *before = *map;
    must(tp_map_with_profiles(before, profiles, count, map));
    tp_map_release(before);
}

tp_edit connection(tp_point from, tp_point to) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_CONNECT;
    edit.from = from;
    edit.to = to;
    return edit;
}

void scatter_portals(tp_map **map, uint32_t count, int32_t near) {
    const tp_map_facts *facts = tp_map_describe(*map);
    tp_edit *edits = allocate_zeroed(count, sizeof *edits);
    uint64_t seed = 0;
    for (uint32_t i = 0; i < count;) {
        tp_point from = any_tile(&seed, facts);
        tp_point to = any_tile(&seed, facts);
        if (i % 2) {
            from.x = facts->width / 2 - near + random_below(&seed, 2 * near);
            from.y = facts->height / 2 - near + random_below(&seed, 2 * near);
        }
        if (abs(from.x - to.x) >= 2) {
            edits[i++] = connection(from, to);
        }
    }
    apply_edits(map, edits, count);
    free(edits);
}
