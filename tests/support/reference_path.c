#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/reference.h"
#include "tests/support/reference_heap.h"

typedef struct search {
    const flat_map *flat;
    const tp_path_options *options;
    ref_ground ground;
    ref_points goals;
    tp_orders orders;
    ref_points entrances;   /* each portal's `from` */
    int64_t through_portal; /* K */
    int64_t *g;
    int32_t *parent;
    bool *closed;
    uint32_t *goal_rank; /* a goal's first place in the list, from 1 */
    tp_trace_step *trace;
    tp_trace_node *opened;
    tp_path_result result;
    int32_t end; /* the index at which the path ends, or -1 */
} search;

static ref_points goals_of(const tp_path_options *options) {
    return options->goal_count ? (ref_points){options->goals, options->goal_count}
                               : (ref_points){&options->to, 1};
}

ref_ground ref_path_ground(const flat_map *flat, const tp_path_options *options) {
    return ref_ground_create(flat, &options->movement, (ref_points){&options->from, 1},
                             goals_of(options));
}

static int64_t square_root(int64_t value) {
    int64_t root = 0;
    for (int64_t bit = 1 << 30; bit > 0; bit /= 2) {
        root += (root + bit) * (root + bit) <= value ? bit : 0;
    }
    return root;
}

static int64_t estimate(ref_points goals, tp_heuristic heuristic, tp_point at) {
    int64_t lowest = INT64_MAX;
    for (uint32_t i = 0; i < goals.count; i++) {
        int64_t dx = abs(at.x - goals.at[i].x);
        int64_t dy = abs(at.y - goals.at[i].y);
        int64_t value = dx > dy ? 10 * dx + 4 * dy : 10 * dy + 4 * dx;
        if (heuristic == TP_HEURISTIC_MANHATTAN) {
            value = 10 * (dx + dy);
        } else if (heuristic == TP_HEURISTIC_EUCLIDEAN) {
            value = 98 * (dx * dx + dy * dy);
        }
        lowest = value < lowest ? value : lowest;
    }
    return heuristic == TP_HEURISTIC_EUCLIDEAN ? square_root(lowest) : lowest;
}

int64_t ref_shortfall(const tp_path_options *options, tp_point at) {
    int64_t distance = estimate(goals_of(options), TP_HEURISTIC_OCTILE, at);
    return options->orders && options->orders->flee ? -distance : distance;
}

static tp_heuristic heuristic_of(const tp_path_options *options) {
    if (options->algorithm != TP_ALGORITHM_ASTAR && options->algorithm != TP_ALGORITHM_GREEDY) {
        return TP_HEURISTIC_ZERO;
    }
    bool straight = options->movement.diagonal == TP_DIAGONAL_NEVER;
    return options->heuristic == TP_HEURISTIC_DEFAULT && straight ? TP_HEURISTIC_MANHATTAN
                                                                  : options->heuristic;
}

static void index_portals(search *s) {
    tp_point *entrances = zeroed_array(s->flat->portal_count, sizeof(tp_point));
    s->entrances = (ref_points){entrances, s->flat->portal_count};
    s->through_portal = INT64_MAX;
    for (uint32_t i = 0; i < s->flat->portal_count; i++) {
        tp_portal portal = s->flat->portals[i];
        entrances[i] = portal.from;
        int64_t cost = INT64_C(10) * (portal.cost + 1) +
                       estimate(s->goals, heuristic_of(s->options), portal.to);
        s->through_portal = cost < s->through_portal ? cost : s->through_portal;
    }
}

static tp_trace_node node_at(const search *s, int32_t index) {
    tp_trace_node node = {flat_point(s->flat, index), s->g[index], 0};
    tp_heuristic heuristic = heuristic_of(s->options);
    if (heuristic != TP_HEURISTIC_ZERO) {
        node.h = estimate(s->goals, heuristic, node.at);
        if (s->through_portal < node.h) {
            int64_t by_portal = s->through_portal + estimate(s->entrances, heuristic, node.at);
            node.h = by_portal < node.h ? by_portal : node.h;
        }
    }
    return node;
}

static ref_key key_of(const search *s, tp_trace_node node) {
    ref_key key = {100 * node.g + s->options->weight_percent * node.h, 0,
                   flat_index(s->flat, node.at)};
    if (s->options->algorithm == TP_ALGORITHM_GREEDY) {
        key.first = node.h;
    }
    if (s->options->tie == TP_TIE_LARGER_G) {
        key.second = -node.g;
    } else if (s->options->tie == TP_TIE_SMALLER_G) {
        key.second = node.g;
    }
    return key;
}

/* Closes a position, if the budget allows. False when that ends the search. */
static bool take(search *s, int32_t index) {
    if (s->result.steps == s->options->max_steps) {
        s->result.status = TP_STATUS_EXHAUSTED;
        return false;
    }
    s->closed[index] = true;
    s->trace[s->result.steps++].node = node_at(s, index);
    if (s->goal_rank[index]) {
        s->result.status = TP_STATUS_FOUND;
        s->end = index;
    }
    return s->end < 0;
}

