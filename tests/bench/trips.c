/* trips MAP SCENARIO VARIANT ROUNDS: asks for each row's path, with the budget raised, in rounds.
 * Prints a line per row: status, steps, cost, best nanoseconds. The status is "refused" for a trip
 * that is unreachable before any search. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCKED_TILES = 100, MANY_BLOCKED_TILES = 500 };
enum { PATCHES = 10, PATCH_RADIUS = 12, PATCH_COST = 3 };

typedef struct world {
    grid grid;
    tp_map *map;
    tp_scratch *scratch;
    uint64_t seed;
} world;

typedef struct trip {
    tp_path_options options;
    tp_point *blocked;
    const char *status;
    int32_t steps;
    int64_t cost, best_ns;
} trip;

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
    to_change->blocked = allocate_zeroed(count, sizeof(tp_point));
    for (uint32_t i = 0; i < count; i++) {
        to_change->blocked[i] = random_tile(&in->seed, &in->grid, false);
    }
    to_change->options.movement.blocked = to_change->blocked;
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
        to_change->blocked[i] = at;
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

typedef struct variant {
    const char *name;
    void (*change_trip)(world *in, trip *to_change);
    void (*change_map)(world *in);
} variant;

static const variant variants[] = {
    {"shortest", NULL, NULL},          {"astar", use_astar, NULL},
    {"blocked", block_anywhere, NULL}, {"blocked500", block_many, NULL},
    {"crowd", block_near_route, NULL}, {"size2", use_size_2, NULL},
    {"never", forbid_diagonals, NULL}, {"wall", aim_at_wall_beside_goal, NULL},
    {"rock", aim_at_any_wall, NULL},   {"patches", NULL, paint_patches},
};

static const variant *find_variant(const char *name) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (strcmp(variants[i].name, name) == 0) {
            return &variants[i];
        }
    }
    give_up("no such variant", name);
}

static const char *status_of(const tp_path_result *result) {
    if (result->status != TP_STATUS_UNREACHABLE) {
        return result->status == TP_STATUS_FOUND ? "found" : "exhausted";
    }
    return result->reason == TP_REASON_NO_ROUTE || result->path_count > 0 ? "unreachable"
                                                                          : "refused";
}

static void run_trip(const world *in, trip *to_run) {
    tp_path_result result;
    int64_t start = now_ns();
    must(tp_path(in->map, in->scratch, &to_run->options, &result));
    keep_best(&to_run->best_ns, start);
    to_run->status = status_of(&result);
    to_run->steps = result.steps;
    to_run->cost = result.cost;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        give_up("usage", "trips MAP SCENARIO VARIANT ROUNDS");
    }
    const variant *chosen = find_variant(argv[3]);
    world in = {.grid = read_grid(argv[1]), .scratch = new_scratch()};
    in.map = map_from_grid(&in.grid, NULL);
    scenario rows = read_scenario(argv[2]);
    size_t count = rows.count;
    trip *trips = allocate_zeroed(count, sizeof *trips);
    for (size_t i = 0; i < count; i++) {
        trips[i].options = rows.trips[i];
        trips[i].options.max_steps = TP_LIMIT_STEPS;
    }
    free(rows.trips);
    if (chosen->change_map) {
        chosen->change_map(&in);
    }
    for (size_t i = 0; i < count && chosen->change_trip; i++) {
        chosen->change_trip(&in, &trips[i]);
    }
    for (int32_t round = parse_number(argv[4]); round > 0; round--) {
        for (size_t i = 0; i < count; i++) {
            run_trip(&in, &trips[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        printf("%s\t%" PRId32 "\t%" PRId64 "\t%" PRId64 "\n", trips[i].status, trips[i].steps,
               trips[i].cost, trips[i].best_ns);
        free(trips[i].blocked);
    }
    free(trips);
    free(in.grid.tiles);
    tp_scratch_destroy(in.scratch);
    tp_map_release(in.map);
    return 0;
}
