/* tp_path(): checks the request, answers what needs no search, and picks the algorithm. */
#include "lib/base/check.h"
#include "lib/query/world.h"
#include "lib/search/marks.h"
#include "lib/search/orders/targets.h"

enum { QUERY_WORK = 200, UNWEIGHTED = 100 };

tp_path_options tp_path_defaults(void) {
    return (tp_path_options){.movement = tp_movement_defaults(),
                             .weight_percent = UNWEIGHTED,
                             .max_path = TP_MAX_PATH,
                             .max_steps = TP_MAX_STEPS};
}

static const tp_orders no_orders = {.max_cost = INT64_MAX};

tp_orders tp_orders_defaults(void) {
    return no_orders;
}

static bool valid_orders(const tp_path_options *options) {
    const tp_orders *orders = options->orders;
    bool needs_range = orders->shape != TP_RANGE_CIRCLE || orders->in_sight || orders->flee;
    bool has_any = orders->within || orders->max_cost != INT64_MAX;
    return tp_within(orders->within, needs_range,
                     options->movement.allow_blocked_goal ? 0 : TP_LIMIT_RADIUS) &&
           tp_within(orders->shape, TP_RANGE_CIRCLE, TP_RANGE_DIAMOND) &&
           tp_within(orders->sight_mode, 0, orders->in_sight ? TP_SIGHT_BRESENHAM : 0) &&
           orders->max_cost >= 0 && (!has_any || options->algorithm == TP_ALGORITHM_SHORTEST) &&
           TP_UNUSED(orders->reserved);
}

static bool valid_moves(const tp_path_options *options) {
    bool valid = options->move_count <= TP_LIMIT_MOVES &&
                 tp_points_within(options->moves, options->move_count, TP_LIMIT_MOVE_LENGTH);
    for (uint32_t i = 0; valid && i < options->move_count; i++) {
        valid = options->moves[i].x || options->moves[i].y;
    }
    return valid;
}

static bool suits_algorithm(const tp_path_options *options) {
    tp_algorithm algorithm = options->algorithm;
    bool astar = algorithm == TP_ALGORITHM_ASTAR;
    bool guided = astar || algorithm == TP_ALGORITHM_GREEDY;
    if (!tp_within(options->heuristic, 0, guided ? TP_HEURISTIC_ZERO : TP_HEURISTIC_DEFAULT) ||
        !tp_within(options->weight_percent, UNWEIGHTED,
                   astar ? TP_LIMIT_WEIGHT_PERCENT : UNWEIGHTED)) {
        return false;
    }
    if (algorithm == TP_ALGORITHM_BFS) {
        return options->movement.diagonal == TP_DIAGONAL_STRICT && !tp_avoids(&options->movement) &&
               valid_moves(options) &&
               (options->tie == TP_TIE_DEFAULT ||
                tp_within(options->tie, TP_TIE_DISCOVERED, TP_TIE_LISTED));
    }
    return tp_within(algorithm, TP_ALGORITHM_SHORTEST, TP_ALGORITHM_GREEDY) &&
           options->move_count == 0 &&
           tp_within(options->tie, TP_TIE_DEFAULT,
                     algorithm == TP_ALGORITHM_SHORTEST ? TP_TIE_DEFAULT : TP_TIE_SMALLER_G);
}

static tp_points goals_of(const tp_path_options *options) {
    return options->goal_count ? (tp_points){options->goals, options->goal_count}
                               : (tp_points){&options->to, 1};
}

static bool valid_options(const tp_map *map, const tp_path_options *options) {
    tp_points goals = goals_of(options);
    return tp_valid_point(options->from, options->space) &&
           tp_valid_points(goals.points, goals.count, TP_LIMIT_GOALS, options->space) &&
           tp_valid_movement(map, &options->movement, options->space) &&
           (!options->orders || valid_orders(options)) && suits_algorithm(options) &&
           tp_within(options->max_path, 1, TP_LIMIT_PATH) && tp_valid_budget(options->max_steps) &&
           TP_UNUSED(options->reserved);
}

/* The reason to give if no goal is reached. */
static tp_reason judge_goals(const tp_search *search) {
    if (search->orders->within) {
        return TP_REASON_NO_ROUTE;
    }
    tp_reason reason = TP_REASON_GOAL_OUTSIDE;
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (tp_model_open(&search->model, search->goals.points[i])) {
            return TP_REASON_NO_ROUTE;
        }
        if (tp_model_inside(&search->model, search->goals.points[i])) {
            reason = TP_REASON_GOAL_BLOCKED;
        }
    }
    return reason;
}

static int32_t goal_reached(const tp_search *search) {
    tp_point end = search->result->end;
    if (search->orders->within) {
        return search->orders->flee ? -1 : tp_first_goal_in_range(search, end);
    }
    int32_t goal = 0;
    while (!tp_same_point(search->goals.points[goal], end)) {
        goal++;
    }
    return goal;
}

