#include "tests/support/property.h"
#include "tests/support/random_query.h"

static tp_point random_eye(rng *random, const flat_map *flat) {
    return rng_chance(random, 10) ? random_tile(random, flat, 2) : random_position(random, flat, 1);
}

static tp_sight random_sight(rng *random, const flat_map *flat, tp_point focus, tp_point *blocked) {
    tp_sight sight = {.blocked = blocked};
    sight.mode = (tp_sight_mode)rng_between(random, TP_SIGHT_SUPERCOVER, TP_SIGHT_BRESENHAM);
    sight.stopped_by = rng_chance(random, 70) ? TP_STOPPED_BY_OPAQUE : TP_STOPPED_BY_SOLID;
    sight.blocked_count = random_blocked(random, flat, focus, blocked);
    property_case(flat);
    property_note("mode %d, stopped_by %d, ", sight.mode, sight.stopped_by);
    property_note_points("blocked", blocked, sight.blocked_count);
    return sight;
}

tp_los_options random_los_query(rng *random, const flat_map *flat, query_lists *lists) {
    tp_los_options options = tp_los_defaults();
    options.from = random_eye(random, flat);
    options.to = rng_chance(random, 50)
                     ? random_eye(random, flat)
                     : random_tile_near(random, options.from, rng_skewed(random, 0, 20));
    options.sight = random_sight(random, flat, options.from, lists->blocked);
    options.list = rng_chance(random, 50);
    options.max_steps = random_budget(random);
    property_note("los from %d,%d to %d,%d, max_steps %d\n", options.from.x, options.from.y,
                  options.to.x, options.to.y, options.max_steps);
    return options;
}

static tp_observer random_observer(rng *random, const flat_map *flat, int32_t largest_radius) {
    tp_observer observer = {.from = random_eye(random, flat)};
    observer.radius = rng_skewed(random, 0, largest_radius);
    observer.shape = (tp_range)rng_between(random, TP_RANGE_CIRCLE, TP_RANGE_CONE);
    if (observer.shape == TP_RANGE_CONE) {
        observer.facing = (tp_facing)rng_between(random, TP_FACING_UP, TP_FACING_RIGHT);
    }
    return observer;
}

static void note_observer(const tp_observer *observer) {
    property_note("fov from %d,%d, radius %d, shape %d, facing %d\n", observer->from.x,
                  observer->from.y, observer->radius, observer->shape, observer->facing);
}

tp_fov_options random_fov_query(rng *random, const flat_map *flat, query_lists *lists) {
    tp_fov_options options = tp_fov_defaults();
    options.observer = random_observer(random, flat, TP_LIMIT_RADIUS);
    options.sight = random_sight(random, flat, options.observer.from, lists->blocked);
    options.walls = rng_chance(random, 50);
    options.list = rng_chance(random, 90);
    options.max_steps = rng_chance(random, 60) ? TP_LIMIT_STEPS : random_budget(random);
    property_note("walls %d, max_steps %d\n", options.walls, options.max_steps);
    if (flat_is_game(flat)) {
        options.listing = random_listing(random, flat, options.observer.from, options.list, lists);
        options.observers_only = rng_chance(random, 10);
        property_note("observers_only %d\n", options.observers_only);
    }
    if (rng_chance(random, 75)) {
        note_observer(&options.observer);
        return options;
    }
    int32_t count = rng_skewed(random, 1, TP_LIMIT_OBSERVERS);
    count = flat_is_game(flat) && rng_chance(random, 10) ? TP_LIMIT_OBSERVERS : count;
    for (int32_t i = 0; i < count; i++) {
        lists->observers[i] = random_observer(random, flat, 8 + 200 / count);
        note_observer(&lists->observers[i]);
    }
    options.observers = lists->observers;
    options.observer_count = (uint32_t)count;
    return options;
}

tp_overlap_options random_overlap_query(rng *random, const flat_map *flat) {
    tp_overlap_options options = tp_overlap_defaults();
    tp_point corner = random_world_point(random, flat, rng_skewed(random, 0, 100));
    int32_t width = rng_skewed(random, -1, 150 * flat->tile_size);
    int32_t height = rng_skewed(random, -1, 150 * flat->tile_size);
    options.box = (tp_box){corner.x, corner.y, corner.x + width, corner.y + height};
    options.list = rng_chance(random, 80);
    options.max_steps = random_budget(random);
    property_case(flat);
    property_note("overlap at %d,%d, %d x %d, max_steps %d\n", corner.x, corner.y, width, height,
                  options.max_steps);
    return options;
}
