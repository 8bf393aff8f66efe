#include "lib/base/check.h"
#include "lib/movement/portals.h"
#include "lib/query/world.h"

enum { STEP_WORK = 15 };

tp_verify_options tp_verify_defaults(void) {
    return (tp_verify_options){.movement = tp_movement_defaults(), .max_steps = TP_MAX_STEPS};
}

/* Adds the cost of going from one position to the next, or names the fault. */
static tp_reason check_move(const tp_model *model, tp_point from, tp_point to, int64_t *cost) {
    if (!tp_model_open(model, to)) {
        return TP_REASON_BLOCKED;
    }
    if (tp_abs(to.x - from.x) > 1 || tp_abs(to.y - from.y) > 1) {
        const tp_portal *portal = tp_find_portal(model->map->portals, from, to);
        *cost += portal ? tp_portal_cost(model, portal) : 0;
        return portal ? TP_REASON_NONE : TP_REASON_NOT_ADJACENT;
    }
    if (tp_same_point(from, to)) {
        return TP_REASON_NONE;
    }
    int32_t move = tp_move_by(to.x - from.x, to.y - from.y);
    tp_exits exits = tp_model_exits(model, from);
    if (!tp_has_bit(exits.moves, move)) {
        return TP_REASON_DIAGONAL;
    }
    *cost += tp_model_move_cost(model, exits, move, to);
    return TP_REASON_NONE;
}

tp_error tp_verify(const tp_map *map, tp_scratch *scratch, const tp_verify_options *options,
                   tp_verify_result *result) {
    if (!map || !scratch || !options || !result || options->path_count == 0 ||
        !tp_valid_points(options->path, options->path_count, TP_LIMIT_PATH, options->space) ||
        !tp_valid_movement(map, &options->movement, options->space) ||
        !tp_valid_budget(options->max_steps) || !TP_UNUSED(options->reserved)) {
        return TP_ERROR_ARGUMENT;
    }
    const tp_point *path = options->path;
    tp_movement movement = options->movement;
    if (options->space == TP_SPACE_WORLD) {
        tp_converter converter = tp_converter_begin(map, scratch, options->path_count);
        tp_convert_points(&converter, &path, options->path_count);
        tp_convert_points(&converter, &movement.blocked, movement.blocked_count);
        if (converter.error) {
            return converter.error;
        }
    }
    int32_t price = (int32_t)options->path_count;
    if (price > options->max_steps) {
        *result = (tp_verify_result){.status = TP_STATUS_EXHAUSTED, .needed = price};
        return TP_OK;
    }
    tp_model model;
    if (!tp_model_begin(&model, map, scratch, &movement, options->space, (tp_points){path, 1},
                        (tp_points){&path[price - 1], 1}) ||
        !tp_scratch_spend(scratch, (uint64_t)price * STEP_WORK)) {
        return tp_scratch_error(scratch);
    }
    *result = (tp_verify_result){.status = TP_STATUS_VALID, .steps = price};
    for (uint32_t i = 0; i < options->path_count; i++) {
        tp_reason fault = check_move(&model, path[i ? i - 1 : 0], path[i], &result->cost);
        if (fault != TP_REASON_NONE) {
            *result = (tp_verify_result){
                .status = TP_STATUS_INVALID, .steps = price, .index = i, .reason = fault};
            break;
        }
    }
    return tp_scratch_error(scratch);
}
