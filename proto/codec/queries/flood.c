#include "proto/codec/queries/type.h"

typedef tp_flood_options options;

static const wire_field fields[] = {
    {"from", WIRE_TILE_AT(options, from), WIRE_REQUIRED},
    WIRE_UNIT_FIELDS(options),
    {"list", WIRE_BOOL_AT(options, list), WIRE_DEFAULT(true)},
};

static void start(void *target) {
    *(options *)target = tp_flood_defaults();
}

static tp_error answer(void *target, const wire_run *run) {
    options *flood = target;
    tp_tiles_result result;
    flood->max_steps = run->max_steps;
    tp_error error = tp_flood(run->map, run->scratch, flood, &result);
    return error == TP_OK ? wire_write_tiles_result(run, &result, flood->list) : error;
}

const wire_query_type wire_flood_query = {
    .name = "flood",
    .table = WIRE_TABLE(fields),
    .options_size = sizeof(options),
    .start = start,
    .answer = answer,
};
