/* slowest ROUNDS [CASE [GROUND]]: tries every case on every ground, at the default budget, looking
 * for work that hides inside a step. Prints case, ground, steps and best nanoseconds, first for
 * the yardstick. A crowd may take more than 4096 steps, and its time is then for each 4096.
 * CASE and GROUND keep the names that contain them. */
#include "tests/bench/grounds.h"
#include "tests/bench/slow_orders.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OBSERVERS = 256 };

enum {
    LARGE_UNIT = 1 << 0,
    BLOCKED_NEAR = 1 << 1,
    BLOCKED_FAR = 1 << 2,  /* over the whole map */
    MANY = 1 << 3,         /* goals, sources or observers, over the whole map */
    RING = 1 << 4,         /* goals, all about as far from the start */
    OPEN_ENDS = 1 << 5,    /* allow_blocked_start and allow_blocked_goal */
    OUTSIDE_GOAL = 1 << 6, /* with `partial` */
    EXTRAS = 1 << 7,       /* the longest reply: partial, smooth, trace, walls, list */
    CONE = 1 << 8,
    EVERYTHING = LARGE_UNIT | BLOCKED_FAR | MANY | OPEN_ENDS | EXTRAS
};

typedef struct test_case test_case;
struct test_case {
    const char *name;
    int32_t (*run)(const tp_map *map, tp_scratch *scratch, const test_case *self);
    unsigned with;
    tp_algorithm algorithm;
    tp_heuristic heuristic;
    tp_tie tie;
    tp_diagonal diagonal;
    int32_t weight_percent;
    tp_sight_mode mode;
    const slow_order *order;
};

static struct {
    tp_point near[TP_LIMIT_BLOCKED], far[TP_LIMIT_BLOCKED];
    tp_point scattered[TP_LIMIT_GOALS], ring[TP_LIMIT_GOALS];
    tp_point moves[TP_LIMIT_MOVES], walk[TP_MAX_STEPS];
    tp_observer observers[OBSERVERS];
} lists;

static void make_lists(void) {
    uint64_t seed = 0;
    for (int32_t i = 0; i < TP_LIMIT_BLOCKED; i++) {
        lists.near[i] = scatter(&seed, 100);
        lists.far[i] = scatter(&seed, MIDDLE);
    }
    for (int32_t i = 0; i < TP_LIMIT_GOALS; i++) {
        lists.scattered[i] = scatter(&seed, MIDDLE);
        int64_t squared = 0;
        while (squared < 1900 * 1900L || squared > 1901 * 1901L) {
            lists.ring[i] = scatter(&seed, MIDDLE);
            int64_t dx = lists.ring[i].x - start.x;
            int64_t dy = lists.ring[i].y - start.y;
            squared = dx * dx + dy * dy;
        }
    }
    for (int32_t i = 0; i < TP_LIMIT_MOVES; i++) {
        lists.moves[i].x = i < TP_LIMIT_MOVE_LENGTH ? i + 1 : i - TP_LIMIT_MOVES;
        lists.moves[i].y = random_below(&seed, 2 * TP_LIMIT_MOVE_LENGTH) - TP_LIMIT_MOVE_LENGTH;
    }
    for (int32_t i = 0; i < TP_MAX_STEPS; i++) {
        int32_t out = i < TP_MAX_STEPS / 2 ? i : TP_MAX_STEPS - i;
        lists.walk[i] = (tp_point){start.x - out, start.y - out};
    }
    for (int32_t i = 0; i < OBSERVERS; i++) {
        lists.observers[i] = (tp_observer){.from = lists.scattered[i], .radius = 2};
    }
}

static tp_movement movement_of(const test_case *self) {
    tp_movement movement = tp_path_defaults().movement;
    movement.diagonal = self->diagonal;
    movement.size = self->with & LARGE_UNIT ? TP_LIMIT_UNIT_SIZE : 1;
    movement.blocked = self->with & BLOCKED_NEAR ? lists.near : lists.far;
    movement.blocked_count = self->with & (BLOCKED_NEAR | BLOCKED_FAR) ? TP_LIMIT_BLOCKED : 0;
    movement.allow_blocked_start = movement.allow_blocked_goal = self->with & OPEN_ENDS;
    return movement;
}

static tp_sight sight_of(const test_case *self) {
    tp_movement movement = movement_of(self);
    return (tp_sight){
        .mode = self->mode, .blocked = movement.blocked, .blocked_count = movement.blocked_count};
}