static tp_trace_node reach(search *s, int32_t parent, int32_t index, int64_t move_cost) {
    s->g[index] = s->g[parent] + move_cost;
    s->parent[index] = parent;
    s->trace[s->result.steps - 1].opened_count++;
    return s->opened[s->result.opened_count++] = node_at(s, index);
}

static void best_first(search *s, int32_t start) {
    ref_heap heap = {0};
    ref_heap_push(&heap, key_of(s, node_at(s, start)));
    while (heap.count > 0) {
        ref_key key = ref_heap_pop(&heap);
        bool outdated = key.second != 0 && llabs(key.second) != s->g[key.index];
        if (s->closed[key.index] || outdated) {
            continue;
        }
        if (!take(s, key.index)) {
            break;
        }
        tp_point at = flat_point(s->flat, key.index);
        for (ref_moves moves = {&s->ground, at, .direction = TP_DIRECTION_FROM};
             ref_next_move(&moves);) {
            int32_t index = flat_index(s->flat, moves.other);
            if (!s->closed[index] && s->g[key.index] + moves.cost < s->g[index]) {
                ref_heap_push(&heap, key_of(s, reach(s, key.index, index, moves.cost)));
            }
        }
    }
    free(heap.keys);
}

/* Returns whether the position is to be queued. */
static bool discover(search *s, int32_t parent, tp_point at) {
    if (!ref_cost(&s->ground, at) || s->g[flat_index(s->flat, at)] != REF_NO_ROUTE) {
        return false;
    }
    reach(s, parent, flat_index(s->flat, at), 10);
    return true;
}

