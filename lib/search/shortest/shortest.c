/* `shortest`: rules out what the connectivity index can, searches, and falls back on the nearest
 * reachable position for a partial path. */
#include "lib/search/shortest/jump.h"
#include "lib/search/shortest/reach.h"

enum { REGION_TICKS = 16, MOST_REGIONS = 4 };

typedef struct regions {
    int32_t count;
    tp_region each[MOST_REGIONS];
} regions;

static bool is_solid(const tp_terrain *terrain, tp_point tile) {
    return tp_has_bit(tp_terrain_slot_at(terrain, tile)->chunk->solid[tile.y & 63], tile.x);
}

/* The tile's region or, for a wall that the query has opened, those beside it. */
static regions regions_at(const tp_terrain *terrain, tp_point tile) {
    regions found;
    found.count = 0;
    if (!is_solid(terrain, tile)) {
        found.each[found.count++] = tp_region_at(terrain->map, tile);
        return found;
    }
    for (int32_t move = 0; move < TP_FIRST_DIAGONAL; move++) {
        tp_point beside = tp_offset(tile, tp_moves[move]);
        if (!is_solid(terrain, beside)) {
            found.each[found.count++] = tp_region_at(terrain->map, beside);
        }
    }
    return found;
}

static bool may_join(const tp_search *search, const regions *start, tp_point goal) {
    regions end = regions_at(&search->terrain, goal);
    tp_point from = search->options->from;
    bool joined =
        search->terrain.opened_solid && tp_abs(from.x - goal.x) + tp_abs(from.y - goal.y) <= 1;
    for (int32_t i = 0; i < start->count; i++) {
        for (int32_t j = 0; j < end.count; j++) {
            joined |= tp_same_region(start->each[i], end.each[j]);
        }
    }
    return joined;
}

/* The index joins tiles by orthogonal moves, so it holds for every query that can do no more. */
static bool index_holds(const tp_terrain *terrain) {
    return terrain->diagonal != TP_DIAGONAL_ALWAYS &&
           (!terrain->opened_solid || terrain->size == 1);
}

/* Lists the goals worth searching for. False when the search must stop. */
static bool choose_targets(tp_search *search, tp_points *targets) {
    const tp_terrain *terrain = &search->terrain;
    tp_point *chosen = tp_scratch_buffer(search->scratch, TP_BUFFER_CANDIDATES,
                                         search->goals.count * sizeof *chosen);
    if (!chosen) {
        return false;
    }
    bool indexed = index_holds(terrain);
    regions start = regions_at(terrain, search->options->from);
    uint32_t count = 0;
    bool any_joined = false;
    for (uint32_t i = 0; i < search->goals.count; i++) {
        tp_point goal = search->goals.points[i];
        if (tp_terrain_open(terrain, goal)) {
            bool joined = !indexed || may_join(search, &start, goal);
            any_joined |= joined;
            chosen[count] = goal;
            /* One opened goal can make a way to another. */
            count += joined || terrain->opened_solid;
        }
    }
    *targets = (tp_points){chosen, any_joined ? count : 0};
    return tp_shortest_charge(search, !any_joined, search->goals.count * REGION_TICKS);
}

static tp_status go_nearest(tp_search *search, const tp_reach *reach) {
    tp_points nearest;
    return tp_reach_nearest(search, reach, &nearest) ? tp_jump_search(search, nearest)
                                                     : TP_STATUS_EXHAUSTED;
}

static tp_reach reach_by_index(const tp_search *search) {
    const tp_map *map = search->terrain.map;
    tp_region region = tp_region_at(map, search->options->from);
    tp_point low = {region.square.chunk_x * TP_CHUNK, region.square.chunk_y * TP_CHUNK};
    int32_t side = TP_CHUNK << region.square.level;
    return (tp_reach){.region = region,
                      .low = low,
                      .high = {tp_min(low.x + side, map->facts.width) - 1,
                               tp_min(low.y + side, map->facts.height) - 1}};
}

/* The index names the ends to try without a flood, but `blocked` or the unit's size may bar them.
 */
static tp_status give_partial(tp_search *search, bool index_misled) {
    tp_status status = TP_STATUS_UNREACHABLE;
    tp_reach reach;
    if (!index_misled && index_holds(&search->terrain) && !search->terrain.opened_solid) {
        reach = reach_by_index(search);
        status = go_nearest(search, &reach);
    }
    if (status == TP_STATUS_UNREACHABLE) {
        status = tp_reach_flood(search, &reach) ? go_nearest(search, &reach) : TP_STATUS_EXHAUSTED;
    }
    return status == TP_STATUS_FOUND ? TP_STATUS_UNREACHABLE : status;
}

void tp_search_shortest(tp_search *search) {
    const tp_path_options *options = search->options;
    if (options->partial) {
        tp_search_consider(search, options->from, 0);
        tp_route_begin(search, options->from);
        tp_route_finish(search);
    }
    tp_status status = TP_STATUS_UNREACHABLE;
    if (search->goals.count == 1 && tp_terrain_open(&search->terrain, search->goals.points[0]) &&
        tp_plain_terrain(&search->terrain)) {
        status = tp_try_direct_route(search, search->goals.points[0]);
    }
    tp_points targets = {NULL, 0};
    if (status == TP_STATUS_UNREACHABLE && !choose_targets(search, &targets)) {
        status = TP_STATUS_EXHAUSTED;
    } else if (targets.count) {
        status = tp_jump_search(search, targets);
    }
    if (status == TP_STATUS_UNREACHABLE && options->partial) {
        status = give_partial(search, targets.count > 0);
    }
    search->result->status = status;
    search->result->steps = tp_min(search->result->steps, options->max_steps);
}
