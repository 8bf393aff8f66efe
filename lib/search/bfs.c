/* Breadth-first search over any set of moves. */
#include "lib/movement/portals.h"
#include "lib/search/cells.h"
#include "lib/search/marks.h"
#include "lib/search/search.h"

enum { MOVE_WORK = 10, GOAL_WORK = 3 };

typedef struct queued {
    uint32_t place, parent;
    int32_t g;
} queued;

typedef struct breadth_first {
    tp_search *search;
    tp_points moves;
    tp_cells goals; /* each goal's first place in the list */
    queued *queue;
    uint32_t count;
} breadth_first;

static bool list_goals(breadth_first *run) {
    const tp_search *search = run->search;
    for (uint32_t i = search->goals.count; i-- > 0;) {
        tp_point goal = search->goals.points[i];
        if (!tp_cells_reserve(&run->goals, 1)) {
            return false;
        }
        if (tp_model_inside(&search->model, goal)) {
            tp_cells_store(&run->goals, tp_cells_find(&run->goals, goal), tp_cell_tag(goal) | i);
        }
    }
    return true;
}

static uint64_t listing(const breadth_first *run, uint32_t entry) {
    return tp_cells_value(&run->goals, tp_place_point(run->queue[entry].place));
}

static bool reserve(breadth_first *run) {
    run->queue = tp_scratch_buffer(run->search->scratch, TP_BUFFER_QUEUE,
                                   ((size_t)run->count + TP_LIMIT_MOVES) * sizeof(queued));
    return run->queue != NULL;
}

/* Queues the position if it is open and new. */
static inline bool discover(breadth_first *run, tp_point at, uint32_t parent, int32_t g) {
    const tp_model *model = &run->search->model;
    if (!tp_model_inside(model, at) || !tp_window_open(tp_model_window(model, at), at) ||
        !tp_mark_once(model, TP_MARK_SEEN, at)) {
        return false;
    }
    run->queue[run->count++] = (queued){tp_place(at), parent, g};
    return true;
}

static void give_route(const breadth_first *run, uint32_t entry) {
    tp_point at = tp_place_point(run->queue[entry].place);
    tp_route_begin(run->search, at);
    while (entry > 0) {
        entry = run->queue[entry].parent;
        tp_point parent = tp_place_point(run->queue[entry].place);
        tp_route_step_back(run->search, (tp_point){parent.x - at.x, parent.y - at.y}, 1,
                           TP_ORTHOGONAL_COST);
        at = parent;
    }
    tp_route_finish(run->search);
}

static uint32_t first_listed(const breadth_first *run, uint32_t taken) {
    uint32_t best = taken;
    for (uint32_t i = taken + 1; i < run->count && run->queue[i].g == run->queue[taken].g; i++) {
        best = listing(run, i) < listing(run, best) ? i : best;
    }
    return best;
}

static void offer(breadth_first *run, tp_point to, uint32_t taken) {
    int32_t g = run->queue[taken].g + TP_ORTHOGONAL_COST;
    if (discover(run, to, taken, g) && run->search->options->trace) {
        tp_trace_open(run->search, to, g, 0);
    }
}

static bool expand(breadth_first *run, uint32_t taken) {
    const tp_model *model = &run->search->model;
    tp_point at = tp_place_point(run->queue[taken].place);
    for (uint32_t i = 0; i < run->moves.count; i++) {
        offer(run, tp_offset(at, run->moves.points[i]), taken);
    }
    tp_portal_range portals = tp_model_portals(model, TP_FROM_END, at);
    for (tp_hop hop; tp_next_hop(model, &portals, &hop);) {
        if (!reserve(run)) {
            return false;
        }
        offer(run, hop.far, taken);
    }
    return true;
}

static void take_steps(breadth_first *run) {
    tp_search *search = run->search;
    const tp_path_options *options = search->options;
    uint32_t closest = 0;
    for (uint32_t taken = 0; taken < run->count; taken++) {
        if (search->result->steps == options->max_steps) {
            search->result->status = TP_STATUS_EXHAUSTED;
            break;
        }
        search->result->steps++;
        tp_point at = tp_place_point(run->queue[taken].place);
        if (options->trace) {
            tp_trace_take(search, at, run->queue[taken].g, 0);
        }
        if (listing(run, taken) < TP_NO_VALUE) {
            search->result->status = TP_STATUS_FOUND;
            give_route(run, options->tie == TP_TIE_LISTED ? first_listed(run, taken) : taken);
            return;
        }
        if (options->partial && tp_search_consider(search, at, run->queue[taken].g)) {
            closest = taken;
        }
        uint32_t work =
            run->moves.count * MOVE_WORK + tp_goals_take_work(&search->nearness) * GOAL_WORK;
        if (!tp_scratch_proceed(search->scratch, work) || !reserve(run) || !expand(run, taken)) {
            return;
        }
    }
    if (options->partial) {
        give_route(run, closest);
    }
}

void tp_search_breadth_first(tp_search *search) {
    static const tp_point default_moves[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const tp_path_options *options = search->options;
    breadth_first run = {.search = search, .moves = {default_moves, 4}};
    if (options->move_count) {
        run.moves = (tp_points){options->moves, options->move_count};
    }
    if (tp_cells_begin(&run.goals, search->scratch, search->model.map) && list_goals(&run) &&
        reserve(&run) && discover(&run, options->from, 0, 0)) {
        take_steps(&run);
    }
    tp_cells_end(&run.goals);
}
