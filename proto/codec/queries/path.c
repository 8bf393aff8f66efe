#include <inttypes.h>

#include "proto/codec/queries/type.h"

typedef struct options {
    tp_path_options path; /* first, so that the shared rows can take their offsets from it */
    tp_orders orders;
} options;

static const char *const algorithms[] = {"shortest", "astar", "dijkstra", "greedy", "bfs", NULL};
static const char *const heuristics[] = {"octile", "manhattan", "euclidean", "zero", NULL};
static const char *const ties[] = {"index", "larger_g", "smaller_g", "discovered", "listed", NULL};
static const char *const shapes[] = {"circle", "square", "diamond", NULL};

enum {
    FROM,
    TO,
    MAX_PATH,
    GOALS,
    ALGORITHM,
    TIE,
    HEURISTIC,
    WEIGHT,
    MOVES,
    WITHIN,
    SHAPE,
    IN_SIGHT,
    FLEE,
    MAX_COST,
    DIAGONAL
};

/* Sets of rows. */
enum {
    NEED_WITHIN = WIRE_BIT(SHAPE) | WIRE_BIT(IN_SIGHT) | WIRE_BIT(FLEE),
    ORDERS = WIRE_BIT(WITHIN) | NEED_WITHIN | WIRE_BIT(MAX_COST)
};

static const wire_field fields[] = {
    [FROM] = {"from", WIRE_PLACE_AT(WIRE_POINT, tp_path_options, from), WIRE_REQUIRED},
    [TO] = {"to", WIRE_PLACE_AT(WIRE_POINT, tp_path_options, to)},
    [MAX_PATH] = {"max_path", WIRE_INT32_AT(tp_path_options, max_path, 1, TP_LIMIT_PATH),
                  WIRE_DEFAULT(TP_MAX_PATH)},
    [GOALS] = {"goals", WIRE_PLACES_AT(tp_path_options, goals, goal_count, 1, TP_LIMIT_GOALS)},
    [ALGORITHM] = {"algorithm", WIRE_CHOICE_AT(tp_path_options, algorithm, algorithms, 0),
                   WIRE_DEFAULT(TP_ALGORITHM_SHORTEST)},
    [TIE] = {"tie", WIRE_CHOICE_AT(tp_path_options, tie, ties, TP_TIE_INDEX)},
    [HEURISTIC] = {"heuristic",
                   WIRE_CHOICE_AT(tp_path_options, heuristic, heuristics, TP_HEURISTIC_OCTILE)},
    [WEIGHT] = {"weight_percent",
                WIRE_INT32_AT(tp_path_options, weight_percent, 100, TP_LIMIT_WEIGHT_PERCENT),
                WIRE_DEFAULT(100)},
    [MOVES] = {"moves",
               WIRE_COORDINATES_AT(WIRE_POINTS, tp_path_options, moves, TP_LIMIT_MOVE_LENGTH),
               WIRE_COUNT_AT(tp_path_options, move_count, 1, TP_LIMIT_MOVES)},
    [WITHIN] = {"within", WIRE_INT32_AT(options, orders.within, 1, TP_LIMIT_RADIUS)},
    [SHAPE] = {"shape", WIRE_CHOICE_AT(options, orders.shape, shapes, 0),
               WIRE_DEFAULT(TP_RANGE_CIRCLE)},
    [IN_SIGHT] = {"in_sight", WIRE_CHOICE_AT(options, orders.sight_mode, wire_sight_mode_names, 0)},
    [FLEE] = {"flee", WIRE_BOOL_AT(options, orders.flee), WIRE_DEFAULT(false)},
    [MAX_COST] = {"max_cost", WIRE_INT64_AT(options, orders.max_cost, 0)},
    [DIAGONAL] = WIRE_MOVEMENT_FIELDS(tp_path_options),
    WIRE_BLOCKED_GOAL_FIELD(tp_path_options),
    {"partial", WIRE_BOOL_AT(tp_path_options, partial), WIRE_DEFAULT(false)},
    {"smooth", WIRE_BOOL_AT(tp_path_options, smooth), WIRE_DEFAULT(false)},
    {"trace", WIRE_BOOL_AT(tp_path_options, trace), WIRE_DEFAULT(false)},
};

