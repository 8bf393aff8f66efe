#include "proto/codec/query.h"

#include <inttypes.h>

#include "proto/codec/decoded.h"
#include "proto/codec/edit.h"
#include "proto/codec/tables.h"
#include "proto/codec/text.h"

static const wire_query_type *const types[] = {
    &wire_path_query, &wire_flood_query, &wire_field_query,   &wire_verify_query, &wire_los_query,
    &wire_fov_query,  &wire_tile_query,  &wire_overlap_query, &wire_crowd_query,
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

bool wire_query_has_url_form(const wire_query_type *type) {
    return !type->post_only;
}

static const wire_field budget_fields[] = {
    {"max_steps", WIRE_INT64_AT(wire_query, max_steps, 1), WIRE_DEFAULT(TP_MAX_STEPS)},
};
static const wire_field snapshot_fields[] = {
    {"version", WIRE_INT64_AT(wire_queries, version, 1)},
    {"if_hash", WIRE_AT(WIRE_HASH, wire_queries, if_hash)},
};
static const wire_field batch_fields[] = {
    {"queries", WIRE_AT(WIRE_OBJECTS, wire_batch, first),
     WIRE_COUNT_AT(wire_batch, count, 0, WIRE_LIMIT_BATCH), WIRE_REQUIRED},
    WIRE_BLOCKED_FIELD(wire_batch, blocked, blocked_count),
    WIRE_AVOID_FIELD(wire_batch),
};
static const wire_field batch_item_fields[] = {
    {"query", WIRE_AT(WIRE_TEXT, wire_query, name), WIRE_REQUIRED},
};

const wire_table wire_budget_table = WIRE_TABLE(budget_fields);
const wire_table wire_snapshot_table = WIRE_TABLE(snapshot_fields);
const wire_table wire_batch_table = WIRE_TABLE(batch_fields);
const wire_table wire_batch_item_table = WIRE_TABLE(batch_item_fields);

/* The parts of a query's object. Only a query in a batch has the last. */
enum { OWN, BUDGET, CONTEXT, SNAPSHOT, NAME, LONE_PARTS = NAME, ITEM_PARTS };

static bool start_query(const wire_decoder *decoder, const wire_query_type *type, wire_query *query,
                        wire_queries *queries, wire_part parts[ITEM_PARTS]) {
    static const wire_table no_fields = {0};
    void *options = wire_arena_allocate(decoder->arena, type->options_size);
    *query = (wire_query){.type = type};
    parts[OWN] = WIRE_PART(&type->table, options);
    parts[BUDGET] = WIRE_PART(&wire_budget_table, query);
    parts[CONTEXT] = WIRE_PART(type->context ? type->context : &no_fields, &query->context);
    parts[SNAPSHOT] = WIRE_PART(&wire_snapshot_table, queries);
    parts[NAME] = WIRE_PART(&wire_batch_item_table, query);
    if (!options) {
        return wire_fail_memory(decoder->error);
    }
    type->start(options);
    return true;
}

static void use_avoid(wire_context *context, const wire_avoid *avoid) {
    context->movement.avoid = avoid->areas;
    context->movement.avoid_count = avoid->count;
}

static bool check_context(const wire_decoder *decoder, const wire_part parts[ITEM_PARTS]) {
    wire_context *context = parts[CONTEXT].target;
    bool in_tiles = context->space == TP_SPACE_TILES;
    if (in_tiles && !wire_check_tile_range(&parts[OWN], decoder->error)) {
        return false;
    }
    context->takes_avoid = wire_has_avoid(parts[CONTEXT].table);
    context->avoid_given =
        context->takes_avoid && wire_given(&parts[CONTEXT], parts[CONTEXT].table->count - 1);
    if (context->movement.profile) {
        const wire_field *size = wire_find_row(parts[OWN].table, "size");
        context->movement.keep_size = size && wire_field_given(&parts[OWN], size);
    }
    if (context->avoid_given) {
        if (!wire_decode_avoid(decoder, &context->avoid) ||
            (in_tiles && !wire_check_avoid_range(&context->avoid, decoder->error))) {
            return false;
        }
        use_avoid(context, &context->avoid);
    }
    return true;
}

static bool check_query(const wire_decoder *decoder, wire_limits limits, wire_query *query,
                        const wire_part parts[ITEM_PARTS]) {
    const wire_query_type *type = query->type;
    query->own = parts[OWN];
    if ((type->context && !check_context(decoder, parts)) ||
        (type->check && !type->check(decoder, &parts[OWN], &query->context))) {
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
    bool any_multiple = false;
    for (uint32_t i = 0; i < queries->count; i++) {
        const wire_query *query = &queries->items[i];
        int64_t budgets =
            query->type->count_budgets ? query->type->count_budgets(query->own.target) : 1;
        sum += budgets * query->max_steps;
        any_multiple |= budgets > 1;
    }
    return sum <= limits.max_request_steps ||
           wire_fail_limit(
               error, queries->batch ? "queries" : "max_steps", limits.max_request_steps,
               "the budgets of this request sum to %" PRId64
               " steps, over this server's limit of %" PRId64
               "; lower max_steps, split the request, or set --max-steps, which allows "
               "%d times its value%s",
               sum, limits.max_request_steps, WIRE_LIMIT_BATCH,
               any_multiple ? ". A crowd has max_steps for each unit, for each 16 ticks begun"
                            : "");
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
           check_query(&decoder, request->limits, query, parts) &&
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
    if (wire_is_edit_name(typed) || (!name && cJSON_GetObjectItemCaseSensitive(item, "op"))) {
        wire_fail_field(error, "query",
                        "a batch holds only queries, and this is an edit; POST it to "
                        "/v1/maps/{name}/edits, as {\"edits\": [{\"op\": ...}]}");
        return NULL;
    }
    wire_fail_choice(error, "query", names, name);
    return NULL;
}

/* Gives the batch's `blocked` and `avoid` to a query that takes one and left it out. */
static void share(wire_batch *batch, wire_query *query) {
    wire_context *context = &query->context;
    if (batch->avoid.count > 0 && context->takes_avoid && !context->avoid_given) {
        use_avoid(context, &batch->avoid);
        batch->avoid_serves[context->space] = true;
    }
    const wire_field *field =
        batch->blocked_count > 0 ? wire_find_row(query->own.table, "blocked") : NULL;
    if (field && !wire_field_given(&query->own, field)) {
        *(const tp_point **)((char *)query->own.target + field->offset) = batch->blocked;
        *(uint32_t *)((char *)query->own.target + field->count_offset) = batch->blocked_count;
        batch->blocked_serves[context->space] = true;
    }
}

/* A list is in tiles unless it serves only queries in world space. */
static bool is_in_tiles(const bool serves[TP_SPACE_WORLD + 1], bool any_in_world) {
    return serves[TP_SPACE_TILES] || !any_in_world;
}

static bool check_shared(const wire_queries *queries, wire_error *error) {
    const wire_batch *batch = queries->batch;
    bool any_in_world = false;
    for (uint32_t i = 0; i < queries->count; i++) {
        any_in_world |= queries->items[i].context.space == TP_SPACE_WORLD;
    }
    return (!is_in_tiles(batch->blocked_serves, any_in_world) ||
            wire_check_tile_range(&batch->own, error)) &&
           (!is_in_tiles(batch->avoid_serves, any_in_world) ||
            wire_check_avoid_range(&batch->avoid, error));
}

static bool decode_item(const wire_request *request, const cJSON *item, wire_query *query,
                        wire_error *error) {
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
    return check_query(&decoder, request->limits, query, parts);
}

bool wire_decode_batch(const wire_request *request, wire_queries *queries, wire_error *error) {
    wire_batch *batch = wire_arena_allocate(request->arena, sizeof *batch);
    if (!batch) {
        return wire_fail_memory(error);
    }
    *batch = (wire_batch){0};
    *queries = (wire_queries){.batch = batch};
    wire_decoder decoder = {request->arena, error, false};
    wire_part parts[] = {WIRE_PART(&wire_batch_table, batch),
                         WIRE_PART(&wire_snapshot_table, queries)};
    if (!wire_decode_body(request, "batch", parts, WIRE_COUNT(parts), error) ||
        !wire_decode_avoid(&decoder, &batch->avoid)) {
        return false;
    }
    batch->own = parts[0];
    queries->items = wire_arena_allocate(request->arena, batch->count * sizeof(wire_query));
    if (!queries->items) {
        return wire_fail_memory(error);
    }
    for (const cJSON *item = batch->first; item; item = item->next, queries->count++) {
        wire_query *query = &queries->items[queries->count];
        if (!decode_item(request, item, query, error)) {
            return wire_fail_within(error, "queries[%" PRIu32 "]", queries->count);
        }
        share(batch, query);
    }
    return check_shared(queries, error) && check_request_steps(request->limits, queries, error);
}
