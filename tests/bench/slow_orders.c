#include "tests/bench/slow_orders.h"

#include "tests/bench/game.h"
#include "tests/bench/grounds.h"

enum { NEAR = 100 };

static struct {
    tp_point far[TP_LIMIT_GOALS], near[TP_LIMIT_GOALS], only[TP_LIMIT_ONLY];
    int32_t source_costs[TP_LIMIT_GOALS];
    tp_avoid small[TP_LIMIT_AVOID], large[TP_LIMIT_AVOID];
    tp_observer observers[TP_LIMIT_OBSERVERS];
} lists;

static tp_avoid circle(tp_point center, int32_t radius) {
    return (tp_avoid){.shape = TP_SHAPE_CIRCLE, .center = center, .radius = radius, .add = 1};
}

void slow_orders_prepare(void) {
    uint64_t seed = 0;
    for (int32_t i = 0; i < TP_LIMIT_GOALS; i++) {
        lists.far[i] = scatter(&seed, MIDDLE);
        lists.near[i] = scatter(&seed, NEAR);
        lists.source_costs[i] = random_below(&seed, TP_LIMIT_SOURCE_COST);
    }
    for (int32_t i = 0; i < TP_LIMIT_ONLY; i++) {
        lists.only[i] = scatter(&seed, i % 2 ? NEAR : MIDDLE);
    }
    for (int32_t i = 0; i < TP_LIMIT_AVOID; i++) {
        lists.small[i] = circle(scatter(&seed, NEAR), 12);
        lists.large[i] = circle(scatter(&seed, MIDDLE), MIDDLE);
    }
    /* With any more than this in view, they would be priced out. */
    for (int32_t i = 0; i < TP_LIMIT_OBSERVERS; i++) {
        lists.observers[i] = (tp_observer){.from = scatter(&seed, MIDDLE), .radius = i % 2};
    }
}

tp_map *slow_order_portals(tp_map *plain) {
    tp_map *map = tp_map_retain(plain);
    scatter_portals(&map, TP_LIMIT_PORTALS, NEAR);
    return map;
}

tp_movement slow_order_movement(const slow_order *self, tp_movement_extras *extras) {
    *extras = (tp_movement_extras){
        .avoid = self->with & SMALL_AVOID ? lists.small : lists.large,
        .avoid_count = self->with & (SMALL_AVOID | LARGE_AVOID) ? TP_LIMIT_AVOID : 0};
    tp_movement movement = tp_path_defaults().movement;
    movement.size = self->with & SIZE_16 ? TP_LIMIT_UNIT_SIZE : 1;
    movement.extras = extras;
    return movement;
}

static tp_listing listing_of(const slow_order *self) {
    return (tp_listing){.only = lists.only,
                        .only_count = self->with & ONLY ? TP_LIMIT_ONLY : 0,
                        .has_only = self->with & ONLY,
                        .encoding = self->with & RUNS ? TP_ENCODING_RUNS : TP_ENCODING_TILES};
}

static int32_t path(const tp_map *map, tp_scratch *scratch, const slow_order *self) {
    tp_orders orders = tp_orders_defaults();
    orders.within = self->within;
    orders.in_sight = self->with & IN_SIGHT;
    orders.sight_mode = orders.in_sight ? TP_SIGHT_FAIR : orders.sight_mode;
    orders.flee = self->with & FLEE;
    tp_movement_extras extras;
    tp_path_options options = tp_path_defaults();
    options.from = start;
    options.to = far_goal;
    options.goals = self->with & NEAR_GOALS ? lists.near : lists.far;
    options.goal_count = self->with & (FAR_GOALS | NEAR_GOALS) ? TP_LIMIT_GOALS : 0;
    options.movement = slow_order_movement(self, &extras);
    options.algorithm = self->with & BY_ASTAR ? TP_ALGORITHM_ASTAR : TP_ALGORITHM_SHORTEST;
    options.partial = options.smooth = self->with & SMOOTH;
    options.orders = self->within ? &orders : NULL;
    tp_path_result result;
    must(tp_path(map, scratch, &options, &result));
    return result.steps;
}

