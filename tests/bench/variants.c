/* The variants of `trips`, all of which release 1.0.0 has too. */
#include "tests/bench/trips.h"

enum { BLOCKED_TILES = 100, MANY_BLOCKED_TILES = 500 };
enum { PATCHES = 10, PATCH_RADIUS = 12, PATCH_COST = 3 };

static void use_astar(world *in, trip *to_change) {
    (void)in;
    to_change->options.algorithm = TP_ALGORITHM_ASTAR;
}

static void use_size_2(world *in, trip *to_change) {
    (void)in;
    to_change->options.movement.size = 2;
}

static void forbid_diagonals(world *in, trip *to_change) {
    (void)in;
    to_change->options.movement.diagonal = TP_DIAGONAL_NEVER;
}

static void block_tiles(world *in, trip *to_change, uint32_t count) {
    tp_point *blocked = to_change->owned = allocate_zeroed(count, sizeof(tp_point));
    for (uint32_t i = 0; i < count; i++) {
        blocked[i] = random_tile(&in->seed, &in->grid, false);
    }
    to_change->options.movement.blocked = blocked;
    to_change->options.movement.blocked_count = count;
}

static void block_anywhere(world *in, trip *to_change) {
    block_tiles(in, to_change, BLOCKED_TILES);
}

static void block_many(world *in, trip *to_change) {
    block_tiles(in, to_change, MANY_BLOCKED_TILES);
}

static void block_near_route(world *in, trip *to_change) {
    tp_path_result route;
    must(tp_path(in->map, in->scratch, &to_change->options, &route));
    block_anywhere(in, to_change);
    for (int i = 0; i < BLOCKED_TILES && route.path_count > 0; i++) {
        tp_point at = route.path[random_below(&in->seed, (int32_t)route.path_count)];
        at.x += random_below(&in->seed, 9) - 4;
        at.y += random_below(&in->seed, 9) - 4;
        ((tp_point *)to_change->owned)[i] = at;
    }
}

static void aim_at_wall_beside_goal(world *in, trip *to_change) {
    tp_point *goal = &to_change->options.to;
    int32_t direction = random_below(&in->seed, 4);
    while (!is_solid(&in->grid, *goal)) {
        *(direction & 1 ? &goal->x : &goal->y) += direction & 2 ? 1 : -1;
    }
    to_change->options.partial = true;
}

static void aim_at_any_wall(world *in, trip *to_change) {
    to_change->options.to = random_tile(&in->seed, &in->grid, true);
    to_change->options.partial = true;
}

static void paint_patches(world *in) {
    tp_edit edits[PATCHES];
    for (int i = 0; i < PATCHES; i++) {
        edits[i] = tp_edit_defaults();
        edits[i].op = TP_EDIT_PAINT;
        edits[i].shape = TP_SHAPE_CIRCLE;
        edits[i].center = random_tile(&in->seed, &in->grid, false);
        edits[i].radius = PATCH_RADIUS;
        edits[i].cost = PATCH_COST;
    }
    tp_map *plain = in->map;
    must(tp_map_edit(plain, edits, PATCHES, &in->map, NULL));
    tp_map_release(plain);
}

const variant variants[] = {
    {"shortest", NULL, NULL},          {"astar", use_astar, NULL},
    {"blocked", block_anywhere, NULL}, {"blocked500", block_many, NULL},
    {"crowd", block_near_route, NULL}, {"size2", use_size_2, NULL},
    {"never", forbid_diagonals, NULL}, {"wall", aim_at_wall_beside_goal, NULL},
    {"rock", aim_at_any_wall, NULL},   {"patches", NULL, paint_patches},
};

const size_t variant_count = COUNT_OF(variants);
