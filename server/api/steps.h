/* What the routes are made of. A step that is put off is run again from its top, so it does
 * nothing lasting before it returns API_NEEDS_TIME. */
#ifndef SERVER_API_STEPS_H
#define SERVER_API_STEPS_H

#include "proto/codec/maps.h"
#include "server/api/api.h"

/* What an event loop takes on. Each is up to about a millisecond. */
enum {
    LOOP_BODY_BYTES = 16 * 1024,
    LOOP_QUERY_WORK = 1000 * 1000,
    LOOP_LISTED_TILES = 32 * 1024,
    LOOP_BLOCKS = 16, /* built, edited or exported */
    LOOP_TILES = LOOP_BLOCKS * TP_BLOCK_SIDE * TP_BLOCK_SIDE
};

static inline api_outcome go_on(api_call *call, api_thread *thread, api_step *step) {
    call->step = step;
    return step(call, thread);
}

static inline bool is_abandoned(const api_call *call) {
    return atomic_load_explicit(&call->abandoned, memory_order_relaxed);
}

/* Goes on to `step` with the body unpacked, on a thread that has time to decode it. */
api_outcome with_body(api_call *call, api_thread *thread, api_step *step);

static inline int64_t blocks_covering(int64_t width, int64_t height) {
    return ((width + TP_BLOCK_SIDE - 1) / TP_BLOCK_SIDE) *
           ((height + TP_BLOCK_SIDE - 1) / TP_BLOCK_SIDE);
}

/* Whether an event loop may index so many blocks of a map. A profile's indexes cost up to three
 * times the map's own, and each set of indexes goes through every portal. */
static inline bool is_quick_to_index(int64_t blocks, int64_t profiles, int64_t portals) {
    enum { PROFILE_WEIGHT = 3, PORTALS_A_BLOCK = 300 };
    return blocks * (1 + PROFILE_WEIGHT * profiles) + portals * (1 + profiles) / PORTALS_A_BLOCK <=
           LOOP_BLOCKS;
}

static inline wire_facts facts_of(const char *name, const map_version *version) {
    return (wire_facts){name, version->map, version->number, version->idle_seconds};
}

/* These end a call: with the reply that it has written, with its `error`, or with none. */
api_outcome answer(api_call *call, api_thread *thread, int status);
api_outcome refuse(api_call *call, api_thread *thread);
api_outcome drop(api_call *call, api_thread *thread);

void stop_observing(api_call *call, api_thread *thread);

/* store_read(), filling the call's `error` if the map or the version is not there. */
bool read_versions(api_call *call, api_thread *thread, const char *name, int64_t number,
                   map_version **versions, uint32_t *count, store_span *span);

/* Sets the call's `snapshot`, which it holds until it ends. */
bool take_snapshot(api_call *call, api_thread *thread, const char *name, int64_t number);

bool fail_no_such_map(wire_error *error, const char *name);

/* with_body(), for a write. */
static inline api_outcome begin_write(api_call *call, api_thread *thread, api_step *step) {
    call->is_write = true;
    return with_body(call, thread, step);
}

/* After each call that makes a map, whether or not it succeeds. */
static inline void end_building(const api_thread *thread) {
    if (thread->service->account) {
        memory_end_building(thread->service->account);
    }
}

/* Goes on to `step` once it is this call's turn to write the map that it names. */
api_outcome write_in_turn(api_call *call, api_thread *thread, api_step *step);

/* For a write whose turn has come. False with the call's `error` set. */
bool check_preconditions(api_call *call);

/* A write whose turn has come ends in one of these two. The first answers with the reply that it
 * has written if `change` is made, else with an error; the second, with the call's `error`. */
api_outcome end_write(api_call *call, api_thread *thread, const store_change *change, int status);
api_outcome refuse_write(api_call *call, api_thread *thread);

api_step find_route;

/* Each route's first step. */
api_step get_health, get_about, list_maps, get_facts, export_map, get_changes;
api_step put_map, delete_map;
api_step post_carve, post_fill, post_paint, post_edits;
api_step get_query, post_query, post_batch;

#endif