static int32_t path(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    tp_path_options options = tp_path_defaults();
    options.from = start;
    options.to = self->with & OUTSIDE_GOAL ? (tp_point){SIDE + 5000, -5000} : far_goal;
    options.goals = self->with & RING ? lists.ring : lists.scattered;
    options.goal_count = self->with & (MANY | RING) ? TP_LIMIT_GOALS : 0;
    options.movement = movement_of(self);
    options.algorithm = self->algorithm;
    options.heuristic = self->heuristic;
    options.tie = self->tie;
    options.weight_percent = self->weight_percent ? self->weight_percent : options.weight_percent;
    options.moves = lists.moves;
    options.move_count = self->algorithm == TP_ALGORITHM_BFS ? TP_LIMIT_MOVES : 0;
    options.partial = self->with & (EXTRAS | OUTSIDE_GOAL);
    options.smooth = options.trace = self->with & EXTRAS;
    options.max_path = self->with & EXTRAS ? TP_LIMIT_PATH : TP_MAX_PATH;
    tp_path_result result;
    must(tp_path(map, scratch, &options, &result));
    return result.steps;
}

static int32_t flood(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    tp_flood_options options = tp_flood_defaults();
    options.from = start;
    options.movement = movement_of(self);
    tp_tiles_result result;
    must(tp_flood(map, scratch, &options, &result));
    return result.steps;
}

static int32_t field(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    tp_field_options options = tp_field_defaults();
    options.sources = self->with & MANY ? lists.scattered : &start;
    options.source_count = self->with & MANY ? TP_LIMIT_GOALS : 1;
    options.movement = movement_of(self);
    options.movement.allow_blocked_goal = false;
    tp_field_result result;
    must(tp_field(map, scratch, &options, &result));
    return result.steps;
}

static int32_t verify(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    tp_verify_options options = tp_verify_defaults();
    options.path = lists.walk;
    options.path_count = TP_MAX_STEPS;
    options.movement = movement_of(self);
    tp_verify_result result;
    must(tp_verify(map, scratch, &options, &result));
    return result.steps;
}

static int32_t los(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    tp_los_options options = tp_los_defaults();
    options.from = start;
    options.to = (tp_point){2, 2};
    options.sight = sight_of(self);
    options.list = true;
    tp_los_result result;
    must(tp_los(map, scratch, &options, &result));
    return result.steps;
}

static int32_t fov(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    tp_fov_options options = tp_fov_defaults();
    options.observer = (tp_observer){.from = start, .radius = 36};
    if (self->with & CONE) {
        options.observer.radius = 64;
        options.observer.shape = TP_RANGE_CONE;
        options.observer.facing = TP_FACING_LEFT;
    }
    options.observers = lists.observers;
    options.observer_count = self->with & MANY ? OBSERVERS : 0;
    options.sight = sight_of(self);
    options.walls = true;
    tp_tiles_result result;
    must(tp_fov(map, scratch, &options, &result));
    return result.steps;
}

static int32_t overlap(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    (void)self;
    tp_overlap_options options = tp_overlap_defaults();
    options.box = (tp_box){MIDDLE, 0, MIDDLE + 1, SIDE};
    tp_overlap_result result;
    must(tp_overlap(map, scratch, &options, &result));
    return result.steps;
}

#define ASTAR .algorithm = TP_ALGORITHM_ASTAR

static const test_case yardstick = {"yardstick", path, ASTAR};

