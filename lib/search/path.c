/* tp_path(): checks the request, answers what needs no search, and picks the algorithm. */
#include "lib/base/check.h"
#include "lib/search/search.h"

enum { QUERY_WORK = 200, UNWEIGHTED = 100 };

tp_path_options tp_path_defaults(void) {
    return (tp_path_options){.movement = tp_movement_defaults(),
                             .weight_percent = UNWEIGHTED,
                             .max_path = TP_MAX_PATH,
                             .max_steps = TP_MAX_STEPS};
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
        return options->movement.diagonal == TP_DIAGONAL_STRICT && valid_moves(options) &&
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

static bool valid_options(const tp_path_options *options) {
    tp_points goals = goals_of(options);
    return tp_valid_tile(options->from) &&
           tp_valid_tiles(goals.points, goals.count, TP_LIMIT_GOALS) &&
           tp_valid_movement(&options->movement) && suits_algorithm(options) &&
           tp_within(options->max_path, 1, TP_LIMIT_PATH) && tp_valid_budget(options->max_steps) &&
           TP_UNUSED(options->reserved);
}

/* The reason to give if no goal is reached. */
static tp_reason judge_goals(const tp_search *search) {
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

static void answer(tp_search *search) {
    const tp_path_options *options = search->options;
    tp_path_result *result = search->result;
    if (!tp_model_open(&search->model, options->from)) {
        bool inside = tp_model_inside(&search->model, options->from);
        result->reason = inside ? TP_REASON_START_BLOCKED : TP_REASON_START_OUTSIDE;
        return;
    }
    result->reason = judge_goals(search);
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
    }
    if (options->smooth && result->path_count && tp_scratch_proceed(search->scratch, 0)) {
        tp_smooth(search);
    }
}

tp_error tp_path_by(tp_method method, const tp_map *map, tp_scratch *scratch,
                    const tp_path_options *options, tp_path_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(options)) {
        return TP_ERROR_ARGUMENT;
    }
    *result = (tp_path_result){.status = TP_STATUS_UNREACHABLE};
    tp_search search = {.options = options,
                        .result = result,
                        .scratch = scratch,
                        .method = method,
                        .goals = goals_of(options),
                        .closest = {.distance = INT32_MAX}};
    tp_scratch_spend(scratch, QUERY_WORK);
    if (tp_model_begin(&search.model, map, scratch, &options->movement,
                       (tp_points){&options->from, 1}, search.goals)) {
        answer(&search);
    }
    return tp_scratch_error(scratch);
}

tp_error tp_path(const tp_map *map, tp_scratch *scratch, const tp_path_options *options,
                 tp_path_result *result) {
    return tp_path_by(TP_METHOD_CHOSEN, map, scratch, options, result);
}