static int32_t flood(const tp_map *map, tp_scratch *scratch, const slow_order *self) {
    tp_listing listing = listing_of(self);
    tp_flood_options options = tp_flood_defaults();
    options.from = start;
    options.listing = &listing;
    tp_tiles_result result;
    must(tp_flood(map, scratch, &options, &result));
    return result.steps;
}

static int32_t field(const tp_map *map, tp_scratch *scratch, const slow_order *self) {
    tp_listing listing = listing_of(self);
    tp_movement_extras extras;
    tp_field_options options = tp_field_defaults();
    options.sources = self->with & FAR_GOALS ? lists.far : &start;
    options.source_count = self->with & FAR_GOALS ? TP_LIMIT_GOALS : 1;
    options.source_costs = lists.source_costs;
    options.movement = slow_order_movement(self, &extras);
    options.listing = &listing;
    tp_field_result result;
    must(tp_field(map, scratch, &options, &result));
    return result.steps;
}

static int32_t fov(const tp_map *map, tp_scratch *scratch, const slow_order *self) {
    tp_listing listing = listing_of(self);
    tp_fov_options options = tp_fov_defaults();
    options.observers = lists.observers;
    options.observer_count = TP_LIMIT_OBSERVERS;
    options.walls = true;
    options.listing = &listing;
    tp_tiles_result result;
    must(tp_fov(map, scratch, &options, &result));
    return result.steps;
}

const slow_order slow_orders[] = {
    {"shortest, 256 small avoid", path, SMALL_AVOID, 0},
    {"shortest, 256 large avoid", path, LARGE_AVOID, 0},
    {"shortest, 256 large avoid, size 16, smooth", path, LARGE_AVOID | SIZE_16 | SMOOTH, 0},
    {"astar, 256 large avoid", path, LARGE_AVOID | BY_ASTAR, 0},
    {"shortest, 4096 portals", path, PORTALS, 0},
    {"shortest, 4096 portals, 1024 goals", path, PORTALS | FAR_GOALS | SMOOTH, 0},
    {"astar, 4096 portals, 1024 goals", path, PORTALS | FAR_GOALS | BY_ASTAR, 0},
    {"within 4, 1024 goals", path, FAR_GOALS, 4},
    {"within 1024, in_sight", path, IN_SIGHT, TP_LIMIT_RADIUS},
    {"within 1024, in_sight, 1024 goals", path, FAR_GOALS | IN_SIGHT, TP_LIMIT_RADIUS},
    {"flee 1024, 1024 goals, partial", path, NEAR_GOALS | FLEE | SMOOTH, TP_LIMIT_RADIUS},
    {"flee 24, in_sight, 1024 goals", path, NEAR_GOALS | FLEE | IN_SIGHT, 24},
    {"flee 1024, in_sight, 1024 goals", path, FAR_GOALS | FLEE | IN_SIGHT, TP_LIMIT_RADIUS},
    {"flee, everything", path,
     PORTALS | LARGE_AVOID | NEAR_GOALS | FLEE | IN_SIGHT | SIZE_16 | SMOOTH, TP_LIMIT_RADIUS},
    {"flood, 4096 only", flood, ONLY, 0},
    {"flood, 4096 portals, runs", flood, PORTALS | RUNS, 0},
    {"field, 4096 only", field, ONLY, 0},
    {"field, 4096 portals, runs", field, PORTALS | RUNS, 0},
    {"field, 1024 source_costs, 256 large avoid", field, FAR_GOALS | LARGE_AVOID, 0},
    {"field, 4096 portals, everything", field,
     PORTALS | FAR_GOALS | LARGE_AVOID | SIZE_16 | ONLY | RUNS, 0},
    {"fov, 1024 observers, runs", fov, RUNS, 0},
    {"fov, 1024 observers, 4096 only", fov, ONLY, 0},
};

const size_t slow_order_count = COUNT_OF(slow_orders);
