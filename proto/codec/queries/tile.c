#include "proto/codec/queries/type.h"

typedef struct options {
    tp_point at;
    tp_space space;
} options;

static const wire_field fields[] = {
    {"at", WIRE_PLACE_AT(WIRE_POINT, options, at), WIRE_REQUIRED},
    WIRE_SPACE_FIELD(options, space),
};

static void start(void *target) {
    *(options *)target = (options){0};
}

/* Unlike other queries, it takes any point of the world, however far off its tile is. */
static bool check(const wire_decoder *decoder, const wire_part *part, wire_context *context) {
    (void)context;
    const options *tile = part->target;
    return tile->space == TP_SPACE_WORLD || wire_check_tile_range(part, decoder->error);
}

static tp_error answer(void *target, wire_run *run) {
    const options *tile = target;
    wire_buffer *out = run->out;
    tp_tile_result result;
    tp_error error = tp_tile_at(run->map, tile->at, tile->space, &result);
    if (error != TP_OK) {
        return error;
    }
    wire_write_status(run, TP_STATUS_COMPLETE, 1, 0);
    WIRE_KEY(out, "tile");
    wire_write_point(out, result.tile);
    WIRE_KEY(out, "solid");
    wire_write_bool(out, result.solid);
    WIRE_KEY(out, "opaque");
    wire_write_bool(out, result.opaque);
    WIRE_KEY(out, "cost");
    wire_write_integer(out, result.cost);
    WIRE_KEY(out, "center");
    wire_write_integers(out, (int64_t[]){result.center_x, result.center_y}, 2);
    WIRE_KEY(out, "bounds");
    tp_box box = result.bounds;
    wire_write_integers(out, (int64_t[]){box.min_x, box.min_y, box.max_x, box.max_y}, 4);
    WIRE_KEY(out, "kind");
    wire_write_integer(out, result.kind);
    return TP_OK;
}

const wire_query_type wire_tile_query = {
    .name = "tile",
    .table = WIRE_TABLE(fields),
    .options_size = sizeof(options),
    .start = start,
    .check = check,
    .answer = answer,
};