/* The fields that only some algorithms take. */
static const struct {
    uint32_t rows;
    uint32_t algorithms;
    const char *names;
} takers[] = {
    {WIRE_BIT(TIE), ~WIRE_BIT(TP_ALGORITHM_SHORTEST), "astar, dijkstra, greedy or bfs"},
    {WIRE_BIT(HEURISTIC), WIRE_BIT(TP_ALGORITHM_ASTAR) | WIRE_BIT(TP_ALGORITHM_GREEDY),
     "astar or greedy"},
    {WIRE_BIT(WEIGHT), WIRE_BIT(TP_ALGORITHM_ASTAR), "astar"},
    {WIRE_BIT(MOVES), WIRE_BIT(TP_ALGORITHM_BFS), "bfs"},
    {ORDERS, WIRE_BIT(TP_ALGORITHM_SHORTEST), "shortest"},
    {WIRE_BIT(DIAGONAL), ~WIRE_BIT(TP_ALGORITHM_BFS), "shortest, astar, dijkstra or greedy"},
};

static void start(void *target) {
    *(options *)target = (options){tp_path_defaults(), tp_orders_defaults()};
}

static bool check_algorithm(const wire_part *part, wire_error *error) {
    const tp_path_options *path = part->target;
    const char *algorithm = algorithms[path->algorithm];
    for (size_t i = 0; i < WIRE_COUNT(takers); i++) {
        uint32_t given = part->given & takers[i].rows;
        if (given && !(takers[i].algorithms & WIRE_BIT(path->algorithm))) {
            const char *name = fields[__builtin_ctz(given)].name;
            return wire_fail_field(error, name,
                                   "%s does not apply to the algorithm %s; leave it out, or set "
                                   "algorithm to %s",
                                   name, algorithm, takers[i].names);
        }
    }
    bool is_bfs = path->algorithm == TP_ALGORITHM_BFS;
    if (wire_given(part, TIE) && is_bfs != (path->tie >= TP_TIE_DISCOVERED)) {
        return wire_fail_field(error, "tie", "tie must be %s for %s; got \"%s\"",
                               is_bfs ? "discovered or listed" : "index, larger_g or smaller_g",
                               algorithm, ties[path->tie - TP_TIE_INDEX]);
    }
    for (uint32_t i = 0; i < path->move_count; i++) {
        if (path->moves[i].x == 0 && path->moves[i].y == 0) {
            wire_fail_field(error, "", "a move may not be [0, 0]; leave it out of moves");
            return wire_fail_within(error, "moves[%" PRIu32 "]", i);
        }
    }
    return true;
}

static bool check_orders(const wire_part *part, wire_error *error) {
    options *query = part->target;
    query->path.orders = &query->orders;
    query->orders.in_sight = wire_given(part, IN_SIGHT);
    if (!wire_given(part, WITHIN)) {
        return wire_refuse(part, NEED_WITHIN, "without within", error);
    }
    return !query->path.movement.allow_blocked_goal ||
           wire_fail_field(error, "allow_blocked_goal",
                           "allow_blocked_goal does not apply beside within, whose goals need not "
                           "be open; leave it out");
}

static bool check(const wire_decoder *decoder, const wire_part *part, wire_context *context) {
    bool has_goal = wire_given(part, TO)
                        ? wire_refuse(part, WIRE_BIT(GOALS), "beside to", decoder->error)
                        : wire_given(part, GOALS) ||
                              wire_require(part, WIRE_BIT(TO), "for path, unless goals is given",
                                           decoder->error);
    if (!has_goal || !check_algorithm(part, decoder->error)) {
        return false;
    }
    const tp_path_options *path = part->target;
    context->takes_avoid = path->algorithm != TP_ALGORITHM_BFS;
    if (context->avoid_given && !context->takes_avoid) {
        return wire_fail_field(decoder->error, "avoid",
                               "avoid does not apply to the algorithm bfs, which ignores costs; "
                               "leave it out, or choose another algorithm");
    }
    return !(part->given & ORDERS) || check_orders(part, decoder->error);
}

