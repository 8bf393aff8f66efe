#include "tests/support/flat_map.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/property.h"

flat_map flat_create(int32_t width, int32_t height) {
    flat_map flat = {.width = width, .height = height, .tile_size = 1};
    flat.tiles = zeroed_array(flat_area(&flat), sizeof(tp_tile));
    return flat;
}

flat_map flat_copy(const flat_map *flat) {
    flat_map copy = *flat;
    copy.tiles = zeroed_array(flat_area(flat), sizeof(tp_tile));
    memcpy(copy.tiles, flat->tiles, flat_area(flat) * sizeof(tp_tile));
    if (flat_is_game(flat)) {
        flat_make_game(&copy);
        memcpy(copy.kinds, flat->kinds, flat_area(flat));
        memcpy(copy.portals, flat->portals, flat->portal_count * sizeof(tp_portal));
    }
    return copy;
}

void flat_make_game(flat_map *flat) {
    flat->kinds = zeroed_array(flat_area(flat), 1);
    flat->portals = zeroed_array(TP_LIMIT_PORTALS, sizeof(tp_portal));
}

void flat_free(flat_map *flat) {
    free(flat->tiles);
    free(flat->kinds);
    free(flat->portals);
    *flat = (flat_map){0};
}

tp_profile flat_profile(const flat_map *flat, const char *name) {
    for (uint32_t i = 0; name && i < flat->profile_count; i++) {
        if (strcmp(flat->profiles[i].name, name) == 0) {
            return flat->profiles[i];
        }
    }
    EXPECT(name == NULL);
    tp_profile plain = {.size = 1};
    memset(plain.kind_factors, 1, sizeof plain.kind_factors);
    return plain;
}

bool flat_may_connect(const flat_map *flat, tp_point from, tp_point to) {
    return flat_has(flat, from.x, from.y) && flat_has(flat, to.x, to.y) &&
           (abs(to.x - from.x) >= 2 || abs(to.y - from.y) >= 2);
}

static uint64_t ends_key(const flat_map *flat, tp_point from, tp_point to) {
    return ((uint64_t)flat_index(flat, from) << 24) + (uint64_t)flat_index(flat, to);
}

/* Where in the list the portal with these ends is, or would be. */
static uint32_t portal_place(const flat_map *flat, tp_point from, tp_point to) {
    uint32_t place = 0;
    for (const tp_portal *portal = flat->portals; place < flat->portal_count; portal++, place++) {
        if (ends_key(flat, portal->from, portal->to) >= ends_key(flat, from, to)) {
            break;
        }
    }
    return place;
}

const tp_portal *flat_portal(const flat_map *flat, tp_point from, tp_point to) {
    if (!flat_may_connect(flat, from, to)) {
        return NULL;
    }
    uint32_t place = portal_place(flat, from, to);
    if (place == flat->portal_count) {
        return NULL;
    }
    const tp_portal *portal = &flat->portals[place];
    return ends_key(flat, portal->from, portal->to) == ends_key(flat, from, to) ? portal : NULL;
}

void flat_disconnect(flat_map *flat, tp_point from, tp_point to) {
    if (flat_portal(flat, from, to)) {
        uint32_t place = portal_place(flat, from, to);
        memmove(&flat->portals[place], &flat->portals[place + 1],
                (--flat->portal_count - place) * sizeof(tp_portal));
    }
}

void flat_connect(flat_map *flat, tp_point from, tp_point to, int32_t cost) {
    flat_disconnect(flat, from, to);
    EXPECT(flat_may_connect(flat, from, to) && flat->portal_count < TP_LIMIT_PORTALS);
    uint32_t place = portal_place(flat, from, to);
    memmove(&flat->portals[place + 1], &flat->portals[place],
            (flat->portal_count++ - place) * sizeof(tp_portal));
    flat->portals[place] = (tp_portal){.from = from, .to = to, .cost = cost};
}

void flat_set(flat_map *flat, int32_t x, int32_t y, tp_tile tile) {
    if (flat_has(flat, x, y)) {
        flat->tiles[y * flat->width + x] = tile;
    }
}

void flat_set_rect(flat_map *flat, tp_rect area, tp_tile tile) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            flat_set(flat, x, y, tile);
        }
    }
}

static int32_t divide_down(int64_t value, int64_t divisor) {
    return (int32_t)((value < 0 ? value - divisor + 1 : value) / divisor);
}

tp_point flat_world_to_tile(const flat_map *flat, int64_t x, int64_t y) {
    return (tp_point){divide_down(x - flat->origin.x, flat->tile_size),
                      divide_down(y - flat->origin.y, flat->tile_size)};
}

tp_box flat_bounds(const flat_map *flat, tp_point tile) {
    int64_t size = flat->tile_size;
    return (tp_box){flat->origin.x + tile.x * size, flat->origin.y + tile.y * size,
                    flat->origin.x + (tile.x + 1) * size, flat->origin.y + (tile.y + 1) * size};
}

static uint64_t profile_hash(const tp_profile *profile) {
    uint64_t hash = 0;
    for (const char *letter = profile->name; *letter; letter++) {
        hash = rng_mix(hash + (uint64_t)*letter);
    }
    hash = rng_mix(hash + (uint64_t)profile->size);
    hash = rng_mix(hash + (uint64_t)profile->solid_factor);
    for (int kind = 0; kind <= TP_LIMIT_KIND; kind++) {
        hash = rng_mix(hash + profile->kind_factors[kind]);
    }
    return hash;
}