static const test_case cases[] = {
    {"shortest", path, .with = 0},
    {"shortest, diagonal loose", path, .diagonal = TP_DIAGONAL_LOOSE},
    {"shortest, diagonal always", path, .diagonal = TP_DIAGONAL_ALWAYS},
    {"shortest, diagonal never", path, .diagonal = TP_DIAGONAL_NEVER},
    {"shortest, size 16", path, .with = LARGE_UNIT},
    {"shortest, 4096 blocked near", path, .with = BLOCKED_NEAR},
    {"shortest, 4096 blocked far", path, .with = BLOCKED_FAR},
    {"shortest, 1024 goals scattered", path, .with = MANY},
    {"shortest, 1024 goals in a ring", path, .with = RING},
    {"shortest, partial", path, .with = OUTSIDE_GOAL},
    {"shortest, partial, size 16", path, .with = OUTSIDE_GOAL | LARGE_UNIT},
    {"shortest, smooth and trace", path, .with = EXTRAS},
    {"shortest, smooth, never", path, .with = EXTRAS, .diagonal = TP_DIAGONAL_NEVER},
    {"shortest, smooth, size 16", path, .with = EXTRAS | LARGE_UNIT},
    {"shortest, everything", path, .with = EVERYTHING},
    {"shortest, everything, ring", path, .with = EVERYTHING | RING},
    {"astar", path, ASTAR},
    {"astar, larger_g", path, ASTAR, .tie = TP_TIE_LARGER_G},
    {"astar, smaller_g", path, ASTAR, .tie = TP_TIE_SMALLER_G},
    {"astar, weight 10000", path, ASTAR, .weight_percent = TP_LIMIT_WEIGHT_PERCENT},
    {"astar, size 16", path, ASTAR, .with = LARGE_UNIT},
    {"astar, ring, octile", path, ASTAR, .with = RING},
    {"astar, ring, manhattan", path, ASTAR, .with = RING, .heuristic = TP_HEURISTIC_MANHATTAN},
    {"astar, ring, euclidean", path, ASTAR, .with = RING, .heuristic = TP_HEURISTIC_EUCLIDEAN},
    {"astar, ring, zero, partial", path, ASTAR, .with = RING | EXTRAS,
     .heuristic = TP_HEURISTIC_ZERO},
    {"astar, everything, ring", path, ASTAR, .with = EVERYTHING | RING,
     .heuristic = TP_HEURISTIC_EUCLIDEAN},
    {"dijkstra, everything, ring", path, .with = EVERYTHING | RING,
     .algorithm = TP_ALGORITHM_DIJKSTRA},
    {"greedy, smoothed zigzag", path, .with = EXTRAS, .algorithm = TP_ALGORITHM_GREEDY,
     .heuristic = TP_HEURISTIC_EUCLIDEAN, .diagonal = TP_DIAGONAL_NEVER},
    {"greedy, everything, ring", path, .with = EVERYTHING | RING, .algorithm = TP_ALGORITHM_GREEDY,
     .heuristic = TP_HEURISTIC_EUCLIDEAN},
    {"bfs, 32 moves", path, .algorithm = TP_ALGORITHM_BFS},
    {"bfs, everything, ring", path, .with = EVERYTHING | RING, .algorithm = TP_ALGORITHM_BFS,
     .tie = TP_TIE_LISTED},
    {"flood, size 16, 4096 blocked", flood, .with = LARGE_UNIT | BLOCKED_FAR},
    {"field", field, .with = 0},
    {"field, 1024 sources", field, .with = MANY},
    {"field, everything", field, .with = EVERYTHING},
    {"verify, size 16", verify, .with = LARGE_UNIT},
    {"verify, everything", verify, .with = EVERYTHING},
    {"los, 4096 blocked", los, .with = BLOCKED_FAR, .mode = TP_SIGHT_FAIR},
    {"fov, 4096 blocked", fov, .with = BLOCKED_NEAR},
    {"fov, fair", fov, .mode = TP_SIGHT_FAIR},
    {"fov, bresenham cone", fov, .with = CONE, .mode = TP_SIGHT_BRESENHAM},
    {"fov, 256 observers, 4096 blocked", fov, .with = MANY | BLOCKED_FAR},
    {"overlap, one column", overlap, .with = 0},
};

static void time_case(const test_case *self, const char *ground_name, const tp_map *map,
                      tp_scratch *scratch, int32_t rounds) {
    int32_t steps = self->run(map, scratch, self); /* grows the scratch */
    int64_t best = 0;
    for (int32_t round = 0; round < rounds; round++) {
        int64_t began = thread_ns();
        self->run(map, scratch, self);
        int64_t took = thread_ns() - began;
        best = round == 0 || took < best ? took : best;
    }
    best = steps > TP_MAX_STEPS ? best * TP_MAX_STEPS / steps : best;
    printf("%s\t%s\t%" PRId32 "\t%" PRId64 "\n", self->name, ground_name, steps, best);
}

#if TP_ENGINE > 1
static int32_t order(const tp_map *map, tp_scratch *scratch, const test_case *self) {
    return self->order->run(map, scratch, self->order);
}

static void time_orders(const char *wanted, const char *ground_name, tp_map *plain,
                        tp_scratch *scratch, int32_t rounds) {
    slow_orders_prepare();
    tp_map *with_portals = slow_order_portals(plain);
    for (size_t i = 0; i < slow_order_count + slow_crowd_count; i++) {
        const slow_order *each =
            i < slow_order_count ? &slow_orders[i] : &slow_crowds[i - slow_order_count];
        /* A large crowd is slow, and its time goes on its units, so one ground is enough. */
        bool is_large_crowd = i >= slow_order_count && !(each->with & FEW);
        if (strstr(each->name, wanted) && (!is_large_crowd || ground_name == grounds[0].name)) {
            time_case(&(test_case){each->name, order, .order = each}, ground_name,
                      each->with & PORTALS ? with_portals : plain, scratch, rounds);
        }
    }
    tp_map_release(with_portals);
}
#endif

int main(int argc, char **argv) {
    if (argc < 2) {
        give_up("usage", "slowest ROUNDS [CASE [GROUND]]");
    }
    int32_t rounds = parse_number(argv[1]);
    tp_scratch *scratch = new_scratch();
    make_lists();
    tp_map *map = make_ground(&grounds[0]);
    time_case(&yardstick, "empty", map, scratch, 20 * rounds);
    tp_map_release(map);
    for (const ground *kind = grounds; kind < grounds + ground_count; kind++) {
        if (argc > 3 && !strstr(kind->name, argv[3])) {
            continue;
        }
        map = make_ground(kind);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            if (argc < 3 || strstr(cases[i].name, argv[2])) {
                time_case(&cases[i], kind->name, map, scratch, rounds);
            }
        }
#if TP_ENGINE > 1
        time_orders(argc < 3 ? "" : argv[2], kind->name, map, scratch, rounds);
#endif
        tp_map_release(map);
    }
    tp_scratch_destroy(scratch);
    return 0;
}
