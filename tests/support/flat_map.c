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
    return copy;
}

void flat_free(flat_map *flat) {
    free(flat->tiles);
    flat->tiles = NULL;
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
    }
    flat_set(flat, at.x, at.y, TP_TILE(solid, opaque, cost));
}

static bool shape_covers(const flat_map *flat, const tp_edit *edit, tp_point tile) {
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

static void apply(flat_map *flat, const tp_edit *edit) {
    if (edit->shape == TP_SHAPE_TILES) {
        for (uint32_t i = 0; i < edit->tile_count; i++) {
            tp_point at = edit->tiles[i];
            bool in_world = edit->space == TP_SPACE_WORLD;
            edit_tile(flat, edit, in_world ? flat_world_to_tile(flat, at.x, at.y) : at);
        }
        return;
    }
    for (tp_point at = {0, 0}; at.y < flat->height; at.y++) {
        for (at.x = 0; at.x < flat->width; at.x++) {
            if (shape_covers(flat, edit, at)) {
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
        changed += flat->tiles[i] != before.tiles[i];
    }
    flat_free(&before);
    return changed;
}

tp_map_options flat_options(const flat_map *flat) {
    tp_map_options options = tp_map_defaults();
    options.width = flat->width;
    options.height = flat->height;
    options.tile_size = flat->tile_size;
    options.origin = flat->origin;
    options.tiles = flat->tiles;
    return options;
}

tp_map *flat_to_map(const flat_map *flat) {
    tp_map_options options = flat_options(flat);
    tp_map *map = NULL;
    EXPECT_OK(tp_map_create(&options, NULL, &map));
    return map;
}
