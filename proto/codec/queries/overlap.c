#include "proto/codec/queries/type.h"

typedef tp_overlap_options options;

static const wire_field fields[] = {
    {"box", WIRE_WORLD_AT(WIRE_BOX, options, box), WIRE_REQUIRED},
    {"list", WIRE_BOOL_AT(options, list), WIRE_DEFAULT(true)},
};

static void start(void *target) {
    *(options *)target = tp_overlap_defaults();
}

static tp_error answer(void *target, wire_run *run) {
    options *overlap = target;
    tp_overlap_result result;
    overlap->max_steps = run->max_steps;
    tp_error error = tp_overlap(run->map, run->scratch, overlap, &result);
    if (error == TP_OK && overlap->list) {
        error = wire_charge_list(run, result.count);
    }
    if (error != TP_OK || !wire_write_status(run, result.status, result.steps, result.needed)) {
        return error;
    }
    WIRE_KEY(run->out, "count");
    wire_write_integer(run->out, result.count);
    if (overlap->list) {
        WIRE_WRITE(run->out, ",\"tiles\":[");
        for (uint32_t i = 0; wire_next_item(run, i, result.count); i++) {
            tp_point at = result.tiles[i].at;
            tp_box box = result.tiles[i].bounds;
            int64_t row[] = {at.x, at.y, box.min_x, box.min_y, box.max_x, box.max_y};
            wire_write_integers(run->out, row, WIRE_COUNT(row));
        }
        WIRE_WRITE(run->out, "]");
    }
    return TP_OK;
}

const wire_query_type wire_overlap_query = {
    .name = "overlap",
    .table = WIRE_TABLE(fields),
    .options_size = sizeof(options),
    .start = start,
    .answer = answer,
};
