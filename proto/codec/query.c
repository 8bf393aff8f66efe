#include "proto/codec/query.h"

#include <inttypes.h>

#include "proto/codec/queries/type.h"
#include "proto/codec/tables.h"
#include "proto/codec/text.h"

static const wire_query_type *const types[] = {
    &wire_path_query, &wire_flood_query, &wire_field_query, &wire_verify_query,
    &wire_los_query,  &wire_fov_query,   &wire_tile_query,  &wire_overlap_query,
};

const wire_query_type *wire_query_find(wire_text name) {
    for (size_t i = 0; i < WIRE_COUNT(types); i++) {
        if (wire_text_is(name, types[i]->name)) {
            return types[i];
        }
    }
    return NULL;
}

const wire_query_type *wire_query_at(size_t index) {
    return index < WIRE_COUNT(types) ? types[index] : NULL;
}

const char *wire_query_name(const wire_query_type *type) {
    return type->name;
}

/* ---- Decoding ---- */

typedef struct wire_query {
    const wire_query_type *type;
    void *options;
    int64_t max_steps;
    const char *name;
} wire_query;

typedef struct batch {
    const cJSON *first;
    uint32_t count;
    const tp_point *blocked;
    uint32_t blocked_count;
} batch;

static const wire_field budget_fields[] = {
    {"max_steps", WIRE_INT64_AT(wire_query, max_steps, 1), WIRE_DEFAULT(TP_MAX_STEPS)},
};
static const wire_field snapshot_fields[] = {
    {"version", WIRE_INT64_AT(wire_queries, version, 1)},
    {"if_hash", WIRE_AT(WIRE_HASH, wire_queries, if_hash)},
};
static const wire_field batch_fields[] = {
    {"queries", WIRE_AT(WIRE_OBJECTS, batch, first),
     WIRE_COUNT_AT(batch, count, 1, WIRE_LIMIT_BATCH), WIRE_REQUIRED},
    WIRE_BLOCKED_FIELD(batch, blocked, blocked_count),
};
static const wire_field batch_item_fields[] = {
    {"query", WIRE_AT(WIRE_TEXT, wire_query, name), WIRE_REQUIRED},
};

const wire_table wire_budget_table = WIRE_TABLE(budget_fields);
const wire_table wire_snapshot_table = WIRE_TABLE(snapshot_fields);
const wire_table wire_batch_table = WIRE_TABLE(batch_fields);
const wire_table wire_batch_item_table = WIRE_TABLE(batch_item_fields);

/* The parts of a query's object. Only a query in a batch has the last. */
enum { OWN, BUDGET, SNAPSHOT, NAME, LONE_PARTS = NAME, ITEM_PARTS };

static bool start_query(const wire_decoder *decoder, const wire_query_type *type, wire_query *query,
                        wire_queries *queries, wire_part parts[ITEM_PARTS]) {
    *query = (wire_query){type, .options = wire_arena_allocate(decoder->arena, type->options_size)};
    parts[OWN] = WIRE_PART(&type->table, query->options);
    parts[BUDGET] = WIRE_PART(&wire_budget_table, query);
    parts[SNAPSHOT] = WIRE_PART(&wire_snapshot_table, queries);
    parts[NAME] = WIRE_PART(&wire_batch_item_table, query);
    if (!query->options) {
        return wire_fail_memory(decoder->error);
    }
    type->start(query->options);
    return true;
}

static bool check_query(const wire_decoder *decoder, wire_limits limits, const wire_query *query,
                        const wire_part *own) {
    if (query->type->check && !query->type->check(decoder, own)) {
        return false;
    }
    return query->max_steps <= limits.max_steps ||
           wire_fail_limit(decoder->error, "max_steps", limits.max_steps,
                           "max_steps is %" PRId64 ", over this server's limit of %" PRId32
                           "; ask for less, or raise --max-steps",
                           query->max_steps, limits.max_steps);
}

/* The one place where a request's budgets are summed. Each has passed check_query(). */
static bool check_request_steps(wire_limits limits, const wire_queries *queries,
                                wire_error *error) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        sum += queries->items[i].max_steps;
    }
    return sum <= limits.max_request_steps ||
           wire_fail_limit(error, queries->is_batch ? "queries" : "max_steps",
                           limits.max_request_steps,
                           "the budgets of this request sum to %" PRId64
                           " steps, over this server's limit of %" PRId64
                           "; lower max_steps, split the request, or set --max-steps, which allows "
                           "%d times its value",
                           sum, limits.max_request_steps, WIRE_LIMIT_BATCH);
}

static bool decode_lone(const wire_request *request, const wire_query_type *type, bool from_url,
                        wire_queries *queries, wire_error *error) {
    wire_decoder decoder = {request->arena, error, from_url};
    wire_query *query = wire_arena_allocate(request->arena, sizeof *query);
    if (!query) {
        return wire_fail_memory(error);
    }
    *queries = (wire_queries){.items = query, .count = 1};
    wire_part parts[ITEM_PARTS];
    return start_query(&decoder, type, query, queries, parts) &&
           (from_url ? wire_decode_parameters(request, type->name, parts, LONE_PARTS, error)
                     : wire_decode_body(request, type->name, parts, LONE_PARTS, error)) &&
           check_query(&decoder, request->limits, query, &parts[OWN]) &&
           check_request_steps(request->limits, queries, error);
}

