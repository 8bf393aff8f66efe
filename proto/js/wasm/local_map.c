/* Maps behind the server's own codec. Each instance of the module holds one map and its forks. The
 * host calls begin(), writes a JSON body where it says, calls a route, and reads the reply. A route
 * returns the HTTP status that the server would. */
#include <inttypes.h>

#include "proto/codec/edit.h"
#include "proto/codec/maps.h"
#include "proto/codec/put.h"
#include "proto/codec/query.h"
#include "proto/js/wasm/boundary.h"
#include "proto/js/wasm/history.h"

enum { KEPT_BYTES = 1 << 20 };

typedef struct local_map {
    history versions;
    wire_limits limits;
} local_map;

static tp_scratch *scratch;
static wire_arena arena;
static wire_request request;
static wire_buffer reply;
static wire_error error;

EXPORT("engine") int32_t local_engine(void) {
    return tp_engine();
}

EXPORT("start") bool local_start(void) {
    wire_arena_init(&arena, &history_allocator);
    wire_buffer_init(&reply, &history_allocator);
    request.arena = &arena;
    return tp_scratch_create(&history_allocator, &scratch) == TP_OK;
}

/* ---- Maps ---- */

static tp_map *newest_of(const history *versions) {
    return history_at(versions, versions->newest);
}

/* A map with nothing loaded, or NULL. */
EXPORT("create") local_map *local_create(uint32_t past_versions, size_t past_bytes) {
    local_map *local = history_allocator.allocate(NULL, sizeof *local);
    if (!local) {
        return NULL;
    }
    if (!history_init(&local->versions, (history_limits){past_versions, past_bytes})) {
        history_allocator.release(NULL, local, sizeof *local);
        return NULL;
    }
    local->limits = (wire_limits){.max_tiles = (int64_t)TP_LIMIT_SIDE * TP_LIMIT_SIDE};
    return local;
}

/* A map that starts from the newest version of `parent`, or NULL. */
EXPORT("fork") local_map *local_fork(const local_map *parent) {
    const history *versions = &parent->versions;
    local_map *local = local_create(versions->limits.versions, versions->limits.bytes);
    if (local) {
        local->limits = parent->limits;
        history_restart(&local->versions, tp_map_retain(newest_of(versions)), versions->newest);
    }
    return local;
}

EXPORT("destroy") void local_destroy(local_map *local) {
    history_destroy(&local->versions);
    history_allocator.release(NULL, local, sizeof *local);
}

EXPORT("limit_steps")
void local_limit_steps(local_map *local, int32_t max_steps, int32_t max_request_steps) {
    local->limits.max_steps = max_steps;
    local->limits.max_request_steps = max_request_steps;
}

/* ---- A call ---- */

/* Room for a body and its terminator, or NULL. It ends the life of the last reply. */
EXPORT("begin") char *local_begin(const local_map *local, size_t size) {
    request.limits = local->limits;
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
    if (error.code == WIRE_OUT_OF_SPACE) {
        tp_scratch_trim(scratch, 0); /* it may have taken all that was left */
    }
    wire_buffer_truncate(&reply, 0);
    wire_write_error(&reply, &error);
    return wire_code_status(reply.failed ? WIRE_OUT_OF_SPACE : error.code);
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

static bool check_version(const history *versions, int64_t version) {
    if (version > versions->newest) {
        return wire_fail_conflict(&error, WIRE_VERSION_AHEAD, versions->newest,
                                  tp_map_describe(newest_of(versions))->hash,
                                  "the local map has no version %" PRId64
                                  " yet; its newest is %" PRId64,
                                  version, versions->newest);
    }
    return version >= versions->oldest ||
           wire_fail(&error, WIRE_VERSION_GONE,
                     "version %" PRId64 " is not kept locally; use one from %" PRId64
                     " to %" PRId64,
                     version, versions->oldest, versions->newest);
}

/* ---- Routes ---- */

/* Replaces the map by one that /tiles exported, and replies with its facts. */
EXPORT("load") int local_load(local_map *local, double version) {
    wire_put put;
    tp_map *map = NULL;
    bool good = wire_decode_put_json(&request, &put, &error) &&
                (!put.copy_of || wire_fail_field(&error, "copy_of",
                                                 "a local map has no other to copy; give rows")) &&
                check_library(tp_map_create(&put.options, &history_allocator, &map));
    if (good) {
        wire_write_facts(&reply, (wire_facts){.name = "", .map = map, .version = (int64_t)version});
    }
    if (good && !reply.failed) {
        history_restart(&local->versions, map, (int64_t)version);
    } else {
        tp_map_release(map);
    }
    return finish(good);
}

/* Replies as /tiles does. */
EXPORT("tiles") int local_tiles(const local_map *local) {
    wire_write_export(&reply, newest_of(&local->versions));
    return finish(true);
}

/* `op` is a tp_edit_op, or -1 for /edits. */
EXPORT("edit") int local_edit(local_map *local, int op) {
    history *versions = &local->versions;
    tp_map *map = newest_of(versions);
    tp_map *edited = NULL;
    uint32_t changed = 0;
    wire_edits edits;
    bool good = check_body_size() &&
                (op < 0 ? wire_decode_edits(&request, &edits, &error)
                        : wire_decode_edit(&request, (tp_edit_op)op, &edits, &error)) &&
                wire_check_edits(&edits, map, versions->newest, &error);
    size_t before = history_net_bytes();
    good = good && check_library(tp_map_edit(map, edits.items, edits.count, &edited, &changed));
    size_t added = history_net_bytes() - before;
    if (good) {
        wire_write_edited(&reply, changed, versions->newest + (changed > 0),
                          tp_map_describe(edited)->hash);
    }
    if (changed > 0 && !reply.failed) {
        history_add(versions, edited, added);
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
EXPORT("query") int local_query(const local_map *local, int number) {
    wire_queries queries;
    if (!check_body_size() ||
        !(number < 0 ? wire_decode_batch(&request, &queries, &error)
                     : wire_decode_query_post(&request, wire_query_at((size_t)number), &queries,
                                              &error))) {
        return finish(false);
    }
    int64_t version = queries.version ? queries.version : local->versions.newest;
    if (!check_version(&local->versions, version)) {
        return finish(false);
    }
    tp_map *map = tp_map_retain(history_at(&local->versions, version));
    bool good = wire_run_queries(&queries, map, version, scratch, &reply, &error) == WIRE_ANSWERED;
    tp_map_release(map);
    return finish(good);
}
