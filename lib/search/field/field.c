/* tp_field(): checks the request, and picks the method. */
#include "lib/search/field/field.h"

#include "lib/base/check.h"

/* Sweeps take whole blocks, so pay only if each source can spread over several. */
enum { FEWEST_STEPS_A_SOURCE = 1024, SHORTEST_REACH = 16 };

tp_field_options tp_field_defaults(void) {
    return (tp_field_options){
        .max_cost = INT64_MAX, .movement = tp_movement_defaults(), .max_steps = TP_MAX_STEPS};
}

static bool valid_options(const tp_field_options *options) {
    return options->source_count > 0 &&
           tp_valid_tiles(options->sources, options->source_count, TP_LIMIT_GOALS) &&
           tp_within(options->direction, TP_DIRECTION_TO, TP_DIRECTION_FROM) &&
           options->max_cost >= 0 && tp_valid_movement(&options->movement) &&
           !options->movement.allow_blocked_goal && tp_valid_budget(options->max_steps) &&
           TP_UNUSED(options->reserved);
}

static bool sweeps_may_pay(const tp_field_query *query) {
    const tp_field_options *options = query->options;
    return (uint32_t)options->max_steps / options->source_count >= FEWEST_STEPS_A_SOURCE &&
           options->max_cost >= SHORTEST_REACH * TP_ORTHOGONAL_COST * query->model.lowest_cost;
}

tp_error tp_field(const tp_map *map, tp_scratch *scratch, const tp_field_options *options,
                  tp_field_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(options)) {
        return TP_ERROR_ARGUMENT;
    }
    *result = (tp_field_result){.status = TP_STATUS_COMPLETE};
    tp_field_query query = {.options = options, .result = result};
    tp_points sources = {options->sources, options->source_count};
    if (tp_model_begin(&query.model, map, scratch, &options->movement, sources,
                       (tp_points){NULL, 0}) &&
        !(sweeps_may_pay(&query) && tp_field_by_sweeps(&query)) && tp_scratch_proceed(scratch, 0)) {
        tp_field_by_dijkstra(&query);
    }
    return tp_scratch_error(scratch);
}
