#include "tests/support/random_map.h"

#include "tests/support/property.h"

tp_point random_tile(rng *random, const flat_map *flat, int32_t margin) {
    int32_t x = rng_between(random, -margin, flat->width - 1 + margin);
    return (tp_point){x, rng_between(random, -margin, flat->height - 1 + margin)};
}

tp_point random_tile_near(rng *random, tp_point center, int32_t reach) {
    int32_t x = center.x + rng_between(random, -reach, reach);
    return (tp_point){x, center.y + rng_between(random, -reach, reach)};
}

tp_point random_point_in(rng *random, const flat_map *flat, tp_point tile) {
    tp_box bounds = flat_bounds(flat, tile);
    int32_t x = rng_between(random, (int32_t)bounds.min_x, (int32_t)bounds.max_x - 1);
    return (tp_point){x, rng_between(random, (int32_t)bounds.min_y, (int32_t)bounds.max_y - 1)};
}

tp_point random_world_point(rng *random, const flat_map *flat, int32_t margin) {
    return random_point_in(random, flat, random_tile(random, flat, margin));
}

tp_rect random_rect(rng *random, const flat_map *flat, int32_t longest) {
    tp_point corner = random_tile(random, flat, 2);
    int32_t width = rng_between(random, 1, longest);
    return (tp_rect){corner.x, corner.y, width, rng_between(random, 1, longest)};
}

static void scatter_walls(rng *random, flat_map *flat) {
    static const int32_t per_mille[] = {2, 10, 30, 100, 200, 300, 400, 550};
    int32_t density = per_mille[rng_between(random, 0, COUNT_OF(per_mille) - 1)];
    for (size_t i = 0; i < flat_area(flat); i++) {
        flat->tiles[i] = rng_between(random, 0, 999) < density ? TP_TILE_ROCK : TP_TILE_OPEN;
    }
}

static void build_rooms(rng *random, flat_map *flat) {
    int32_t side = rng_between(random, 3, 32);
    int32_t door = rng_skewed(random, 1, side - 1);
    for (int32_t y = -rng_between(random, 1, side); y < flat->height; y += side) {
        for (int32_t x = -1; x < flat->width; x += side) {
            flat_set_rect(flat, (tp_rect){x, y, side, 1}, TP_TILE_ROCK);
            flat_set_rect(flat, (tp_rect){x, y, 1, side}, TP_TILE_ROCK);
            if (rng_chance(random, 75)) {
                int32_t at = x + rng_between(random, 1, side - door);
                flat_set_rect(flat, (tp_rect){at, y, door, 1}, TP_TILE_OPEN);
            }
            if (rng_chance(random, 75)) {
                int32_t at = y + rng_between(random, 1, side - door);
                flat_set_rect(flat, (tp_rect){x, at, 1, door}, TP_TILE_OPEN);
            }
        }
    }
}

/* Each run of cells in a row has one way up, so one route joins any two cells. */
static void build_maze(rng *random, flat_map *flat) {
    int32_t lane = rng_skewed(random, 1, 8);
    int32_t pitch = lane + 1;
    flat_set_rect(flat, (tp_rect){0, 0, flat->width, flat->height}, TP_TILE_ROCK);
    for (int32_t y = 0; y < flat->height; y += pitch) {
        for (int32_t x = 0; x < flat->width;) {
            int32_t cells = y == 0 ? flat->width : rng_between(random, 1, 5);
            int32_t way_up = x + pitch * rng_between(random, 0, cells - 1);
            flat_set_rect(flat, (tp_rect){x, y, cells * pitch - 1, lane}, TP_TILE_OPEN);
            flat_set_rect(flat, (tp_rect){way_up, y - 1, lane, 1}, TP_TILE_OPEN);
            x += cells * pitch;
        }
    }
}

static void build_city(rng *random, flat_map *flat) {
    int32_t longest = rng_between(random, 3, 30);
    for (size_t left = flat_area(flat) / (size_t)(longest * longest) + 1; left > 0; left--) {
        flat_set_rect(flat, random_rect(random, flat, longest), TP_TILE_ROCK);
    }
}