static void write_route(wire_buffer *out, const tp_path_result *result, bool smooth) {
    WIRE_KEY(out, "path");
    wire_write_points(out, result->path, result->path_count);
    WIRE_KEY(out, "length");
    wire_write_integer(out, result->length);
    WIRE_KEY(out, "cost");
    wire_write_integer(out, result->cost);
    WIRE_KEY(out, "end");
    wire_write_point(out, result->end);
    WIRE_KEY(out, "truncated");
    wire_write_bool(out, result->truncated);
    if (smooth) {
        WIRE_KEY(out, "waypoints");
        wire_write_points(out, result->waypoints, result->waypoint_count);
    }
}

static void write_hops(const wire_run *run, const tp_path_result *result) {
    WIRE_WRITE(run->out, ",\"hops\":[");
    for (uint32_t i = 0; wire_next_item(run, i, result->hop_count); i++) {
        wire_write_integer(run->out, result->hops[i]);
    }
    WIRE_WRITE(run->out, "]");
}

static void write_trace(const wire_run *run, const tp_path_result *result) {
    wire_buffer *out = run->out;
    size_t next_opened = 0;
    WIRE_WRITE(out, ",\"trace\":[");
    for (uint32_t i = 0; wire_next_item(run, i, result->trace_count); i++) {
        const tp_trace_step *step = &result->trace[i];
        WIRE_WRITE(out, "{\"at\":");
        wire_write_point(out, step->node.at);
        WIRE_KEY(out, "g");
        wire_write_integer(out, step->node.g);
        WIRE_KEY(out, "h");
        wire_write_integer(out, step->node.h);
        WIRE_WRITE(out, ",\"opened\":[");
        for (uint32_t j = 0; wire_next_item(run, j, step->opened_count); j++) {
            const tp_trace_node *node = &result->opened[next_opened++];
            wire_write_integers(out, (int64_t[]){node->at.x, node->at.y, node->g, node->h}, 4);
        }
        WIRE_WRITE(out, "]}");
    }
    WIRE_WRITE(out, "]");
}

static tp_error answer(void *target, wire_run *run) {
    tp_path_options *path = &((options *)target)->path;
    tp_path_result result;
    path->max_steps = run->max_steps;
    path->space = run->context->space;
    path->movement.extras = wire_movement_extras(run->context);
    tp_error error = tp_path(run->map, run->scratch, path, &result);
    if (error != TP_OK) {
        return error;
    }
    wire_write_status(run, result.status, result.steps, 0);
    if (result.status == TP_STATUS_UNREACHABLE) {
        wire_write_reason(run->out, result.reason);
    }
    if (result.path_count > 0) {
        write_route(run->out, &result, path->smooth);
    }
    if (result.hop_count > 0) {
        write_hops(run, &result);
    }
    if (result.status == TP_STATUS_FOUND && path->goal_count > 0 && result.goal >= 0) {
        WIRE_KEY(run->out, "goal");
        wire_write_integer(run->out, result.goal);
    }
    if (path->trace) {
        write_trace(run, &result);
    }
    if (path->algorithm == TP_ALGORITHM_SHORTEST) {
        WIRE_KEY(run->out, "engine");
        wire_write_integer(run->out, tp_engine());
    }
    return TP_OK;
}

const wire_query_type wire_path_query = {
    .name = "path",
    .table = WIRE_TABLE(fields),
    .context = &wire_movement_context,
    .options_size = sizeof(options),
    .start = start,
    .check = check,
    .answer = answer,
};
