/* With trips.c this is the program `orders`, whose variants need kinds, profiles and portals. */
#include "tests/bench/game.h"
#include "tests/bench/trips.h"

#include <stdlib.h>

enum { DANGERS = 40, DANGER_RADIUS = 8, DANGER_COST = 10, RANGE = 24 };
enum { FLOORS = 8, FLOORS_ACROSS = 4, STAIRS = 3 };

static const tp_movement_extras on_foot = {.profile = "p0"};

static void add_solid_lakes(world *in) {
    paint_lakes(&in->map, true);
}

static void add_lakes(world *in) {
    paint_lakes(&in->map, false);
    declare_profiles(&in->map, 1, 1);
}

static void add_lakes_for_size_3(world *in) {
    paint_lakes(&in->map, false);
    declare_profiles(&in->map, 1, 3);
}

static void use_profile(world *in, trip *to_change) {
    (void)in;
    to_change->options.movement.extras = &on_foot;
}

static void avoid_danger(world *in, trip *to_change) {
    struct {
        tp_movement_extras extras;
        tp_avoid circles[DANGERS];
    } *danger = to_change->owned = allocate_zeroed(1, sizeof *danger);
    for (int i = 0; i < DANGERS; i++) {
        danger->circles[i] = (tp_avoid){.shape = TP_SHAPE_CIRCLE,
                                        .center = random_tile(&in->seed, &in->grid, false),
                                        .radius = DANGER_RADIUS,
                                        .add = DANGER_COST};
    }
    danger->extras = on_foot;
    danger->extras.avoid = danger->circles;
    danger->extras.avoid_count = DANGERS;
    to_change->options.movement.extras = &danger->extras;
}

static void stop_in_range(world *in, trip *to_change) {
    tp_orders *orders = to_change->owned = allocate_zeroed(1, sizeof *orders);
    *orders = tp_orders_defaults();
    orders->within = RANGE;
    orders->in_sight = true;
    orders->sight_mode = TP_SIGHT_FAIR;
    to_change->options.orders = orders;
    use_profile(in, to_change);
}

/* A line of rock parts the floors. */
static tp_point on_floor(const grid *plan, tp_point at, int32_t floor) {
    return (tp_point){at.x + floor % FLOORS_ACROSS * (plan->width + 1),
                      at.y + floor / FLOORS_ACROSS * (plan->height + 1)};
}

static tp_map *lay_out_floors(const grid *plan) {
    grid floors = {FLOORS_ACROSS * (plan->width + 1), FLOORS / FLOORS_ACROSS * (plan->height + 1),
                   NULL};
    floors.tiles = allocate_zeroed((size_t)floors.width * (size_t)floors.height, sizeof(tp_tile));
    for (int32_t i = 0; i < floors.width * floors.height; i++) {
        int32_t x = i % floors.width % (plan->width + 1);
        int32_t y = i / floors.width % (plan->height + 1);
        bool inside = x < plan->width && y < plan->height;
        floors.tiles[i] = inside ? plan->tiles[y * plan->width + x] : TP_TILE_ROCK;
    }
    tp_map *map = map_from_grid(&floors, NULL);
    free(floors.tiles);
    return map;
}

/* Stairs stand where some trip starts, so they are seldom walled in. */
static void build_floors(world *in) {
    tp_map_release(in->map);
    in->map = lay_out_floors(&in->grid);
    for (int32_t i = 0; i < STAIRS * (FLOORS - 1); i++) {
        tp_point at = in->rows.trips[random_below(&in->seed, (int32_t)in->rows.count)].from;
        tp_point foot = on_floor(&in->grid, at, i / STAIRS);
        tp_point head = on_floor(&in->grid, at, i / STAIRS + 1);
        apply_edits(&in->map, (tp_edit[]){connection(foot, head), connection(head, foot)}, 2);
    }
}

static void pick_floors(world *in, trip *to_change) {
    tp_path_options *options = &to_change->options;
    options->from = on_floor(&in->grid, options->from, random_below(&in->seed, FLOORS));
    options->to = on_floor(&in->grid, options->to, random_below(&in->seed, FLOORS));
}

const variant variants[] = {
    {"solid", NULL, add_solid_lakes},
    {"profile", use_profile, add_lakes},
    {"size3", use_profile, add_lakes_for_size_3},
    {"avoid", avoid_danger, add_lakes},
    {"range", stop_in_range, add_lakes},
    {"floors", pick_floors, build_floors},
};

const size_t variant_count = COUNT_OF(variants);
