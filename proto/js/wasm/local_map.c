/* One map and its recent versions behind the server's own codec. Each instance of the module holds
 * one. The host calls begin(), writes a JSON body where it says, calls a route, and reads the
 * reply. A route returns the HTTP status that the server would. */
#include <inttypes.h>
#include <stdlib.h>

#include "proto/codec/edit.h"
#include "proto/codec/maps.h"
#include "proto/codec/put.h"
#include "proto/codec/query.h"
#include "proto/js/wasm/boundary.h"

enum { KEPT_BYTES = 1 << 20 };

static struct {
    tp_map **ring; /* with a slot for the newest, and `history` more */
    uint32_t history;
    int64_t oldest, newest; /* both 0 until a map is loaded */
} versions;

static tp_scratch *scratch;
static wire_arena arena;
static wire_request request;
static wire_buffer reply;
static wire_error error;

/* ---- Versions ---- */

static tp_map **slot_of(int64_t version) {
    return &versions.ring[version % ((int64_t)versions.history + 1)];
}

static void add_version(tp_map *map) {
    tp_map **slot = slot_of(++versions.newest);
    versions.oldest += *slot != NULL;
    tp_map_release(*slot);
    *slot = map;
}

static void start_versions(tp_map *map, int64_t version) {
    for (uint32_t i = 0; i <= versions.history; i++) {
        tp_map_release(versions.ring[i]);
        versions.ring[i] = NULL;
    }
    versions.oldest = versions.newest = version;
    *slot_of(version) = map;
}

static bool check_version(int64_t version) {
    if (version > versions.newest) {
        return wire_fail_conflict(&error, WIRE_VERSION_AHEAD, versions.newest,
                                  tp_map_describe(*slot_of(versions.newest))->hash,
                                  "the local map has no version %" PRId64
                                  " yet; its newest is %" PRId64,
                                  version, versions.newest);
    }
    return version >= versions.oldest ||
           wire_fail(&error, WIRE_VERSION_GONE,
                     "version %" PRId64 " is not kept locally; use one from %" PRId64
                     " to %" PRId64,
                     version, versions.oldest, versions.newest);
}

/* ---- A call ---- */

EXPORT("engine") int32_t local_engine(void) {
    return tp_engine();
}

EXPORT("create") bool local_create(uint32_t history) {
    wire_arena_init(&arena, NULL);
    wire_buffer_init(&reply, NULL);
    request.arena = &arena;
    request.limits.max_tiles = (int64_t)TP_LIMIT_SIDE * TP_LIMIT_SIDE;
    versions.history = history;
    versions.ring = calloc((size_t)history + 1, sizeof(tp_map *));
    return versions.ring && tp_scratch_create(NULL, &scratch) == TP_OK;
}

EXPORT("limit_steps") void local_limit_steps(int32_t max_steps, int32_t max_request_steps) {
    request.limits.max_steps = max_steps;
    request.limits.max_request_steps = max_request_steps;
}

/* Room for a body and its terminator, or NULL. It ends the life of the last reply. */
EXPORT("begin") char *local_begin(size_t size) {
    wire_arena_reset(&arena, KEPT_BYTES);
    if (reply.capacity > KEPT_BYTES) {
        wire_buffer_free(&reply);
    }
    wire_buffer_truncate(&reply, 0);
    char *body = wire_arena_allocate(&arena, size);
    request.body = (wire_text){body, size - 1};
    return body;
}

EXPORT("reply_data") const char *local_reply_data(void) {
    return reply.data;
}

EXPORT("reply_length") size_t local_reply_length(void) {
    return reply.length;
}

static int finish(bool good) {
    if (good && !reply.failed) {
        return 200;
    }
    if (good) {
        wire_fail_memory(&error);
    }
    wire_buffer_truncate(&reply, 0);
    wire_write_error(&reply, &error);
    return wire_code_status(error.code);
}

static bool check_library(tp_error cause) {
    return cause == TP_OK || wire_fail_library(&error, cause);
}

static bool check_body_size(void) {
    return request.body.length <= WIRE_LIMIT_BODY_BYTES ||
           wire_fail(&error, WIRE_TOO_LARGE,
                     "the request is over %d bytes; split it into several requests",
                     WIRE_LIMIT_BODY_BYTES);
}

/* ---- Routes ---- */

/* Replaces the map by one that /tiles exported, and replies with its facts. */
EXPORT("load") int local_load(double version) {
    wire_put put;
    tp_map *map = NULL;
    bool good = wire_decode_put_json(&request, &put, &error) &&
                (!put.copy_of || wire_fail_field(&error, "copy_of",
                                                 "a local map has no other to copy; give rows")) &&
                check_library(tp_map_create(&put.options, NULL, &map));
    if (good) {
        start_versions(map, (int64_t)version);
        wire_write_facts(&reply, (wire_facts){.name = "", .map = map, .version = versions.newest});
    }
    return finish(good);
}

/* Replies as /tiles does. */
EXPORT("tiles") int local_tiles(void) {
    wire_write_export(&reply, *slot_of(versions.newest));
    return finish(true);
}

/* `op` is a tp_edit_op, or -1 for /edits. */
EXPORT("edit") int local_edit(int op) {
    tp_map *map = *slot_of(versions.newest);
    tp_map *edited = NULL;
    uint32_t changed = 0;
    wire_edits edits;
    bool good = check_body_size() &&
                (op < 0 ? wire_decode_edits(&request, &edits, &error)
                        : wire_decode_edit(&request, (tp_edit_op)op, &edits, &error)) &&
                wire_check_edits(&edits, map, versions.newest, &error) &&
                check_library(tp_map_edit(map, edits.items, edits.count, &edited, &changed));
    if (good) {
        wire_write_edited(&reply, changed, versions.newest + (changed > 0),
                          tp_map_describe(edited)->hash);
    }
    if (changed > 0 && !reply.failed) {
        add_version(edited);
    } else {
        tp_map_release(edited);
    }
    return finish(good);
}

/* The name of the query of that number, or NULL after the last. */
EXPORT("query_name") const char *local_query_name(size_t number) {
    const wire_query_type *type = wire_query_at(number);
    return type ? wire_query_name(type) : NULL;
}

/* `number` is a query's, or -1 for /batch. */
EXPORT("query") int local_query(int number) {
    wire_queries queries;
    if (!check_body_size() ||
        !(number < 0 ? wire_decode_batch(&request, &queries, &error)
                     : wire_decode_query_post(&request, wire_query_at((size_t)number), &queries,
                                              &error))) {
        return finish(false);
    }
    int64_t version = queries.version ? queries.version : versions.newest;
    return finish(check_version(version) &&
                  wire_run_queries(&queries, *slot_of(version), version, scratch, &reply, &error) ==
                      WIRE_ANSWERED);
}
