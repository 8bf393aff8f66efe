#include "lib/search/guide.h"

#include "lib/map/portals.h"
#include "lib/search/heap.h"

/* A zone with more ways out than this has a single anchor: a box round them all. */
enum { MOST_ANCHORS = 32 };

enum { ZONE_TICKS = 10, ANCHOR_TICKS = 6, DISTANCES_PER_TICK = 3 };

typedef struct tp_anchor {
    tp_point low, high;
    int32_t bound;
    uint16_t rank; /* of its zone */
} tp_anchor;

typedef struct tp_zone_bounds {
    uint16_t first_anchor, anchor_count;
    bool has_target;
} tp_zone_bounds;

tp_guide tp_guide_to(const tp_model *model, tp_goals *goals, int32_t slack) {
    return (tp_guide){.model = model,
                      .goals = goals,
                      .slack = slack,
                      .scale = goals ? tp_min(model->lowest_cost, TP_HIGHEST_SCALE) : 0};
}

static int32_t scaled(const tp_guide *guide, int32_t distance) {
    return tp_min(tp_max(distance - guide->slack, 0) * guide->scale, TP_HIGHEST_BOUND);
}

static int32_t to_goals(const tp_guide *guide, tp_point at) {
    return guide->goals ? scaled(guide, tp_goals_distance(guide->goals, at)) : 0;
}

static int32_t through(const tp_guide *guide, const tp_anchor *anchor, tp_point at) {
    if (anchor->bound == TP_NO_WAY) {
        return TP_NO_WAY;
    }
    int32_t dx = tp_max(0, tp_max(anchor->low.x - at.x, at.x - anchor->high.x));
    int32_t dy = tp_max(0, tp_max(anchor->low.y - at.y, at.y - anchor->high.y));
    int32_t distance = tp_model_metric(guide->model) == TP_HEURISTIC_OCTILE ? tp_octile(dx, dy)
                                                                            : tp_manhattan(dx, dy);
    return tp_min(distance * guide->scale + anchor->bound, TP_HIGHEST_BOUND);
}

/* ---- Where the index cannot tell zones apart, the whole map is one, with every portal. ---- */

static uint16_t rank_at(const tp_guide *guide, tp_point at) {
    return guide->joined->anywhere ? 0 : tp_joined_rank(guide->joined, guide->model, at);
}

static uint16_t first_portal(const tp_guide *guide, uint16_t rank, tp_end end) {
    const tp_joined *joined = guide->joined;
    return joined->anywhere ? 0
                            : guide->model->region_map->zones->each[joined->zones[rank]].first[end];
}

static uint16_t next_portal(const tp_guide *guide, uint16_t portal, tp_end end) {
    const tp_map *map = guide->model->region_map;
    if (guide->joined->anywhere) {
        return portal + 1U < map->portals->count ? (uint16_t)(portal + 1) : TP_NO_PORTAL;
    }
    return map->zones->links[portal].next[end];
}

static uint32_t exit_count(const tp_guide *guide, uint16_t rank) {
    const tp_map *map = guide->model->region_map;
    return guide->joined->anywhere ? map->portals->count
                                   : map->zones->each[guide->joined->zones[rank]].exit_count;
}

/* ---- The anchors' bounds: Dijkstra's algorithm, backwards from the targets. ---- */

typedef struct bounding {
    tp_guide *guide;
    uint16_t *anchor_of; /* by portal; TP_NO_PORTAL for one that the start cannot reach */
    uint16_t anchor_count;
    tp_heap queue;
    uint32_t distances;
} bounding;

static void add_anchors(bounding *work, uint16_t rank) {
    tp_guide *guide = work->guide;
    tp_zone_bounds *zone = &guide->zones[rank];
    bool merged = exit_count(guide, rank) > MOST_ANCHORS;
    zone->first_anchor = work->anchor_count;
    zone->anchor_count = 0;
    for (uint16_t portal = first_portal(guide, rank, TP_FROM_END); portal != TP_NO_PORTAL;
         portal = next_portal(guide, portal, TP_FROM_END), work->distances++) {
        tp_point from = guide->model->map->portals->items[portal].from;
        if (!merged || zone->anchor_count == 0) {
            guide->anchors[work->anchor_count++] = (tp_anchor){from, from, TP_NO_WAY, rank};
            zone->anchor_count++;
        }
        work->anchor_of[portal] = (uint16_t)(work->anchor_count - 1);
        tp_anchor *box = &guide->anchors[work->anchor_of[portal]];
        box->low = (tp_point){tp_min(box->low.x, from.x), tp_min(box->low.y, from.y)};
        box->high = (tp_point){tp_max(box->high.x, from.x), tp_max(box->high.y, from.y)};
    }
}

