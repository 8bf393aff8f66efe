/* `shortest`: rules out what the connectivity index can, searches, and falls back on the nearest
 * reachable position for a partial path. docs/shortest.md explains it all. */
#include "lib/search/shortest/few_blocked.h"
#include "lib/search/shortest/nearest.h"

/* After this many ends of a partial path prove sealed off, the start's side is flooded instead. */
enum { MOST_SEALED_ENDS = 4 };

static tp_outcome go_nearest(tp_search *search, const tp_reach *reach) {
    tp_points nearest;
    return tp_find_nearest(search, reach, &nearest) ? tp_attempt_targets(search, nearest)
                                                    : TP_OUT_OF_STEPS;
}

/* False if the start may reach too many regions to try. */
static bool reach_by_index(const tp_search *search, tp_reach *reach) {
    const tp_map *map = search->model.region_map;
    const tp_joined *joined = &search->joined;
    *reach = (tp_reach){.high = {map->facts.width - 1, map->facts.height - 1}};
    if (joined->zone_count > TP_MOST_REACHED_REGIONS) {
        return false;
    }
    if (tp_model_regions_hold(&search->model)) {
        reach->kind = TP_REACH_REGIONS;
        reach->regions[reach->region_count++] = joined->touched.regions[0];
        for (uint32_t i = 1; i < joined->zone_count; i++) {
            reach->regions[reach->region_count++] = map->zones->each[joined->zones[i]].region;
        }
    }
    return true;
}

static tp_outcome go_nearest_by_flood(tp_search *search) {
    tp_point from = search->options->from;
    tp_flooding flooding;
    bool going = tp_flooding_begin(&flooding, search, (tp_points){&from, 1}, TP_FROM_END);
    while (going && flooding.waiting_count) {
        going = tp_flooding_advance(&flooding);
    }
    tp_reach reach = {.kind = TP_REACH_FLOODED, .low = from, .high = from};
    for (uint32_t i = 0; i < flooding.entered_count; i++) {
        tp_point corner = flooding.entered[i];
        reach.low = (tp_point){tp_min(reach.low.x, corner.x), tp_min(reach.low.y, corner.y)};
        reach.high =
            (tp_point){tp_max(reach.high.x, corner.x + 63), tp_max(reach.high.y, corner.y + 63)};
    }
    tp_points nearest;
    if (!going || !tp_find_nearest(search, &reach, &nearest)) {
        return TP_OUT_OF_STEPS;
    }
    tp_flooding_end(&flooding, false);
    return tp_attempt_targets(search, nearest);
}

/* The index names ends to try without a flood, but `blocked` or the unit's size may bar them. */
static tp_outcome go_as_near_as_can(tp_search *search, tp_outcome outcome) {
    const tp_orders *orders = search->orders;
    tp_reach reach;
    bool indexed = !orders->flee && reach_by_index(search, &reach);
    for (int tries = 0; indexed && outcome == TP_TARGETS_SEALED && tries < MOST_SEALED_ENDS;
         tries++) {
        outcome = go_nearest(search, &reach);
    }
    if (outcome == TP_REACHED || outcome == TP_ALL_SEEN || outcome == TP_OUT_OF_STEPS) {
        return outcome;
    }
    return orders->flee || orders->max_cost != INT64_MAX ? tp_attempt_everything(search)
                                                         : go_nearest_by_flood(search);
}

void tp_search_shortest(tp_search *search) {
    const tp_path_options *options = search->options;
    tp_path_result *result = search->result;
    if (options->partial) {
        tp_search_consider(search, options->from, 0);
        tp_route_begin(search, options->from);
        tp_route_finish(search);
    }
    tp_outcome outcome = tp_try_with_few_blocked(search);
    outcome = outcome == TP_GOING_ON ? tp_go_to_goals(search) : outcome;
    result->status = outcome == TP_REACHED ? TP_STATUS_FOUND : TP_STATUS_UNREACHABLE;
    if (options->partial && (outcome == TP_START_ENCLOSED || outcome == TP_TARGETS_SEALED)) {
        outcome = go_as_near_as_can(search, outcome);
    }
    if (outcome == TP_OUT_OF_STEPS) {
        result->status = TP_STATUS_EXHAUSTED;
        result->steps = options->max_steps;
        (options->partial ? tp_route_end_at_nearest : tp_route_drop)(search);
    }
}
