/* What the path algorithms share: the request, and the result as it is built. */
#ifndef TP_SEARCH_SEARCH_H
#define TP_SEARCH_SEARCH_H

#include "lib/movement/joined.h"
#include "lib/search/cells.h"
#include "lib/search/goals.h"
#include "lib/search/method.h"
#include "lib/search/orders/range.h"

/* The best end so far for a partial path. */
typedef struct tp_closest {
    int32_t shortfall;
    int64_t g;
    tp_point at;
} tp_closest;

typedef struct tp_search {
    const tp_path_options *options;
    tp_path_result *result;
    tp_scratch *scratch;
    tp_model model;
    const tp_orders *orders; /* never NULL */
    tp_order_range range;    /* with `within` */
    tp_joined joined;        /* for `shortest` */
    tp_points goals;
    tp_goals nearness; /* for `partial`: the distance to any goal, open or not */
    tp_closest closest;
    tp_method method;
    uint32_t run_count;
    int32_t last_jump_step; /* if not 0, `shortest` only jumps, and gives up after this step */
} tp_search;

/* One of a query's several searches, on a model that stands for the options' `movement`, which must
 * keep its defaults. Errors are left in the scratch. */
void tp_path_on_model(const tp_model *model, const tp_path_options *options,
                      tp_path_result *result);

/* Each sets the result's status and steps, and gives it a route if it should have one. The start is
 * open. Errors are left in the scratch. */
void tp_search_shortest(tp_search *search);
void tp_search_best_first(tp_search *search);
void tp_search_plain_astar(tp_search *search);
void tp_search_breadth_first(tp_search *search);

/* How far a position is from what a partial path is after: its distance to the nearest goal, which
 * is negated for a unit that flees. */
static inline int32_t tp_search_shortfall(tp_search *search, tp_point at) {
    int32_t distance = tp_goals_distance(&search->nearness, at);
    return search->orders->flee ? -distance : distance;
}

/* Offers a position as the end of a partial path. True if it is the best so far. */
bool tp_search_consider(tp_search *search, tp_point at, int64_t g);

void tp_trace_take(tp_search *search, tp_point at, int64_t g, int64_t h);
void tp_trace_open(tp_search *search, tp_point at, int64_t g, int64_t h);

/* A route is given from its end back to the start, as runs of one step. */
typedef struct tp_stretch {
    tp_point step_back;
    int32_t count, cost_each;
} tp_stretch;

static inline tp_stretch *tp_route_runs(const tp_search *search) {
    return search->scratch->buffers[TP_BUFFER_RUNS].data;
}

void tp_route_begin(tp_search *search, tp_point end);
void tp_route_step_back(tp_search *search, tp_point step, int32_t count, int32_t cost_each);
void tp_route_finish(tp_search *search);

/* For an exhausted search: cuts the route at its position nearest a goal, or drops it. */
void tp_route_end_at_nearest(tp_search *search);
void tp_route_drop(tp_search *search);

/* Gives the route that the moves back in relax.h's values spell out. */
void tp_route_from_cells(tp_search *search, const tp_cells *table, tp_point end);

void tp_smooth(tp_search *search);

#endif