/* Offers each portal into the zone the way on through `anchor` or, for NULL, to the goals. */
static void relax_entrances(bounding *work, uint16_t rank, const tp_anchor *anchor) {
    tp_guide *guide = work->guide;
    for (uint16_t number = first_portal(guide, rank, TP_TO_END); number != TP_NO_PORTAL;
         number = next_portal(guide, number, TP_TO_END), work->distances++) {
        if (work->anchor_of[number] == TP_NO_PORTAL) {
            continue;
        }
        const tp_portal *portal = &guide->model->map->portals->items[number];
        int32_t rest = anchor ? through(guide, anchor, portal->to) : to_goals(guide, portal->to);
        int32_t hop = TP_ORTHOGONAL_COST * (portal->cost + guide->model->lowest_cost);
        int32_t bound = tp_min(hop + rest, TP_HIGHEST_BOUND);
        if (bound < guide->anchors[work->anchor_of[number]].bound) {
            guide->anchors[work->anchor_of[number]].bound = bound;
            tp_heap_push(&work->queue, (tp_pair){(uint64_t)bound, work->anchor_of[number]});
            tp_scratch_count_ticks(guide->model->scratch, ANCHOR_TICKS);
        }
    }
}

bool tp_guide_add_portals(tp_guide *guide, const tp_joined *joined, tp_points targets) {
    tp_scratch *scratch = guide->model->scratch;
    uint32_t portal_count = guide->model->map->portals->count;
    uint16_t zone_count = joined->anywhere ? 1 : (uint16_t)joined->zone_count;
    guide->joined = joined;
    guide->anchors = tp_scratch_buffer(scratch, TP_BUFFER_ANCHORS,
                                       portal_count * (sizeof(tp_anchor) + sizeof(uint16_t)) +
                                           zone_count * sizeof(tp_zone_bounds));
    if (!guide->anchors) {
        return false;
    }
    guide->zones = (tp_zone_bounds *)&guide->anchors[portal_count];
    bounding work = {guide, (uint16_t *)&guide->zones[zone_count], .queue = {.scratch = scratch}};
    for (uint32_t i = 0; i < portal_count; i++) {
        work.anchor_of[i] = TP_NO_PORTAL;
    }
    for (uint16_t rank = 0; rank < zone_count; rank++) {
        add_anchors(&work, rank);
        guide->zones[rank].has_target = targets.count == 0;
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        guide->zones[rank_at(guide, targets.points[i])].has_target = true;
    }
    for (uint16_t rank = 0; rank < zone_count; rank++) {
        if (guide->zones[rank].has_target) {
            relax_entrances(&work, rank, NULL);
        }
    }
    while (work.queue.count) {
        tp_pair next = tp_heap_pop(&work.queue);
        tp_anchor anchor = guide->anchors[next.minor];
        if (next.major == (uint64_t)anchor.bound) {
            relax_entrances(&work, anchor.rank, &anchor);
        }
    }
    tp_scratch_count_ticks(scratch,
                           work.distances / DISTANCES_PER_TICK + targets.count * ZONE_TICKS);
    return tp_scratch_proceed(scratch, 0);
}

/* ---- Reading it ---- */

static int32_t through_anchors(const tp_guide *guide, uint16_t rank, tp_point at) {
    const tp_zone_bounds *zone = &guide->zones[rank];
    int32_t lowest = TP_NO_WAY;
    for (uint32_t i = 0; i < zone->anchor_count; i++) {
        lowest = tp_min(lowest, through(guide, &guide->anchors[zone->first_anchor + i], at));
    }
    return lowest;
}

static int32_t in_zone(const tp_guide *guide, uint16_t rank, tp_point at) {
    const tp_zone_bounds *zone = &guide->zones[rank];
    tp_scratch_count_ticks(guide->model->scratch, zone->anchor_count / DISTANCES_PER_TICK);
    return tp_min(through_anchors(guide, rank, at),
                  zone->has_target ? to_goals(guide, at) : TP_NO_WAY);
}

int32_t tp_guide_by_portals(const tp_guide *guide, tp_point at) {
    return through_anchors(guide, rank_at(guide, at), at);
}

int32_t tp_guide_at(const tp_guide *guide, tp_point at) {
    return guide->joined ? in_zone(guide, rank_at(guide, at), at) : to_goals(guide, at);
}

int32_t tp_guide_peek(const tp_guide *guide, tp_point at) {
    int32_t walking = guide->goals ? scaled(guide, tp_goals_peek(guide->goals, at)) : 0;
    if (!guide->joined) {
        return walking;
    }
    return tp_min(tp_guide_by_portals(guide, at),
                  guide->zones[rank_at(guide, at)].has_target ? walking : TP_HIGHEST_BOUND);
}

void tp_guide_ends(const tp_guide *guide, tp_point first, tp_point step, int32_t count,
                   uint32_t reached, int32_t ends[2]) {
    tp_point last = {first.x + step.x * (count - 1), first.y + step.y * (count - 1)};
    if (!guide->joined) {
        ends[0] = to_goals(guide, first);
        ends[1] = to_goals(guide, last);
        return;
    }
    ends[0] = ends[1] = TP_HIGHEST_BOUND;
    uint16_t known = TP_NO_ZONE;
    /* Positions side by side are in one zone. */
    for (uint32_t starts = reached & ~(reached << 1); starts; starts &= starts - 1) {
        int32_t i = tp_lowest_bit(starts);
        uint16_t rank = rank_at(guide, (tp_point){first.x + step.x * i, first.y + step.y * i});
        tp_scratch_count_ticks(guide->model->scratch, ZONE_TICKS);
        if (rank != known) {
            ends[0] = tp_min(ends[0], in_zone(guide, rank, first));
            ends[1] = tp_min(ends[1], in_zone(guide, rank, last));
            known = rank;
        }
    }
}
