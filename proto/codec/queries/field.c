#include "proto/codec/queries/type.h"

typedef tp_field_options options;

static const char *const directions[] = {"to", "from", NULL};

static const wire_field fields[] = {
    {"sources", WIRE_TILES_AT(options, sources, source_count, 1, TP_LIMIT_GOALS), WIRE_REQUIRED},
    {"direction", WIRE_CHOICE_AT(options, direction, directions, 0), WIRE_DEFAULT(TP_DIRECTION_TO)},
    {"max_cost", WIRE_INT64_AT(options, max_cost, 0)},
    WIRE_MOVEMENT_FIELDS(options),
};

static void start(void *target) {
    *(options *)target = tp_field_defaults();
}

static tp_error answer(void *target, const wire_run *run) {
    options *field = target;
    tp_field_result result;
    field->max_steps = run->max_steps;
    tp_error error = tp_field(run->map, run->scratch, field, &result);
    error = error == TP_OK ? wire_charge_list(run, result.count) : error;
    if (error != TP_OK) {
        return error;
    }
    wire_write_status(run->out, result.status, result.steps, 0);
    WIRE_KEY(run->out, "count");
    wire_write_integer(run->out, result.count);
    WIRE_WRITE(run->out, ",\"tiles\":[");
    for (uint32_t i = 0; wire_next_item(run, i, result.count); i++) {
        const tp_field_tile *tile = &result.tiles[i];
        int64_t row[] = {tile->at.x, tile->at.y, tile->cost, tile->link.x, tile->link.y};
        wire_write_integers(run->out, row, WIRE_COUNT(row));
    }
    WIRE_WRITE(run->out, "]");
    return TP_OK;
}

const wire_query_type wire_field_query = {
    .name = "field",
    .table = WIRE_TABLE(fields),
    .options_size = sizeof(options),
    .start = start,
    .answer = answer,
};
