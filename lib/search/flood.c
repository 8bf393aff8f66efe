#include "lib/base/check.h"
#include "lib/movement/portals.h"
#include "lib/query/listing.h"
#include "lib/query/world.h"
#include "lib/search/marks.h"

enum { STEP_WORK = 25 };

/* The queue is the answer. */
typedef struct flood {
    tp_model model;
    tp_point *queue;
    uint32_t count;
    uint32_t wanted; /* how many positions of `only` are yet to come; UINT32_MAX without it */
} flood;

tp_flood_options tp_flood_defaults(void) {
    return (tp_flood_options){
        .movement = tp_movement_defaults(), .list = true, .max_steps = TP_MAX_STEPS};
}

static bool valid_options(const tp_map *map, const tp_flood_options *options) {
    const tp_movement *movement = &options->movement;
    return tp_valid_point(options->from, options->space) && tp_valid_budget(options->max_steps) &&
           tp_valid_movement(map, movement, options->space) && !tp_avoids(movement) &&
           movement->diagonal == TP_DIAGONAL_STRICT && !movement->allow_blocked_start &&
           !movement->allow_blocked_goal &&
           tp_valid_listing(options->listing, options->space, options->list) &&
           TP_UNUSED(options->reserved);
}

static bool make_room(flood *run) {
    run->queue = tp_scratch_buffer(run->model.scratch, TP_BUFFER_RESULT,
                                   ((size_t)run->count + TP_FIRST_DIAGONAL) * sizeof(tp_point));
    return run->queue != NULL;
}

TP_INLINE void discover(flood *run, tp_point at) {
    bool is_new = run->wanted && tp_mark_once(&run->model, TP_MARK_SEEN, at);
    run->queue[run->count] = at;
    run->count += is_new;
    if (run->wanted != UINT32_MAX) {
        run->wanted -= is_new && tp_is_marked(&run->model, TP_MARK_WANTED, at);
    }
}

static void spread(flood *run, tp_point from, uint32_t budget) {
    const tp_model *model = &run->model;
    if (!make_room(run)) {
        return;
    }
    discover(run, from);
    for (uint32_t taken = 0; taken < run->count && run->count <= budget && run->wanted; taken++) {
        if (!make_room(run) || !tp_scratch_proceed(model->scratch, STEP_WORK)) {
            return;
        }
        tp_point at = run->queue[taken];
        uint32_t moves = tp_model_exits(model, at).moves & TP_ORTHOGONAL_MOVES;
        for (; moves; moves &= moves - 1) {
            discover(run, tp_offset(at, tp_moves[tp_lowest_bit(moves)]));
        }
        tp_portal_range portals = tp_model_portals(model, TP_FROM_END, at);
        for (tp_hop hop; tp_next_hop(model, &portals, &hop) && make_room(run);) {
            discover(run, hop.far);
        }
    }
}

static void answer(flood *run, const tp_flood_options *options, tp_tiles_result *result) {
    uint32_t budget = (uint32_t)options->max_steps;
    run->count = 0;
    run->wanted = tp_mark_only(&run->model, options->listing);
    spread(run, options->from, budget);
    if (!tp_scratch_proceed(run->model.scratch, 0)) {
        return;
    }
    result->status = run->count > budget ? TP_STATUS_EXHAUSTED : TP_STATUS_COMPLETE;
    result->count = run->count > budget ? budget : run->count;
    result->steps = (int32_t)result->count;
    result->tiles = options->list ? run->queue : NULL;
    if (tp_has_only(options->listing)) {
        result->count = 0;
        for (int32_t i = 0; i < result->steps; i++) {
            run->queue[result->count] = run->queue[i];
            result->count += tp_is_marked(&run->model, TP_MARK_WANTED, run->queue[i]);
        }
    }
}

tp_error tp_flood(const tp_map *map, tp_scratch *scratch, const tp_flood_options *options,
                  tp_tiles_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(map, options)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_flood_options own = *options;
    tp_converter converter;
    if (own.space == TP_SPACE_WORLD) {
        converter = tp_converter_begin(map, scratch, 0);
        tp_convert_point(&converter, &own.from);
        tp_convert_points(&converter, &own.movement.blocked, own.movement.blocked_count);
        tp_convert_listing(&converter, &own.listing);
        if (converter.error) {
            return converter.error;
        }
    }
    *result = (tp_tiles_result){.status = TP_STATUS_COMPLETE};
    flood run;
    if (tp_model_begin(&run.model, map, scratch, &own.movement, own.space,
                       (tp_points){&own.from, 1}, (tp_points){NULL, 0}) &&
        tp_marks_begin(scratch) && tp_model_open(&run.model, own.from)) {
        answer(&run, &own, result);
    }
    tp_error error = tp_scratch_error(scratch);
    return error ? error : tp_deliver_tiles(map, scratch, own.listing, own.space, result);
}
