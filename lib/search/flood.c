#include "lib/base/check.h"
#include "lib/search/marks.h"

enum { STEP_WORK = 25 };

tp_flood_options tp_flood_defaults(void) {
    return (tp_flood_options){
        .movement = tp_movement_defaults(), .list = true, .max_steps = TP_MAX_STEPS};
}

static bool valid_options(const tp_flood_options *options) {
    const tp_movement *movement = &options->movement;
    return tp_valid_tile(options->from) && tp_valid_budget(options->max_steps) &&
           tp_valid_movement(movement) && movement->diagonal == TP_DIAGONAL_STRICT &&
           !movement->allow_blocked_start && !movement->allow_blocked_goal &&
           TP_UNUSED(options->reserved);
}

static tp_point *make_room(const tp_model *model, uint32_t count) {
    return tp_scratch_buffer(model->scratch, TP_BUFFER_RESULT,
                             ((size_t)count + TP_FIRST_DIAGONAL) * sizeof(tp_point));
}

/* The queue is the answer. */
static void flood(const tp_model *model, const tp_flood_options *options, tp_tiles_result *result) {
    tp_point *queue = make_room(model, 0);
    if (!queue || !tp_mark_once(model, TP_MARK_SEEN, options->from)) {
        return;
    }
    queue[0] = options->from;
    uint32_t count = 1;
    uint32_t budget = (uint32_t)options->max_steps;
    for (uint32_t taken = 0; taken < count && count <= budget; taken++) {
        queue = make_room(model, count);
        if (!queue || !tp_scratch_proceed(model->scratch, STEP_WORK)) {
            return;
        }
        tp_point at = queue[taken];
        uint32_t moves = tp_model_exits(model, at).moves & TP_ORTHOGONAL_MOVES;
        for (; moves; moves &= moves - 1) {
            queue[count] = tp_offset(at, tp_moves[tp_lowest_bit(moves)]);
            count += tp_mark_once(model, TP_MARK_SEEN, queue[count]);
        }
    }
    result->status = count > budget ? TP_STATUS_EXHAUSTED : TP_STATUS_COMPLETE;
    result->count = count > budget ? budget : count;
    result->steps = (int32_t)result->count;
    result->tiles = options->list ? queue : NULL;
}

tp_error tp_flood(const tp_map *map, tp_scratch *scratch, const tp_flood_options *options,
                  tp_tiles_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(options)) {
        return TP_ERROR_ARGUMENT;
    }
    *result = (tp_tiles_result){.status = TP_STATUS_COMPLETE};
    tp_model model;
    if (tp_model_begin(&model, map, scratch, &options->movement, (tp_points){&options->from, 1},
                       (tp_points){NULL, 0}) &&
        tp_model_open(&model, options->from)) {
        flood(&model, options, result);
    }
    return tp_scratch_error(scratch);
}