static void breadth_first(search *s, int32_t start) {
    static const tp_point default_moves[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    ref_points moves = {s->options->moves, s->options->move_count};
    moves = moves.count ? moves : (ref_points){default_moves, 4};
    int32_t *queue = zeroed_array(flat_area(s->flat), sizeof(int32_t));
    size_t front = 0;
    size_t back = 0;
    for (queue[back++] = start; front < back && take(s, queue[front]); front++) {
        tp_point at = flat_point(s->flat, queue[front]);
        for (uint32_t move = 0; move < moves.count; move++) {
            tp_point next = ref_add(at, moves.at[move]);
            if (discover(s, queue[front], next)) {
                queue[back++] = flat_index(s->flat, next);
            }
        }
        for (ref_moves hops = {&s->ground, at, .direction = TP_DIRECTION_FROM};
             ref_next_portal(&hops);) {
            if (discover(s, queue[front], hops.other)) {
                queue[back++] = flat_index(s->flat, hops.other);
            }
        }
    }
    for (; s->end >= 0 && s->options->tie == TP_TIE_LISTED && front < back; front++) {
        uint32_t rank = s->goal_rank[queue[front]];
        if (rank && rank < s->goal_rank[s->end] && s->g[queue[front]] == s->g[s->end]) {
            s->end = queue[front];
        }
    }
    free(queue);
}

/* The place of the first goal that a position is on or in range of, or -1. */
static int32_t goal_met(const search *s, int32_t index) {
    for (uint32_t i = 0; s->orders.within && i < s->goals.count; i++) {
        if (ref_in_range(&s->ground, &s->orders, flat_point(s->flat, index), s->goals.at[i])) {
            return (int32_t)i;
        }
    }
    return (int32_t)s->goal_rank[index] - 1;
}

static void shortest(search *s) {
    free(s->g);
    s->g = ref_route_costs(&s->ground, (ref_points){&s->options->from, 1}, NULL, TP_DIRECTION_FROM);
    ref_key best = {REF_NO_ROUTE, 0, -1};
    for (int32_t i = 0; i < (int32_t)flat_area(s->flat); i++) {
        s->closed[i] = s->g[i] != REF_NO_ROUTE && s->g[i] <= s->orders.max_cost;
        ref_key key = {s->g[i], s->goal_rank[i], i};
        if (s->closed[i] && ref_key_less(key, best) && (goal_met(s, i) >= 0) != s->orders.flee) {
            best = key;
            s->result.status = TP_STATUS_FOUND;
        }
    }
    s->end = best.index;
}

static int32_t nearest_closed(const search *s) {
    ref_key best = {INT64_MAX, 0, -1};
    for (int32_t i = 0; i < (int32_t)flat_area(s->flat); i++) {
        if (s->closed[i]) {
            ref_key key = {ref_shortfall(s->options, flat_point(s->flat, i)), s->g[i], i};
            best = ref_key_less(key, best) ? key : best;
        }
    }
    return best.index;
}

static tp_point previous(const search *s, tp_point at) {
    return s->options->algorithm == TP_ALGORITHM_SHORTEST
               ? ref_link(&s->ground, s->g, TP_DIRECTION_FROM, at)
               : flat_point(s->flat, s->parent[flat_index(s->flat, at)]);
}

static void trace_back(search *s) {
    tp_path_result *result = &s->result;
    result->cost = s->g[s->end];
    result->end = flat_point(s->flat, s->end);
    result->length = 1;
    for (tp_point at = result->end; !ref_same(at, s->options->from); at = previous(s, at)) {
        result->length++;
    }
    tp_point *path = zeroed_array(result->length, sizeof(tp_point));
    path[result->length - 1] = result->end;
    for (uint32_t i = result->length - 1; i > 0; i--) {
        path[i - 1] = previous(s, path[i]);
    }
    result->path = path;
    result->truncated = result->length > (uint32_t)s->options->max_path;
    result->path_count = result->truncated ? (uint32_t)s->options->max_path : result->length;
    if (s->options->smooth) {
        ref_smooth(&s->ground, result);
    }
    if (result->status == TP_STATUS_FOUND) {
        result->goal = goal_met(s, s->end);
    }
}

/* Ranks the open goals, and returns the reason to give if none is reached. */
static tp_reason rank_goals(search *s) {
    bool any_open = false;
    bool any_inside = false;
    for (uint32_t rank = s->goals.count; rank > 0; rank--) {
        tp_point goal = s->goals.at[rank - 1];
        any_inside = any_inside || !ref_outside(&s->ground, goal);
        if (ref_cost(&s->ground, goal)) {
            any_open = true;
            s->goal_rank[flat_index(s->flat, goal)] = rank;
        }
    }
    if (any_open) {
        return TP_REASON_NO_ROUTE;
    }
    return any_inside ? TP_REASON_GOAL_BLOCKED : TP_REASON_GOAL_OUTSIDE;
}

static void answer(search *s) {
    const tp_path_options *options = s->options;
    if (!ref_cost(&s->ground, options->from)) {
        bool outside = ref_outside(&s->ground, options->from);
        s->result.reason = outside ? TP_REASON_START_OUTSIDE : TP_REASON_START_BLOCKED;
        return;
    }
    s->result.reason = s->orders.within ? TP_REASON_NO_ROUTE : rank_goals(s);
    if (s->result.reason != TP_REASON_NO_ROUTE && !options->partial) {
        return;
    }
    if (s->result.reason == TP_REASON_NO_ROUTE && s->orders.max_cost != INT64_MAX) {
        s->result.reason = TP_REASON_TOO_FAR;
    }
    int32_t start = flat_index(s->flat, options->from);
    for (int32_t i = 0; i < (int32_t)flat_area(s->flat); i++) {
        s->g[i] = i == start ? 0 : REF_NO_ROUTE;
    }
    if (options->algorithm == TP_ALGORITHM_SHORTEST) {
        shortest(s);
    } else if (options->algorithm == TP_ALGORITHM_BFS) {
        breadth_first(s, start);
    } else {
        best_first(s, start);
    }
    if (s->end < 0 && options->partial) {
        s->end = nearest_closed(s);
    }
    if (s->end >= 0) {
        trace_back(s);
    }
}

tp_path_result ref_path(const flat_map *flat, const tp_path_options *options) {
    size_t area = flat_area(flat);
    size_t most_steps = area < (size_t)options->max_steps ? area : (size_t)options->max_steps;
    most_steps = options->algorithm == TP_ALGORITHM_SHORTEST ? 0 : most_steps;
    size_t most_moves = options->move_count > 8 ? options->move_count : 8;
    search s = {
        .flat = flat,
        .options = options,
        .ground = ref_path_ground(flat, options),
        .goals = goals_of(options),
        .orders = options->orders ? *options->orders : (tp_orders){.max_cost = INT64_MAX},
        .g = zeroed_array(area, sizeof(int64_t)),
        .parent = zeroed_array(area, sizeof(int32_t)),
        .closed = zeroed_array(area, sizeof(bool)),
        .goal_rank = zeroed_array(area, sizeof(uint32_t)),
        .trace = zeroed_array(most_steps, sizeof(tp_trace_step)),
        .opened = zeroed_array(most_steps * most_moves + flat->portal_count, sizeof(tp_trace_node)),
        .result = {.status = TP_STATUS_UNREACHABLE, .goal = -1},
        .end = -1};
    index_portals(&s);
    answer(&s);
    s.result.trace = s.trace;
    s.result.trace_count = options->trace ? (uint32_t)s.result.steps : 0;
    s.result.opened = s.opened;
    s.result.opened_count = options->trace ? s.result.opened_count : 0;
    ref_ground_free(&s.ground);
    free((void *)s.entrances.at);
    free(s.g);
    free(s.parent);
    free(s.closed);
    free(s.goal_rank);
    return s.result;
}

void ref_path_free(tp_path_result *result) {
    free((void *)result->path);
    free((void *)result->waypoints);
    free((void *)result->hops);
    free((void *)result->trace);
    free((void *)result->opened);
}
