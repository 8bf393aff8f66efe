/* trips MAP SCENARIO VARIANT ROUNDS: asks for each row's path, with the budget raised, in rounds.
 * Prints a line per row: status, steps, cost, best nanoseconds. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRIPS = 65536, BLOCKED_TILES = 100, PATCHES = 10, PATCH_RADIUS = 12, PATCH_COST = 3 };

typedef struct world {
    grid grid;
    tp_map *map;
    tp_scratch *scratch;
    uint64_t seed;
} world;

typedef struct trip {
    tp_path_options options;
    tp_point *blocked;
    tp_status status;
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

static void block_anywhere(world *in, trip *to_change) {
    to_change->blocked = allocate_zeroed(BLOCKED_TILES, sizeof(tp_point));
    for (int i = 0; i < BLOCKED_TILES; i++) {
        to_change->blocked[i] = random_tile(&in->seed, &in->grid, false);
    }
    to_change->options.movement.blocked = to_change->blocked;
    to_change->options.movement.blocked_count = BLOCKED_TILES;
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
    {"shortest", NULL, NULL},
    {"astar", use_astar, NULL},
    {"blocked", block_anywhere, NULL},
    {"crowd", block_near_route, NULL},
    {"size2", use_size_2, NULL},
    {"never", forbid_diagonals, NULL},
    {"wall", aim_at_wall_beside_goal, NULL},
    {"rock", aim_at_any_wall, NULL},
    {"patches", NULL, paint_patches},
};

static const variant *find_variant(const char *name) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (strcmp(variants[i].name, name) == 0) {
            return &variants[i];
        }
    }
    give_up("no such variant", name);
}

static size_t read_trips(const char *file, trip *trips) {
    FILE *stream = fopen(file, "r");
    if (stream == NULL) {
        give_up("cannot read", file);
    }
    size_t count = 0;
    char line[1024];
    char ends[4][8];
    while (count < MAX_TRIPS && fgets(line, sizeof line, stream)) {
        if (sscanf(line, "%*s %*s %*s %*s %7s %7s %7s %7s", ends[0], ends[1], ends[2], ends[3]) ==
            4) {
            tp_path_options options = tp_path_defaults();
            options.from = (tp_point){parse_number(ends[0]), parse_number(ends[1])};
            options.to = (tp_point){parse_number(ends[2]), parse_number(ends[3])};
            options.max_steps = TP_LIMIT_STEPS;
            trips[count++].options = options;
        }
    }
    fclose(stream);
    return count;
}

static void run_trip(const world *in, trip *to_run) {
    tp_path_result result;
    int64_t start = now_ns();
    must(tp_path(in->map, in->scratch, &to_run->options, &result));
    keep_best(&to_run->best_ns, start);
    to_run->status = result.status;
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
    trip *trips = allocate_zeroed(MAX_TRIPS, sizeof *trips);
    size_t count = read_trips(argv[2], trips);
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
    static const char *const statuses[] = {"found", "unreachable", "exhausted"};
    for (size_t i = 0; i < count; i++) {
        printf("%s\t%" PRId32 "\t%" PRId64 "\t%" PRId64 "\n", statuses[trips[i].status],
               trips[i].steps, trips[i].cost, trips[i].best_ns);
        free(trips[i].blocked);
    }
    free(trips);
    free(in.grid.tiles);
    tp_scratch_destroy(in.scratch);
    tp_map_release(in.map);
    return 0;
}