bool wire_decode_query_get(const wire_request *request, const wire_query_type *type,
                           wire_queries *queries, wire_error *error) {
    return decode_lone(request, type, true, queries, error);
}

bool wire_decode_query_post(const wire_request *request, const wire_query_type *type,
                            wire_queries *queries, wire_error *error) {
    return decode_lone(request, type, false, queries, error);
}

static const wire_query_type *type_of_item(const cJSON *item, wire_error *error) {
    const cJSON *name = cJSON_GetObjectItemCaseSensitive(item, "query");
    const char *typed = name && name->type == cJSON_String ? name->valuestring : "";
    const char *names[WIRE_COUNT(types) + 1] = {NULL};
    for (size_t i = 0; i < WIRE_COUNT(types); i++) {
        if (strcmp(types[i]->name, typed) == 0) {
            return types[i];
        }
        names[i] = types[i]->name;
    }
    wire_fail_choice(error, "query", names, name);
    return NULL;
}

/* Gives the batch's `blocked` to a query that takes one and left it out. */
static void share_blocked(const batch *shared, const wire_part *own) {
    for (uint32_t row = 0; row < own->table->count; row++) {
        const wire_field *field = &own->table->fields[row];
        if (field->type == WIRE_POINTS && !wire_given(own, row) &&
            !strcmp(field->name, "blocked")) {
            *(const tp_point **)((char *)own->target + field->offset) = shared->blocked;
            *(uint32_t *)((char *)own->target + field->count_offset) = shared->blocked_count;
        }
    }
}

static bool decode_item(const wire_request *request, const cJSON *item, const batch *shared,
                        wire_query *query, wire_error *error) {
    wire_decoder decoder = {request->arena, error, false};
    const wire_query_type *type = type_of_item(item, error);
    wire_queries misplaced;
    wire_part parts[ITEM_PARTS];
    if (!type || !start_query(&decoder, type, query, &misplaced, parts) ||
        !wire_decode_object(&decoder, item, type->name, parts, ITEM_PARTS) ||
        !wire_refuse(&parts[SNAPSHOT], UINT32_MAX,
                     "to one query of a batch, as it stands beside queries", error)) {
        return false;
    }
    if (shared->blocked_count > 0) {
        share_blocked(shared, &parts[OWN]);
    }
    return check_query(&decoder, request->limits, query, &parts[OWN]);
}

bool wire_decode_batch(const wire_request *request, wire_queries *queries, wire_error *error) {
    batch body = {0};
    *queries = (wire_queries){.is_batch = true};
    wire_part parts[] = {WIRE_PART(&wire_batch_table, &body),
                         WIRE_PART(&wire_snapshot_table, queries)};
    if (!wire_decode_body(request, "batch", parts, WIRE_COUNT(parts), error)) {
        return false;
    }
    queries->items = wire_arena_allocate(request->arena, body.count * sizeof(wire_query));
    if (!queries->items) {
        return wire_fail_memory(error);
    }
    for (const cJSON *item = body.first; item; item = item->next, queries->count++) {
        if (!decode_item(request, item, &body, &queries->items[queries->count], error)) {
            return wire_fail_within(error, "queries[%" PRIu32 "]", queries->count);
        }
    }
    return check_request_steps(request->limits, queries, error);
}

/* ---- Running ---- */

/* Appends the next query's share of the reply: its result, and whatever of the batch precedes it.
 */
static tp_error answer_next(const wire_queries *queries, int64_t version, wire_run *run) {
    const wire_query *query = &queries->items[queries->answered];
    wire_buffer *out = run->out;
    if (queries->answered > 0) {
        WIRE_WRITE(out, ",");
    } else if (queries->is_batch) {
        WIRE_WRITE(out, "{");
        wire_write_version(out, version, tp_map_describe(run->map)->hash);
        WIRE_WRITE(out, ",\"results\":[");
    }
    WIRE_WRITE(out, "{");
    run->max_steps = (int32_t)query->max_steps;
    tp_error error = query->type->answer(query->options, run);
    if (!queries->is_batch) {
        WIRE_WRITE(out, ",");
        wire_write_version(out, version, tp_map_describe(run->map)->hash);
    }
    WIRE_WRITE(out, "}");
    if (queries->is_batch && queries->answered + 1 == queries->count) {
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
    wire_run run = {map, scratch, .out = out, .reply_end = reply_start + WIRE_LIMIT_REPLY_BYTES,
                    .listable = listable ? &listable : NULL};
    if (!check_reply(&run, TP_OK, error) ||
        !wire_check_hash(queries->if_hash, map, version, error)) {
        out->length = reply_start; /* a failure from before this call stays the caller's to see */
        return WIRE_REFUSED;
    }
    for (; queries->answered < queries->count; queries->answered++) {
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
