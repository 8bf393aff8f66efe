/* Builds a path result: its route, its trace and the end of a partial path. */
#include "lib/movement/portals.h"
#include "lib/search/relax.h"
#include "lib/search/search.h"

bool tp_search_consider(tp_search *search, tp_point at, int64_t g) {
    tp_closest *best = &search->closest;
    if (g > search->orders->max_cost) {
        return false;
    }
    int32_t shortfall = tp_search_shortfall(search, at);
    bool closer = shortfall != best->shortfall ? shortfall < best->shortfall
                  : g != best->g               ? g < best->g
                                               : tp_place(at) < tp_place(best->at);
    if (closer) {
        *best = (tp_closest){shortfall, g, at};
    }
    return closer;
}

void tp_trace_take(tp_search *search, tp_point at, int64_t g, int64_t h) {
    tp_path_result *result = search->result;
    tp_trace_step *steps = tp_scratch_buffer(search->scratch, TP_BUFFER_TRACE,
                                             (result->trace_count + 1) * sizeof *steps);
    if (steps) {
        steps[result->trace_count++] = (tp_trace_step){{at, g, h}, 0};
        result->trace = steps;
    }
}

void tp_trace_open(tp_search *search, tp_point at, int64_t g, int64_t h) {
    tp_path_result *result = search->result;
    tp_trace_node *nodes = tp_scratch_buffer(search->scratch, TP_BUFFER_OPENED,
                                             (result->opened_count + 1) * sizeof *nodes);
    if (nodes && result->trace_count) {
        nodes[result->opened_count++] = (tp_trace_node){at, g, h};
        result->opened = nodes;
        tp_trace_step *steps = search->scratch->buffers[TP_BUFFER_TRACE].data;
        steps[result->trace_count - 1].opened_count++;
    }
}

void tp_route_begin(tp_search *search, tp_point end) {
    search->result->end = end;
    search->result->length = 1;
    search->result->cost = 0;
    search->run_count = 0;
}

void tp_route_step_back(tp_search *search, tp_point step, int32_t count, int32_t cost_each) {
    tp_stretch *runs =
        tp_scratch_buffer(search->scratch, TP_BUFFER_RUNS, (search->run_count + 1) * sizeof *runs);
    if (runs) {
        runs[search->run_count] = (tp_stretch){step, count, cost_each};
        search->run_count += count > 0;
        search->result->length += (uint32_t)count;
        search->result->cost += (int64_t)count * cost_each;
    }
}

void tp_route_finish(tp_search *search) {
    /* Runs are written in whole groups, which is faster than stopping at each one's exact end. */
    enum { GROUP = 8 };
    tp_path_result *result = search->result;
    int32_t wanted = tp_min((int32_t)result->length, search->options->max_path);
    tp_point *path = tp_scratch_buffer(search->scratch, TP_BUFFER_RESULT,
                                       ((size_t)wanted + GROUP) * sizeof *path);
    if (!path) {
        return;
    }
    const tp_stretch *runs = tp_route_runs(search);
    path[0] = search->options->from;
    for (int32_t written = 1, i = (int32_t)search->run_count - 1; written < wanted; i--) {
        tp_point at = path[written - 1];
        tp_point back = runs[i].step_back;
        int32_t end = tp_min(written + runs[i].count, wanted);
        for (tp_point *group = &path[written]; group < &path[end]; group += GROUP) {
            for (int k = 0; k < GROUP; k++) {
                at = (tp_point){at.x - back.x, at.y - back.y};
                group[k] = at;
            }
        }
        written = end;
    }
    result->path = path;
    result->path_count = (uint32_t)wanted;
    result->truncated = result->path_count < result->length;
    tp_scratch_spend(search->scratch, result->path_count);
}

/* The number of moves after which the route is first at its nearest to a goal. */
static uint32_t moves_to_nearest(tp_search *search, const tp_stretch *runs) {
    tp_point at = search->options->from;
    int32_t nearest = tp_search_shortfall(search, at);
    uint32_t best = 0;
    uint32_t moves = 0;
    for (uint32_t i = search->run_count; i-- > 0;) {
        tp_point back = runs[i].step_back;
        int32_t stride = tp_octile(tp_abs(back.x), tp_abs(back.y));
        /* A position that is well off the best rules out the next few. */
        for (int32_t along = 1; along <= runs[i].count; along++) {
            tp_point here = {at.x - back.x * along, at.y - back.y * along};
            int32_t excess = tp_search_shortfall(search, here) - nearest;
            if (excess < 0) {
                nearest += excess;
                best = moves + (uint32_t)along;
            } else {
                along += excess / stride;
            }
        }
        at = (tp_point){at.x - back.x * runs[i].count, at.y - back.y * runs[i].count};
        moves += (uint32_t)runs[i].count;
    }
    return best;
}

void tp_route_end_at_nearest(tp_search *search) {
    if (!tp_scratch_proceed(search->scratch, 0)) {
        return;
    }
    tp_path_result *result = search->result;
    tp_stretch *runs = tp_route_runs(search);
    uint32_t length = moves_to_nearest(search, runs) + 1;
    for (tp_stretch *last = runs; result->length > length; last++) {
        int32_t cut = tp_min(last->count, (int32_t)(result->length - length));
        result->end =
            tp_offset(result->end, (tp_point){last->step_back.x * cut, last->step_back.y * cut});
        result->length -= (uint32_t)cut;
        result->cost -= (int64_t)cut * last->cost_each;
        last->count -= cut;
    }
    tp_route_finish(search);
}

void tp_route_drop(tp_search *search) {
    tp_route_begin(search, (tp_point){0, 0});
    search->result->path = NULL;
    search->result->path_count = search->result->length = 0;
    search->result->truncated = false;
}

void tp_route_from_cells(tp_search *search, const tp_cells *table, tp_point end) {
    tp_route_begin(search, end);
    for (tp_point at = end; !tp_same_point(at, search->options->from);) {
        uint32_t slot = tp_cells_find(table, at);
        int32_t move = (int32_t)(table->cells[slot] & TP_BACK_MASK);
        tp_point back = tp_moves[move];
        int32_t cost = tp_move_cost(move) * tp_model_cost(&search->model, at);
        if (table->cells[slot] & TP_BY_PORTAL) {
            const tp_portal *portal = &search->model.map->portals->items[table->parents[slot]];
            back = (tp_point){portal->from.x - at.x, portal->from.y - at.y};
            cost = tp_portal_cost(&search->model, portal);
        }
        tp_route_step_back(search, back, 1, cost);
        at = tp_offset(at, back);
    }
    tp_route_finish(search);
}
