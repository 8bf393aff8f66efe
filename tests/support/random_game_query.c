#include <inttypes.h>

#include "tests/support/property.h"
#include "tests/support/random_query.h"

void add_random_profile(rng *random, const flat_map *flat, tp_movement *movement,
                        query_lists *lists) {
    lists->extras = (tp_movement_extras){.avoid = lists->avoid};
    movement->extras = &lists->extras;
    if (flat->profile_count == 0 || rng_chance(random, 15)) {
        return;
    }
    const tp_profile *profile =
        &flat->profiles[rng_between(random, 0, (int32_t)flat->profile_count - 1)];
    lists->extras.profile = profile->name;
    if (rng_chance(random, 70)) {
        movement->size = rng_chance(random, 85) ? 1 : profile->size;
    } else {
        lists->extras.keep_size = rng_chance(random, 70);
    }
    property_note("profile %s of size %d, solid_factor %d; keep_size %d\n", profile->name,
                  profile->size, profile->solid_factor, lists->extras.keep_size);
}

void add_random_avoid(rng *random, const flat_map *flat, tp_point focus, query_lists *lists) {
    if (rng_chance(random, 70)) {
        return;
    }
    int32_t count = rng_skewed(random, 1, TP_LIMIT_AVOID);
    int32_t largest = rng_skewed(random, 2, 8 + 200 / count);
    int32_t dearest = rng_chance(random, 60) ? 3 : TP_LIMIT_COST - 1;
    for (int32_t i = 0; i < count; i++) {
        tp_avoid avoid = {.add = rng_between(random, 1, dearest)};
        tp_point at = rng_chance(random, 20) ? random_tile_near(random, focus, largest)
                                             : random_tile(random, flat, largest);
        if (rng_chance(random, 50)) {
            avoid.center = at;
            avoid.radius = rng_between(random, 0, largest);
        } else {
            avoid.shape = TP_SHAPE_RECT;
            avoid.rect = (tp_rect){at.x, at.y, rng_between(random, 0, 2 * largest), 0};
            avoid.rect.height = rng_between(random, 0, 2 * largest);
        }
        lists->avoid[i] = avoid;
    }
    lists->extras.avoid_count = (uint32_t)count;
    property_note("avoid %d shapes\n", count);
}

static void choose_range(rng *random, tp_path_options *options, tp_orders *orders) {
    orders->within =
        rng_chance(random, 50) ? rng_skewed(random, 1, 12) : rng_between(random, 8, 90);
    if (rng_chance(random, 5)) {
        orders->within = rng_between(random, 90, TP_LIMIT_RADIUS);
    }
    orders->shape = (tp_range)rng_between(random, TP_RANGE_CIRCLE, TP_RANGE_DIAMOND);
    orders->flee = rng_chance(random, 35);
    options->movement.allow_blocked_goal = false;
    if (rng_chance(random, 45)) {
        orders->in_sight = true;
        orders->sight_mode =
            (tp_sight_mode)rng_between(random, TP_SIGHT_SUPERCOVER, TP_SIGHT_BRESENHAM);
        /* The reference draws a line for each goal and position in range of it. */
        uint32_t most_goals = (uint32_t)(3 + 15000 / (orders->within * orders->within));
        options->goal_count = options->goal_count < most_goals ? options->goal_count : most_goals;
    }
    if (orders->flee && rng_chance(random, 70)) {
        tp_point threat = options->goal_count ? options->goals[0] : options->to;
        options->to = random_tile_near(random, options->from, orders->within / 2);
        options->from = options->goal_count ? threat : options->from;
    }
}

void add_random_orders(rng *random, tp_path_options *options, query_lists *lists) {
    tp_orders *orders = &lists->orders;
    *orders = tp_orders_defaults();
    options->orders = orders;
    if (rng_chance(random, 75)) {
        choose_range(random, options, orders);
    }
    if (!orders->within || rng_chance(random, 25)) {
        orders->max_cost = rng_chance(random, 50) ? 10 * rng_between(random, 0, 100)
                                                  : rng_skewed(random, 0, 20000);
    }
    property_note("within %d, shape %d, in_sight %d by mode %d, flee %d, max_cost %" PRId64 "\n",
                  orders->within, orders->shape, orders->in_sight, orders->sight_mode, orders->flee,
                  orders->max_cost);
}

const tp_listing *random_listing(rng *random, const flat_map *flat, tp_point focus, bool listed,
                                 query_lists *lists) {
    tp_listing *listing = &lists->listing;
    *listing = (tp_listing){.has_only = rng_chance(random, 45)};
    listing->encoding = listed && rng_chance(random, 40) ? TP_ENCODING_RUNS : TP_ENCODING_TILES;
    if (listing->has_only) {
        listing->only = lists->only;
        listing->only_count =
            (uint32_t)rng_skewed(random, 0, rng_chance(random, 60) ? 8 : TP_LIMIT_ONLY);
        int32_t reach = rng_chance(random, 50) ? rng_skewed(random, 1, 40) : 0;
        for (uint32_t i = 0; i < listing->only_count; i++) {
            lists->only[i] =
                reach ? random_tile_near(random, focus, reach) : random_position(random, flat, 1);
        }
        property_note_points("only", listing->only, listing->only_count);
    }
    property_note("encoding %d\n", listing->encoding);
    return listing;
}

const int32_t *random_source_costs(rng *random, uint32_t count, query_lists *lists) {
    if (rng_chance(random, 50)) {
        return NULL;
    }
    /* Multiples of 10 tie with routes from other sources. */
    int32_t unit = rng_chance(random, 50) ? 10 : 1;
    int32_t highest = rng_skewed(random, 1, TP_LIMIT_SOURCE_COST / unit);
    for (uint32_t i = 0; i < count; i++) {
        lists->source_costs[i] = unit * rng_between(random, 0, highest);
    }
    property_note("source_costs from %d, up to %d\n", lists->source_costs[0], unit * highest);
    return lists->source_costs;
}
