/* tp_field(): checks the request, and picks the method. */
#include "lib/search/field/field.h"

#include "lib/base/check.h"
#include "lib/query/world.h"
#include "lib/search/marks.h"

/* Sweeps take whole blocks, so pay only if each source can spread over several. */
enum { FEWEST_STEPS_A_SOURCE = 1024, SHORTEST_REACH = 16 };

tp_field_options tp_field_defaults(void) {
    return (tp_field_options){
        .max_cost = INT64_MAX, .movement = tp_movement_defaults(), .max_steps = TP_MAX_STEPS};
}

static bool valid_options(const tp_map *map, const tp_field_options *options) {
    bool valid =
        options->source_count > 0 &&
        tp_valid_points(options->sources, options->source_count, TP_LIMIT_GOALS, options->space) &&
        tp_within(options->direction, TP_DIRECTION_TO, TP_DIRECTION_FROM) &&
        options->max_cost >= 0 && tp_valid_movement(map, &options->movement, options->space) &&
        !options->movement.allow_blocked_goal && tp_valid_budget(options->max_steps) &&
        tp_valid_listing(options->listing, options->space, true) && TP_UNUSED(options->reserved);
    for (uint32_t i = 0; valid && i < options->source_count; i++) {
        valid = tp_within(tp_source_cost(options, i), 0, TP_LIMIT_SOURCE_COST);
    }
    return valid;
}

tp_point tp_field_portal_link(const tp_field_query *query, tp_point at, int64_t cost,
                              int64_t (*cost_at)(const void *context, tp_point at),
                              const void *context) {
    tp_end near = tp_field_near_end(query->options) == TP_FROM_END ? TP_TO_END : TP_FROM_END;
    tp_portal_range portals = tp_model_portals(&query->model, near, at);
    for (tp_hop hop; tp_next_hop(&query->model, &portals, &hop);) {
        if (cost_at(context, hop.far) == cost - hop.cost) {
            return hop.far;
        }
    }
    return at;
}

static bool sweeps_may_pay(const tp_field_query *query) {
    const tp_field_options *options = query->options;
    return (uint32_t)options->max_steps / options->source_count >= FEWEST_STEPS_A_SOURCE &&
           options->max_cost >= SHORTEST_REACH * TP_ORTHOGONAL_COST * query->model.lowest_cost;
}

tp_error tp_field(const tp_map *map, tp_scratch *scratch, const tp_field_options *options,
                  tp_field_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(map, options)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_field_options own = *options;
    tp_converter converter;
    if (own.space == TP_SPACE_WORLD) {
        converter = tp_converter_begin(map, scratch, own.source_count);
        tp_convert_points(&converter, &own.sources, own.source_count);
        tp_convert_points(&converter, &own.movement.blocked, own.movement.blocked_count);
        tp_convert_listing(&converter, &own.listing);
        if (converter.error) {
            return converter.error;
        }
    }
    *result = (tp_field_result){.status = TP_STATUS_COMPLETE};
    tp_field_query query = {.options = &own, .result = result};
    if (tp_model_begin(&query.model, map, scratch, &own.movement, own.space,
                       (tp_points){own.sources, own.source_count}, (tp_points){NULL, 0}) &&
        tp_marks_begin(scratch)) {
        query.wanted = tp_mark_only(&query.model, own.listing);
    }
    if (query.wanted && !(sweeps_may_pay(&query) && tp_field_by_sweeps(&query)) &&
        tp_scratch_proceed(scratch, 0)) {
        tp_field_by_dijkstra(&query);
    }
    tp_error error = tp_scratch_error(scratch);
    return error ? error : tp_deliver_field(map, scratch, own.listing, own.space, result);
}
