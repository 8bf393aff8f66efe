#include "proto/codec/queries/type.h"

typedef tp_verify_options options;

static const wire_field fields[] = {
    {"path", WIRE_PLACES_AT(options, path, path_count, 1, TP_LIMIT_PATH), WIRE_REQUIRED},
    WIRE_MOVEMENT_FIELDS(options),
    WIRE_BLOCKED_GOAL_FIELD(options),
};

static void start(void *target) {
    *(options *)target = tp_verify_defaults();
}

static tp_error answer(void *target, wire_run *run) {
    options *verify = target;
    tp_verify_result result;
    verify->max_steps = run->max_steps;
    verify->space = run->context->space;
    verify->movement.extras = wire_movement_extras(run->context);
    tp_error error = tp_verify(run->map, run->scratch, verify, &result);
    if (error != TP_OK || !wire_write_status(run, result.status, result.steps, result.needed)) {
        return error;
    }
    if (result.status == TP_STATUS_VALID) {
        WIRE_KEY(run->out, "cost");
        wire_write_integer(run->out, result.cost);
    } else {
        WIRE_KEY(run->out, "index");
        wire_write_integer(run->out, result.index);
        wire_write_reason(run->out, result.reason);
    }
    return TP_OK;
}

const wire_query_type wire_verify_query = {
    .name = "verify",
    .table = WIRE_TABLE(fields),
    .context = &wire_movement_context,
    .options_size = sizeof(options),
    .start = start,
    .answer = answer,
};
