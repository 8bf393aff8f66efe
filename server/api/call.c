/* The life of a call, and the steps that many routes share. */
#include <inttypes.h>

#include "server/api/steps.h"

enum { KEPT_ARENA_BYTES = 1 << 20 };

static void use_allocator(api_call *call, const tp_allocator *allocator) {
    wire_buffer_init(&call->reply, allocator);
    wire_buffer_init(&call->unpacked, allocator);
    wire_arena_init(&call->arena, allocator);
}

void api_call_init(api_call *call) {
    memset(call, 0, sizeof *call);
    use_allocator(call, NULL);
}

void api_call_use_account(api_call *call, memory_account *account) {
    call->memory = (memory_holder){.account = account};
    tp_allocator counted = memory_request_allocator(&call->memory);
    use_allocator(call, &counted);
}

void api_call_destroy(api_call *call) {
    wire_buffer_free(&call->reply);
    wire_arena_free(&call->arena);
}

void api_call_begin(api_call *call, const http_request *request) {
    call->request = *request;
    call->grant = NULL;
    call->is_expiry = false;
    atomic_store_explicit(&call->abandoned, false, memory_order_relaxed);
    call->is_write = false;
    call->wait_seconds = 0;
    call->status = 0;
    call->gzipped = false;
    call->allow = NULL;
    call->content_type = NULL;
    call->route = API_UNKNOWN_ROUTE;
    call->steps = 0;
    call->exhausted = 0;
    call->step = find_route;
    wire_buffer_truncate(&call->reply, 0);
}

api_outcome api_advance(api_call *call, api_thread *thread) {
    api_observer *observer = thread->service->observer;
    if (observer) {
        observer->begin(observer, call);
    }
    return !call->is_write && is_abandoned(call) ? drop(call, thread) : call->step(call, thread);
}

void stop_observing(api_call *call, api_thread *thread) {
    api_observer *observer = thread->service->observer;
    if (observer) {
        observer->end(observer, call);
    }
}

static api_outcome finish(api_call *call, api_thread *thread, int status) {
    store *maps = thread->service->maps;
    call->status = status;
    stop_observing(call, thread);
    store_release(maps, call->snapshot);
    call->snapshot = NULL;
    if (call->turn.slot) {
        store_turn *next = store_end_turn(maps, &call->turn);
        thread->next_writer = next ? OWNER_OF(next, api_call, turn) : NULL;
    }
    wire_arena_reset(&call->arena, KEPT_ARENA_BYTES);
    if (call->unpacked.data) {
        wire_buffer_free(&call->unpacked);
    }
    memory_end_overdraft(&call->memory);
    return API_ANSWERED;
}

api_outcome drop(api_call *call, api_thread *thread) {
    wire_buffer_truncate(&call->reply, 0);
    return finish(call, thread, API_DROPPED);
}

api_outcome refuse(api_call *call, api_thread *thread) {
    call->content_type = NULL;
    wire_buffer_truncate(&call->reply, 0);
    wire_write_error(&call->reply, &call->error);
    if (call->reply.failed) {
        wire_buffer_truncate(&call->reply, 0);
    }
    return finish(call, thread, wire_code_status(call->error.code));
}

api_outcome answer(api_call *call, api_thread *thread, int status) {
    if (call->reply.failed) {
        wire_fail_memory(&call->error);
        return refuse(call, thread);
    }
    return finish(call, thread, status);
}

void api_refuse(api_call *call, api_thread *thread, const wire_error *error) {
    call->error = *error;
    call->allow = NULL;
    refuse(call, thread);
}

bool fail_no_such_map(wire_error *error, const char *name) {
    return wire_fail(error, WIRE_NO_SUCH_MAP,
                     "there is no map named \"%s\"; make it with PUT /v1/maps/%s", name, name);
}

bool read_versions(api_call *call, api_thread *thread, const char *name, int64_t number,
                   map_version **versions, uint32_t *count, store_span *span) {
    store_found found = store_read(thread->service->maps, name, number, versions, count, span);
    call->observed.read_at = span->clock;
    switch (found) {
    case STORE_FOUND:
        return true;
    case STORE_VERSION_AHEAD:
        return wire_fail_conflict(&call->error, WIRE_VERSION_AHEAD, span->newest, span->newest_hash,
                                  "map \"%s\" has no version %" PRId64
                                  " yet; its newest is %" PRId64,
                                  name, number, span->newest);
    case STORE_VERSION_GONE:
        return wire_fail(&call->error, WIRE_VERSION_GONE,
                         "version %" PRId64
                         " of map \"%s\" is no longer kept; use one from %" PRId64 " to %" PRId64
                         ", or load the map again from /v1/maps/%s/tiles",
                         number, name, span->oldest, span->newest, name);
    case STORE_NO_SUCH_MAP:
        break;
    }
    return fail_no_such_map(&call->error, name);
}

bool take_snapshot(api_call *call, api_thread *thread, const char *name, int64_t number) {
    uint32_t count = 1;
    store_span span;
    return read_versions(call, thread, name, number, &call->snapshot, &count, &span);
}