uint64_t flat_hash(const flat_map *flat) {
    int64_t header[] = {flat->width, flat->height, flat->tile_size, flat->origin.x, flat->origin.y};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        hash = rng_mix(hash + (uint64_t)header[i]);
    }
    for (size_t i = 0; i < flat_area(flat); i++) {
        if (flat->tiles[i] != 0) {
            hash += rng_mix((uint64_t)i * 1024 + flat->tiles[i]);
        }
        if (flat->kinds && flat->kinds[i] != 0) {
            hash += rng_mix((UINT64_C(1) << 59) + (uint64_t)i * 64 + flat->kinds[i]);
        }
    }
    for (uint32_t i = 0; i < flat->portal_count; i++) {
        tp_portal portal = flat->portals[i];
        hash += rng_mix((UINT64_C(1) << 60) + ends_key(flat, portal.from, portal.to) * 256 +
                        (uint64_t)portal.cost);
    }
    for (uint32_t i = 0; i < flat->profile_count; i++) {
        hash += profile_hash(&flat->profiles[i]);
    }
    return hash;
}

static bool painted(tp_paint paint, bool before) {
    return paint == TP_PAINT_KEEP ? before : paint == TP_PAINT_SET;
}

static void edit_tile(flat_map *flat, const tp_edit *edit, tp_point at) {
    tp_tile tile = flat_tile(flat, at.x, at.y);
    bool solid = edit->op == TP_EDIT_FILL;
    bool opaque = solid;
    int32_t cost = TP_TILE_COST(tile);
    if (edit->op == TP_EDIT_PAINT) {
        solid = painted(edit->solid, tile & TP_TILE_SOLID);
        opaque = painted(edit->opaque, tile & TP_TILE_OPAQUE);
        cost = edit->cost ? edit->cost : cost;
        if (edit->kind && flat_has(flat, at.x, at.y)) {
            flat->kinds[flat_index(flat, at)] = (uint8_t)TP_PAINTED_KIND(edit->kind);
        }
    }
    flat_set(flat, at.x, at.y, TP_TILE(solid, opaque, cost));
}

bool flat_covers(const flat_map *flat, const tp_edit *edit, tp_point tile) {
    int64_t x = tile.x;
    int64_t y = tile.y;
    if (edit->space == TP_SPACE_WORLD) {
        x = flat_bounds(flat, tile).min_x + flat->tile_size / 2;
        y = flat_bounds(flat, tile).min_y + flat->tile_size / 2;
    }
    if (edit->shape == TP_SHAPE_RECT) {
        tp_rect rect = edit->rect;
        return x >= rect.x && y >= rect.y && x - rect.x < rect.width && y - rect.y < rect.height;
    }
    x -= edit->center.x;
    y -= edit->center.y;
    return x * x + y * y <= (int64_t)edit->radius * edit->radius;
}

static tp_point tile_meant(const flat_map *flat, const tp_edit *edit, tp_point at) {
    return edit->space == TP_SPACE_WORLD ? flat_world_to_tile(flat, at.x, at.y) : at;
}

static void apply(flat_map *flat, const tp_edit *edit) {
    if (edit->op == TP_EDIT_CONNECT) {
        flat_connect(flat, tile_meant(flat, edit, edit->from), tile_meant(flat, edit, edit->to),
                     edit->cost);
        return;
    }
    if (edit->op == TP_EDIT_DISCONNECT) {
        flat_disconnect(flat, tile_meant(flat, edit, edit->from), tile_meant(flat, edit, edit->to));
        return;
    }
    if (edit->shape == TP_SHAPE_TILES) {
        for (uint32_t i = 0; i < edit->tile_count; i++) {
            edit_tile(flat, edit, tile_meant(flat, edit, edit->tiles[i]));
        }
        return;
    }
    for (tp_point at = {0, 0}; at.y < flat->height; at.y++) {
        for (at.x = 0; at.x < flat->width; at.x++) {
            if (flat_covers(flat, edit, at)) {
                edit_tile(flat, edit, at);
            }
        }
    }
}

uint32_t flat_edit(flat_map *flat, const tp_edit *edits, uint32_t count) {
    flat_map before = flat_copy(flat);
    for (uint32_t i = 0; i < count; i++) {
        apply(flat, &edits[i]);
    }
    uint32_t changed = 0;
    for (size_t i = 0; i < flat_area(flat); i++) {
        changed +=
            flat->tiles[i] != before.tiles[i] || (flat->kinds && flat->kinds[i] != before.kinds[i]);
    }
    for (uint32_t i = 0; i < before.portal_count; i++) {
        const tp_portal *now = flat_portal(flat, before.portals[i].from, before.portals[i].to);
        changed += !now || now->cost != before.portals[i].cost;
    }
    for (uint32_t i = 0; i < flat->portal_count; i++) {
        changed += !flat_portal(&before, flat->portals[i].from, flat->portals[i].to);
    }
    flat_free(&before);
    return changed;
}

tp_map_options flat_options(const flat_map *flat, tp_map_extras *extras) {
    tp_map_options options = tp_map_defaults();
    options.width = flat->width;
    options.height = flat->height;
    options.tile_size = flat->tile_size;
    options.origin = flat->origin;
    options.tiles = flat->tiles;
    *extras = (tp_map_extras){.kinds = flat->kinds,
                              .profiles = flat->profiles,
                              .profile_count = flat->profile_count,
                              .portals = flat->portals,
                              .portal_count = flat->portal_count};
    options.extras = flat_is_game(flat) ? extras : NULL;
    return options;
}

tp_map *flat_to_map(const flat_map *flat) {
    tp_map_extras extras;
    tp_map_options options = flat_options(flat, &extras);
    tp_map *map = NULL;
    EXPECT_OK(tp_map_create(&options, NULL, &map));
    return map;
}