/* Walls that meet only at their corners, which is where the diagonal rules differ. */
static void build_slanted_walls(rng *random, flat_map *flat) {
    for (int32_t left = rng_between(random, 1, 12); left > 0; left--) {
        tp_point at = random_tile(random, flat, 0);
        int32_t slope = rng_between(random, -1, 1);
        int32_t reach = rng_between(random, 1, flat->width);
        for (int32_t i = -reach; i <= reach; i++) {
            flat_set(flat, at.x + i, at.y + i * slope, TP_TILE_ROCK);
        }
    }
}

static void paint_cost(flat_map *flat, tp_rect area, int32_t cost) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            tp_tile walls = flat_tile(flat, x, y) & TP_TILE_ROCK;
            flat_set(flat, x, y, walls | TP_TILE(false, false, cost));
        }
    }
}

static void add_costs(rng *random, flat_map *flat) {
    int32_t highest = rng_chance(random, 70) ? rng_between(random, 2, 4) : TP_LIMIT_COST;
    if (rng_chance(random, 15)) {
        paint_cost(flat, (tp_rect){0, 0, flat->width, flat->height}, highest);
    }
    if (rng_chance(random, 60)) {
        for (int32_t left = rng_between(random, 1, 10); left > 0; left--) {
            tp_rect patch = random_rect(random, flat, 1 + (flat->width + flat->height) / 4);
            paint_cost(flat, patch, rng_between(random, 1, highest));
        }
        return;
    }
    for (size_t left = flat_area(flat) >> rng_between(random, 0, 5); left > 0; left--) {
        tp_rect speck = random_rect(random, flat, 1);
        paint_cost(flat, speck, rng_between(random, 1, highest));
    }
}

static void add_glass_and_smoke(rng *random, flat_map *flat) {
    for (size_t left = flat_area(flat) >> rng_between(random, 2, 9); left > 0; left--) {
        flat->tiles[flat_index(flat, random_tile(random, flat, 0))] ^= TP_TILE_OPAQUE;
    }
}

flat_map random_flat_sized(rng *random, int32_t width, int32_t height) {
    static void (*const builders[])(rng *, flat_map *) = {
        scatter_walls, scatter_walls, scatter_walls, build_rooms,
        build_maze,    build_city,    build_city,    build_slanted_walls};
    flat_map flat = flat_create(width, height);
    if (rng_chance(random, 90)) {
        builders[rng_between(random, 0, COUNT_OF(builders) - 1)](random, &flat);
    }
    if (rng_chance(random, 35)) {
        add_costs(random, &flat);
    }
    if (rng_chance(random, 30)) {
        add_glass_and_smoke(random, &flat);
    }
    if (rng_chance(random, 50)) {
        flat.tile_size = rng_skewed(random, 1, 1000);
        flat.origin = random_tile_near(random, flat.origin, 5000);
    }
    return flat;
}

static int32_t random_side(rng *random, int32_t longest) {
    if (longest > TP_BLOCK_SIDE && rng_chance(random, 25)) {
        int32_t blocks = rng_between(random, 1, longest / TP_BLOCK_SIDE);
        return blocks * TP_BLOCK_SIDE + rng_between(random, -1, 1);
    }
    return rng_between(random, 1, longest);
}

flat_map random_flat(rng *random) {
    static const tp_point largest[] = {{6, 6},   {12, 12},   {20, 20},   {40, 40}, {40, 40},
                                       {90, 90}, {140, 140}, {200, 200}, {600, 9}, {9, 600}};
    tp_point limit = largest[rng_between(random, 0, COUNT_OF(largest) - 1)];
    int32_t width = random_side(random, limit.x);
    int32_t height = random_side(random, limit.y);
    return random_flat_sized(random, width, height);
}

flat_map random_terrain(rng *random) {
    int32_t width = rng_between(random, 65, 200);
    flat_map flat = random_flat_sized(random, width, rng_between(random, 65, 200));
    int32_t lowest = rng_skewed(random, 1, TP_LIMIT_COST);
    int32_t highest = rng_skewed(random, lowest, TP_LIMIT_COST);
    paint_cost(&flat, (tp_rect){0, 0, flat.width, flat.height}, highest);
    int32_t longest = rng_skewed(random, 1, 40);
    for (size_t left = flat_area(&flat) / (size_t)(longest * longest); left > 0; left--) {
        tp_rect patch = random_rect(random, &flat, 2 * longest);
        paint_cost(&flat, patch, rng_between(random, lowest, highest));
    }
    return flat;
}

