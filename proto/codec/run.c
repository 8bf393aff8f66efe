/* Decoded queries on a map: the checks that need it, then the answers. */
#include <inttypes.h>

#include "proto/codec/decoded.h"
#include "proto/codec/profiles.h"

static bool check_query(const wire_query *query, const tp_map *map, wire_error *error) {
    const wire_context *context = &query->context;
    return wire_check_profile(map, context->movement.profile, error) &&
           (context->space == TP_SPACE_TILES || wire_check_world_range(&query->own, map, error)) &&
           (!query->type->check_on_map ||
            query->type->check_on_map(query->own.target, context, map, error));
}

static bool check_queries(const wire_queries *queries, const tp_map *map, wire_error *error) {
    const wire_batch *batch = queries->batch;
    for (uint32_t i = 0; i < queries->count; i++) {
        if (!check_query(&queries->items[i], map, error)) {
            return batch ? wire_fail_within(error, "queries[%" PRIu32 "]", i) : false;
        }
    }
    return !batch || !batch->blocked_serves[TP_SPACE_WORLD] ||
           wire_check_world_range(&batch->own, map, error);
}

static void begin_batch(wire_buffer *out, const tp_map *map, int64_t version) {
    WIRE_WRITE(out, "{");
    wire_write_version(out, version, tp_map_describe(map)->hash);
    WIRE_WRITE(out, ",\"results\":[");
}

/* Appends the next query's share of the reply: its result, and whatever of the batch precedes it.
 */
static tp_error answer_next(const wire_queries *queries, int64_t version, wire_run *run) {
    const wire_query *query = &queries->items[queries->answered];
    wire_buffer *out = run->out;
    if (queries->answered > 0) {
        WIRE_WRITE(out, ",");
    } else if (queries->batch) {
        begin_batch(out, run->map, version);
    }
    WIRE_WRITE(out, "{");
    run->max_steps = (int32_t)query->max_steps;
    run->context = &query->context;
    tp_error error = query->type->answer(query->own.target, run);
    if (!queries->batch) {
        WIRE_WRITE(out, ",");
        wire_write_version(out, version, tp_map_describe(run->map)->hash);
    }
    WIRE_WRITE(out, "}");
    if (queries->batch && queries->answered + 1 == queries->count) {
        WIRE_WRITE(out, "]}");
    }
    return error;
}

static bool check_reply(const wire_run *run, tp_error cause, wire_error *error) {
    if (cause != TP_OK) {
        return wire_fail_library(error, cause);
    }
    if (run->out->length > run->reply_end) {
        return wire_fail_limit(error, "", WIRE_LIMIT_REPLY_BYTES,
                               "the reply would be over %d bytes; lower max_steps, leave out trace "
                               "or lists, or split the batch",
                               WIRE_LIMIT_REPLY_BYTES);
    }
    return !run->out->failed || wire_fail_memory(error);
}

wire_outcome wire_run_queries(wire_queries *queries, const tp_map *map, int64_t version,
                              tp_scratch *scratch, wire_buffer *out, wire_error *error) {
    size_t reply_start = out->length - queries->reply_length;
    uint32_t listable = queries->most_listed;
    wire_run run = {map,
                    scratch,
                    .tally = &queries->tally,
                    .out = out,
                    .reply_end = reply_start + WIRE_LIMIT_REPLY_BYTES,
                    .listable = listable ? &listable : NULL};
    if (!check_reply(&run, TP_OK, error) ||
        !wire_check_hash(queries->if_hash, map, version, error) ||
        (queries->answered == 0 && !check_queries(queries, map, error))) {
        out->length = reply_start; /* a failure from before this call stays the caller's to see */
        return WIRE_REFUSED;
    }
    if (queries->count == 0) {
        begin_batch(out, map, version);
        WIRE_WRITE(out, "]}");
        if (!check_reply(&run, TP_OK, error)) {
            wire_buffer_truncate(out, reply_start);
            return WIRE_REFUSED;
        }
    }
    for (uint32_t first = queries->answered; queries->answered < queries->count;
         queries->answered++) {
        if (queries->one_at_a_time && queries->answered > first) {
            return WIRE_WORK_LIMIT;
        }
        tp_error cause = answer_next(queries, version, &run);
        if (cause == TP_ERROR_WORK_LIMIT) {
            wire_buffer_truncate(out, reply_start + queries->reply_length);
            return WIRE_WORK_LIMIT;
        }
        if (!check_reply(&run, cause, error)) {
            wire_buffer_truncate(out, reply_start);
            return WIRE_REFUSED;
        }
        queries->reply_length = out->length - reply_start;
    }
    return WIRE_ANSWERED;
}