static void answer(tp_search *search) {
    const tp_path_options *options = search->options;
    tp_path_result *result = search->result;
    if (!tp_model_open(&search->model, options->from)) {
        bool inside = tp_model_inside(&search->model, options->from);
        result->reason = inside ? TP_REASON_START_BLOCKED : TP_REASON_START_OUTSIDE;
        return;
    }
    result->reason = judge_goals(search);
    if (search->orders->within && !tp_range_begin(&search->range, &search->model, search->orders)) {
        return;
    }
    if (options->partial ? !tp_goals_begin(&search->nearness, &search->model, TP_BUFFER_GOALS,
                                           search->goals, TP_HEURISTIC_OCTILE)
                         : result->reason != TP_REASON_NO_ROUTE) {
        return;
    }
    if (options->algorithm == TP_ALGORITHM_SHORTEST) {
        tp_search_shortest(search);
    } else if (options->algorithm == TP_ALGORITHM_BFS) {
        tp_search_breadth_first(search);
    } else {
        tp_search_best_first(search);
    }
    if (result->status != TP_STATUS_UNREACHABLE) {
        result->reason = TP_REASON_NONE;
    } else if (result->reason == TP_REASON_NO_ROUTE && search->orders->max_cost != INT64_MAX) {
        result->reason = TP_REASON_TOO_FAR;
    }
    if (result->status == TP_STATUS_FOUND && tp_scratch_proceed(search->scratch, 0)) {
        result->goal = goal_reached(search);
    }
    if (options->smooth && result->path_count && tp_scratch_proceed(search->scratch, 0)) {
        tp_smooth(search);
    }
}

/* The struct is too large to clear for every short path. This leaves its model alone. */
static void begin(tp_search *search, tp_method method, tp_scratch *scratch,
                  const tp_path_options *options, tp_path_result *result) {
    *result = (tp_path_result){.status = TP_STATUS_UNREACHABLE, .goal = -1};
    search->options = options;
    search->result = result;
    search->scratch = scratch;
    search->orders = options->orders ? options->orders : &no_orders;
    search->goals = goals_of(options);
    search->nearness.looked_at = 0;
    search->closest = (tp_closest){.shortfall = INT32_MAX};
    search->method = method;
    search->run_count = 0;
    search->last_jump_step = 0;
    tp_scratch_spend(scratch, QUERY_WORK);
}

void tp_path_on_model(const tp_model *model, const tp_path_options *options,
                      tp_path_result *result) {
    tp_search search;
    begin(&search, TP_METHOD_CHOSEN, model->scratch, options, result);
    search.model = *model;
    tp_scratch_begin_search(model->scratch);
    if (tp_marks_begin(model->scratch)) {
        answer(&search);
    }
}

static tp_error find_path(tp_method method, const tp_map *map, tp_scratch *scratch,
                          const tp_path_options *options, tp_path_result *result) {
    tp_search search;
    begin(&search, method, scratch, options, result);
    if (tp_model_begin(&search.model, map, scratch, &options->movement, options->space,
                       (tp_points){&options->from, 1}, goals_of(options)) &&
        tp_marks_begin(scratch)) {
        answer(&search);
    }
    return tp_scratch_error(scratch);
}

static tp_error find_path_in_world(tp_method method, const tp_map *map, tp_scratch *scratch,
                                   tp_path_options options, tp_path_result *result) {
    tp_converter converter = tp_converter_begin(map, scratch, options.goal_count);
    tp_convert_point(&converter, &options.from);
    tp_convert_points(&converter, &options.goals, options.goal_count);
    tp_convert_points(&converter, &options.movement.blocked, options.movement.blocked_count);
    if (options.goal_count == 0) {
        tp_convert_point(&converter, &options.to);
    }
    tp_error error =
        converter.error ? converter.error : find_path(method, map, scratch, &options, result);
    if (error) {
        return error;
    }
    tp_center_points(map, result->path, result->path_count);
    tp_center_points(map, &result->end, result->path_count > 0);
    tp_center_points(map, result->waypoints, result->waypoint_count);
    for (uint32_t i = 0; i < result->trace_count; i++) {
        tp_center_point(map, &result->trace[i].node.at);
    }
    for (uint32_t i = 0; i < result->opened_count; i++) {
        tp_center_point(map, &result->opened[i].at);
    }
    return TP_OK;
}

tp_error tp_path_by(tp_method method, const tp_map *map, tp_scratch *scratch,
                    const tp_path_options *options, tp_path_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(map, options)) {
        return TP_ERROR_ARGUMENT;
    }
    return options->space == TP_SPACE_WORLD
               ? find_path_in_world(method, map, scratch, *options, result)
               : find_path(method, map, scratch, options, result);
}

tp_error tp_path(const tp_map *map, tp_scratch *scratch, const tp_path_options *options,
                 tp_path_result *result) {
    return tp_path_by(TP_METHOD_CHOSEN, map, scratch, options, result);
}
