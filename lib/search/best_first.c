/* astar, dijkstra and greedy, in exactly the order of rules.md. */
#include "lib/search/frontier.h"
#include "lib/search/marks.h"
#include "lib/search/relax.h"
#include "lib/search/search.h"

enum { STEP_WORK = 80, GOAL_WORK = 3 };

typedef struct best_first {
    tp_search *search;
    tp_cells cells;
    tp_frontier open;
    tp_goals guide;
    tp_goals portals;  /* their `from` ends, if `by_portal` is not INT32_MAX */
    int32_t by_portal; /* K in rules.md */
    uint64_t g_weight, h_weight;
    uint32_t tie_flip, tie_mask; /* turn g into the key's middle part */
    bool rising;                 /* no move lowers f */
} best_first;

_Static_assert((uint64_t)TP_LIMIT_STEPS *TP_DEAREST_MOVE + TP_LIMIT_PORTALS * TP_DEAREST_HOP <=
                   UINT32_MAX,
               "g fits an item's 32 bits, since the budget bounds the number of moves");

TP_INLINE uint64_t item_for(const best_first *run, tp_point at, uint64_t g) {
    return (uint64_t)(((uint32_t)g ^ run->tie_flip) & run->tie_mask) << TP_PLACE_BITS |
           tp_place(at);
}

TP_INLINE bool is_open(const void *context, uint64_t item) {
    const best_first *run = context;
    return tp_cells_value(&run->cells, tp_item_point(item)) & TP_STILL_OPEN;
}

TP_INLINE int32_t estimate(best_first *run, tp_point at) {
    int32_t h = tp_goals_distance(&run->guide, at);
    return h > run->by_portal ? tp_min(h, run->by_portal + tp_goals_distance(&run->portals, at))
                              : h;
}

/* Gives the slot if the position took the value, and else UINT32_MAX. */
TP_INLINE uint32_t offer(best_first *run, tp_point to, uint64_t value) {
    uint32_t slot = tp_cells_find(&run->cells, to);
    uint64_t old = run->cells.cells[slot] ^ tp_cell_tag(to);
    uint64_t g = value >> TP_G_SHIFT;
    if ((old < TP_NO_VALUE && !(old & TP_STILL_OPEN)) || g >= old >> TP_G_SHIFT) {
        return UINT32_MAX;
    }
    tp_cells_store(&run->cells, slot, tp_cell_tag(to) | value);
    uint64_t h = (uint64_t)estimate(run, to);
    tp_frontier_push(&run->open, run->rising, g * run->g_weight + h * run->h_weight,
                     item_for(run, to, g));
    if (run->search->options->trace) {
        tp_trace_open(run->search, to, (int64_t)g, (int64_t)h);
    }
    return slot;
}

static void expand(best_first *run, tp_point at, uint64_t g) {
    const tp_model *model = &run->search->model;
    tp_exits exits = tp_model_exits(model, at);
    uint32_t moves = exits.moves & tp_improvable(&run->cells, at, tp_open_value(g, TP_BACK_MASK));
    for (; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point to = tp_offset(at, tp_moves[move]);
        uint64_t added = (uint64_t)tp_model_move_cost(model, exits, move, to);
        offer(run, to, tp_open_value(g + added, tp_reverse_move(move)));
    }
    tp_portal_range portals = tp_model_portals(model, TP_FROM_END, at);
    for (tp_hop hop; tp_next_hop(model, &portals, &hop) && tp_cells_reserve(&run->cells, 1);) {
        uint32_t slot =
            offer(run, hop.far, tp_open_value(g + (uint64_t)hop.cost, 0) | TP_BY_PORTAL);
        if (slot != UINT32_MAX) {
            run->cells.parents[slot] = hop.number;
        }
    }
}

static void report_taken(best_first *run, tp_point at, uint64_t g) {
    tp_search *search = run->search;
    if (search->options->trace) {
        tp_trace_take(search, at, (int64_t)g, estimate(run, at));
    }
    if (search->options->partial) {
        tp_search_consider(search, at, (int64_t)g);
    }
    uint64_t looked_at = tp_goals_take_work(&run->guide) + tp_goals_take_work(&run->portals) +
                         tp_goals_take_work(&search->nearness);
    tp_scratch_spend(search->scratch, looked_at * GOAL_WORK);
}