flat_map random_city(rng *random, int32_t width, int32_t height) {
    flat_map flat = flat_create(width, height);
    build_city(random, &flat);
    return flat;
}

static tp_point random_place(rng *random, const flat_map *flat, tp_space space) {
    return space == TP_SPACE_WORLD ? random_world_point(random, flat, 3)
                                   : random_tile(random, flat, 3);
}

static void random_shape(rng *random, const flat_map *flat, tp_edit *edit, tp_point *tiles) {
    edit->shape = (tp_edit_shape)rng_between(random, TP_SHAPE_CIRCLE, TP_SHAPE_TILES);
    edit->space = rng_chance(random, 30) ? TP_SPACE_WORLD : TP_SPACE_TILES;
    int32_t unit = edit->space == TP_SPACE_WORLD ? flat->tile_size : 1;
    tp_point at = random_place(random, flat, edit->space);
    if (edit->shape == TP_SHAPE_CIRCLE) {
        edit->center = at;
        edit->radius = rng_skewed(random, 0, (flat->width + flat->height) * unit / 3);
    } else if (edit->shape == TP_SHAPE_RECT) {
        edit->rect.width = rng_skewed(random, 0, 2 * flat->width * unit);
        edit->rect.height = rng_skewed(random, 0, 2 * flat->height * unit);
        edit->rect.x = at.x - edit->rect.width / 2;
        edit->rect.y = at.y - edit->rect.height / 2;
    } else {
        edit->tiles = tiles;
        edit->tile_count = (uint32_t)rng_skewed(random, 0, MOST_RANDOM_EDIT_TILES);
        for (uint32_t i = 0; i < edit->tile_count; i++) {
            tiles[i] = random_place(random, flat, edit->space);
        }
    }
}

void random_edits(rng *random, const flat_map *flat, edit_case *made) {
    made->count = (uint32_t)rng_skewed(random, 1, MOST_RANDOM_EDITS);
    for (uint32_t i = 0; i < made->count; i++) {
        tp_edit edit = tp_edit_defaults();
        edit.op = (tp_edit_op)rng_between(random, TP_EDIT_CARVE, TP_EDIT_PAINT);
        while (edit.op == TP_EDIT_PAINT && !edit.solid && !edit.opaque && !edit.cost) {
            edit.solid = (tp_paint)rng_between(random, TP_PAINT_KEEP, TP_PAINT_SET);
            edit.opaque = (tp_paint)rng_between(random, TP_PAINT_KEEP, TP_PAINT_SET);
            edit.cost = rng_skewed(random, 0, TP_LIMIT_COST);
        }
        random_shape(random, flat, &edit, made->tiles[i]);
        if (flat_is_game(flat)) {
            random_game_edit(random, flat, &edit);
        }
        made->edits[i] = edit;
    }
}

test_level level_from(flat_map flat) {
    test_level level = {.flat = flat, .map = flat_to_map(&flat)};
    EXPECT_OK(tp_scratch_create(NULL, &level.scratch));
    return level;
}

test_level random_level_from(rng *random, flat_map flat) {
    test_level level = level_from(flat);
    while (rng_chance(random, 50)) {
        edit_case made;
        random_edits(random, &level.flat, &made);
        level_edit(&level, made.edits, made.count);
    }
    return level;
}

test_level random_level(rng *random) {
    return random_level_from(random, random_flat(random));
}

test_level random_game_level(rng *random) {
    return random_level_from(random, random_game_flat(random));
}

test_level random_level_or_game(rng *random) {
    return rng_chance(random, 40) ? random_game_level(random) : random_level(random);
}

void level_edit(test_level *level, const tp_edit *edits, uint32_t count) {
    tp_map *edited = NULL;
    uint32_t changed = 0;
    EXPECT_OK(tp_map_edit(level->map, edits, count, &edited, &changed));
    EXPECT_EQUAL(changed, flat_edit(&level->flat, edits, count));
    EXPECT_EQUAL(edited == level->map, changed == 0);
    tp_map_release(level->map);
    level->map = edited;
}

void level_free(test_level *level) {
    property_case(NULL);
    tp_scratch_destroy(level->scratch);
    tp_map_release(level->map);
    flat_free(&level->flat);
}
