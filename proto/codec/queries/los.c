#include "proto/codec/queries/type.h"

typedef tp_los_options options;

static const wire_field fields[] = {
    {"from", WIRE_PLACE_AT(WIRE_POINT, options, from), WIRE_REQUIRED},
    {"to", WIRE_PLACE_AT(WIRE_POINT, options, to), WIRE_REQUIRED},
    WIRE_SIGHT_FIELDS(options),
    {"list", WIRE_BOOL_AT(options, list), WIRE_DEFAULT(false)},
};

static void start(void *target) {
    *(options *)target = tp_los_defaults();
}

static tp_error answer(void *target, wire_run *run) {
    options *los = target;
    tp_los_result result;
    los->max_steps = run->max_steps;
    los->space = run->context->space;
    tp_error error = tp_los(run->map, run->scratch, los, &result);
    if (error == TP_OK && los->list) {
        error = wire_charge_list(run, result.count);
    }
    if (error != TP_OK || !wire_write_status(run, result.status, result.steps, result.needed)) {
        return error;
    }
    WIRE_KEY(run->out, "visible");
    wire_write_bool(run->out, result.visible);
    if (!result.visible) {
        WIRE_KEY(run->out, "hit");
        wire_write_point(run->out, result.hit);
    }
    if (los->list) {
        WIRE_KEY(run->out, "tiles");
        wire_write_points(run->out, result.tiles, result.count);
    }
    return TP_OK;
}

const wire_query_type wire_los_query = {
    .name = "los",
    .table = WIRE_TABLE(fields),
    .context = &wire_space_context,
    .options_size = sizeof(options),
    .start = start,
    .answer = answer,
};