static tp_status take_steps(best_first *run) {
    tp_search *search = run->search;
    uint64_t item;
    while (tp_frontier_pop(&run->open, &item, is_open, run)) {
        tp_point at = tp_item_point(item);
        uint64_t *cell = &run->cells.cells[tp_cells_find(&run->cells, at)];
        uint64_t g = *cell % TP_NO_VALUE >> TP_G_SHIFT;
        if (!(*cell & TP_STILL_OPEN) || item != item_for(run, at, g)) {
            continue;
        }
        if (search->result->steps == search->options->max_steps) {
            return TP_STATUS_EXHAUSTED;
        }
        search->result->steps++;
        *cell ^= TP_STILL_OPEN;
        report_taken(run, at, g);
        if (tp_is_marked(&search->model, TP_MARK_SEEN, at)) {
            tp_route_from_cells(search, &run->cells, at);
            return TP_STATUS_FOUND;
        }
        if (!tp_scratch_proceed(search->scratch, STEP_WORK) ||
            !tp_cells_reserve(&run->cells, TP_MOVE_COUNT) ||
            !tp_frontier_reserve(&run->open, TP_MOVE_COUNT)) {
            return TP_STATUS_EXHAUSTED;
        }
        expand(run, at, g);
    }
    return TP_STATUS_UNREACHABLE;
}

static tp_heuristic heuristic_of(const tp_search *search) {
    const tp_path_options *options = search->options;
    if (options->algorithm == TP_ALGORITHM_DIJKSTRA) {
        return TP_HEURISTIC_ZERO;
    }
    return options->heuristic == TP_HEURISTIC_DEFAULT ? tp_model_metric(&search->model)
                                                      : options->heuristic;
}

static void choose_key(best_first *run, const tp_path_options *options) {
    bool greedy = options->algorithm == TP_ALGORITHM_GREEDY;
    bool weighted = options->weight_percent != 100;
    bool overestimates = heuristic_of(run->search) == TP_HEURISTIC_MANHATTAN &&
                         options->movement.diagonal != TP_DIAGONAL_NEVER;
    run->rising = !greedy && !weighted && !overestimates && !run->search->model.map->portals;
    run->g_weight = weighted ? 100 : !greedy;
    run->h_weight = weighted ? (uint64_t)options->weight_percent : 1;
    run->tie_flip = options->tie == TP_TIE_LARGER_G ? UINT32_MAX : 0;
    run->tie_mask = options->tie > TP_TIE_INDEX ? UINT32_MAX : 0;
}

static bool mark_goals(const tp_search *search) {
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (tp_model_inside(&search->model, search->goals.points[i])) {
            tp_mark_once(&search->model, TP_MARK_SEEN, search->goals.points[i]);
        }
    }
    return tp_scratch_proceed(search->scratch, 0);
}

static bool measure_portals(best_first *run) {
    const tp_model *model = &run->search->model;
    const tp_portals *portals = model->map->portals;
    run->by_portal = INT32_MAX;
    run->portals.looked_at = 0;
    if (!portals || run->guide.metric == TP_HEURISTIC_ZERO) {
        return true;
    }
    for (uint32_t i = 0; i < portals->count; i++) {
        const tp_portal *portal = &portals->items[i];
        run->by_portal = tp_min(run->by_portal, TP_ORTHOGONAL_COST * (portal->cost + 1) +
                                                    tp_goals_distance(&run->guide, portal->to));
    }
    return tp_goals_begin(&run->portals, model, TP_BUFFER_ANCHORS,
                          (tp_points){portals->froms, portals->count}, run->guide.metric);
}

void tp_search_best_first(tp_search *search) {
    const tp_path_options *options = search->options;
    best_first run;
    run.search = search;
    choose_key(&run, options);
    if (!tp_goals_begin(&run.guide, &search->model, TP_BUFFER_TARGETS, search->goals,
                        heuristic_of(search)) ||
        !measure_portals(&run)) {
        return;
    }
    if (run.rising && run.guide.metric == TP_HEURISTIC_OCTILE && run.guide.count == 1 &&
        !run.tie_mask && !options->trace && !options->partial) {
        tp_search_plain_astar(search);
        return;
    }
    tp_point from = options->from;
    uint64_t f = (uint64_t)estimate(&run, from) * run.h_weight;
    if (tp_cells_begin(&run.cells, search->scratch, search->model.map) &&
        tp_frontier_begin(&run.open, search->scratch, f) && tp_frontier_reserve(&run.open, 1) &&
        mark_goals(search)) {
        tp_cells_store(&run.cells, tp_cells_find(&run.cells, from),
                       tp_cell_tag(from) | tp_open_value(0, 0));
        tp_frontier_push(&run.open, run.rising, f, item_for(&run, from, 0));
        search->result->status = take_steps(&run);
        if (options->partial && search->result->status != TP_STATUS_FOUND &&
            tp_scratch_proceed(search->scratch, 0)) {
            tp_route_from_cells(search, &run.cells, search->closest.at);
        }
    }
    tp_cells_end(&run.cells);
}
