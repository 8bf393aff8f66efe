#include <inttypes.h>

#include "proto/codec/queries/listing.h"

typedef struct options {
    tp_field_options field; /* first, so that the shared rows can take their offsets from it */
    tp_listing listing;
    const int64_t *source_costs;
    uint32_t source_cost_count;
} options;

static const char *const directions[] = {"to", "from", NULL};

enum { SOURCES, SOURCE_COSTS };

static const wire_field fields[] = {
    [SOURCES] = {"sources",
                 WIRE_PLACES_AT(tp_field_options, sources, source_count, 1, TP_LIMIT_GOALS),
                 WIRE_REQUIRED},
    [SOURCE_COSTS] = {"source_costs", WIRE_AT(WIRE_INTEGERS, options, source_costs),
                      .max = TP_LIMIT_SOURCE_COST,
                      WIRE_COUNT_AT(options, source_cost_count, 1, TP_LIMIT_GOALS)},
    {"direction", WIRE_CHOICE_AT(tp_field_options, direction, directions, 0),
     WIRE_DEFAULT(TP_DIRECTION_TO)},
    {"max_cost", WIRE_INT64_AT(tp_field_options, max_cost, 0)},
    WIRE_MOVEMENT_FIELDS(tp_field_options),
    WIRE_LISTING_FIELDS(options),
};

static void start(void *target) {
    options *query = target;
    *query = (options){.field = tp_field_defaults()};
    query->field.listing = &query->listing;
}

static bool take_source_costs(const wire_decoder *decoder, options *query) {
    uint32_t count = query->field.source_count;
    if (query->source_cost_count != count) {
        return wire_fail_field(decoder->error, "source_costs",
                               "source_costs must have one entry for each of the %" PRIu32
                               " sources; got %" PRIu32,
                               count, query->source_cost_count);
    }
    int32_t *costs = wire_arena_allocate(decoder->arena, count * sizeof *costs);
    if (!costs) {
        return wire_fail_memory(decoder->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        costs[i] = (int32_t)query->source_costs[i];
    }
    query->field.source_costs = costs;
    return true;
}

static bool check(const wire_decoder *decoder, const wire_part *part, wire_context *context) {
    (void)context;
    options *query = part->target;
    return (!wire_given(part, SOURCE_COSTS) || take_source_costs(decoder, query)) &&
           wire_check_listing(part, true, &query->listing, decoder->error);
}

static void write_tiles(const wire_run *run, const tp_field_result *result) {
    WIRE_WRITE(run->out, ",\"tiles\":[");
    for (uint32_t i = 0; wire_next_item(run, i, result->count); i++) {
        const tp_field_tile *tile = &result->tiles[i];
        int64_t row[] = {tile->at.x, tile->at.y, tile->cost, tile->link.x, tile->link.y};
        wire_write_integers(run->out, row, WIRE_COUNT(row));
    }
    WIRE_WRITE(run->out, "]");
}

static tp_error answer(void *target, wire_run *run) {
    tp_field_options *field = &((options *)target)->field;
    tp_field_result result;
    field->max_steps = run->max_steps;
    field->space = run->context->space;
    field->movement.extras = wire_movement_extras(run->context);
    tp_error error = tp_field(run->map, run->scratch, field, &result);
    if (error != TP_OK) {
        return error;
    }
    const tp_runs *runs = wire_runs_of(result.runs, field->listing->encoding);
    error = wire_charge_list(run, runs ? runs->run_count : result.count);
    if (error != TP_OK) {
        return error;
    }
    wire_write_status(run, result.status, result.steps, 0);
    WIRE_KEY(run->out, "count");
    wire_write_integer(run->out, result.count);
    if (runs) {
        wire_write_runs(run, runs, true);
    } else {
        write_tiles(run, &result);
    }
    return TP_OK;
}

const wire_query_type wire_field_query = {
    .name = "field",
    .table = WIRE_TABLE(fields),
    .context = &wire_movement_context,
    .options_size = sizeof(options),
    .start = start,
    .check = check,
    .answer = answer,
};
