#include "proto/codec/queries/listing.h"

typedef struct options {
    tp_flood_options flood; /* first, so that the shared rows can take their offsets from it */
    tp_listing listing;
} options;

static const wire_field fields[] = {
    {"from", WIRE_PLACE_AT(WIRE_POINT, tp_flood_options, from), WIRE_REQUIRED},
    WIRE_UNIT_FIELDS(tp_flood_options),
    {"list", WIRE_BOOL_AT(tp_flood_options, list), WIRE_DEFAULT(true)},
    WIRE_LISTING_FIELDS(options),
};

static void start(void *target) {
    options *query = target;
    *query = (options){.flood = tp_flood_defaults()};
    query->flood.listing = &query->listing;
}

static bool check(const wire_decoder *decoder, const wire_part *part, wire_context *context) {
    (void)context;
    options *query = part->target;
    return wire_check_listing(part, query->flood.list, &query->listing, decoder->error);
}

static tp_error answer(void *target, wire_run *run) {
    tp_flood_options *flood = &((options *)target)->flood;
    tp_tiles_result result;
    flood->max_steps = run->max_steps;
    flood->space = run->context->space;
    flood->movement.extras = wire_movement_extras(run->context);
    tp_error error = tp_flood(run->map, run->scratch, flood, &result);
    return error == TP_OK
               ? wire_write_tiles_result(run, &result, flood->list, flood->listing->encoding)
               : error;
}

const wire_query_type wire_flood_query = {
    .name = "flood",
    .table = WIRE_TABLE(fields),
    .context = &wire_profile_context,
    .options_size = sizeof(options),
    .start = start,
    .check = check,
    .answer = answer,
};
