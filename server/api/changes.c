/* The changes feed. */
#include "server/api/steps.h"

/* A page of changes ends with the one that takes it past this. */
enum { CHANGES_PAGE_BYTES = 512 * 1024 };

static void write_changes(wire_buffer *out, map_version *const *versions, uint32_t count,
                          const store_span *span) {
    wire_write_changes_begin(out, span->newest, span->newest_hash);
    for (uint32_t i = 0; i < count && out->length < CHANGES_PAGE_BYTES; i++) {
        const map_version *version = versions[i];
        wire_write_changes_item(out, version->number, tp_map_describe(version->map)->hash,
                                (wire_text){version->edits, version->edits_size});
    }
    wire_write_changes_end(out);
}

/* A waiting call holds no buffer and no version, and is out of the observer's way. */
static void start_waiting(api_call *call, api_thread *thread, const map_version *newest) {
    const api_service *service = thread->service;
    stop_observing(call, thread);
    wire_arena_free(&call->arena);
    wire_buffer_free(&call->reply);
    call->watcher = (store_watcher){.wake = service->wake};
    if (!store_watch(service->maps, call->name, newest, &call->watcher)) {
        service->wake(&call->watcher);
    }
}

api_outcome get_changes(api_call *call, api_thread *thread) {
    wire_changes asked;
    if (!wire_decode_changes(&call->wire, &asked, &call->error)) {
        return refuse(call, thread);
    }
    map_version *versions[1 + WIRE_LIMIT_PAGE]; /* `since` itself comes first */
    uint32_t count = 1 + (uint32_t)asked.limit;
    store_span span;
    if (!read_versions(call, thread, call->name, asked.since, versions, &count, &span)) {
        return refuse(call, thread);
    }
    bool agreed = wire_check_hash(asked.if_hash, versions[0]->map, asked.since, &call->error);
    /* A call waits once. Whatever ends the wait, it is then answered as a new one would be. */
    bool waits =
        agreed && count == 1 && asked.wait > 0 && call->wait_seconds == 0 && thread->service->wake;
    if (waits) {
        call->wait_seconds = (uint32_t)asked.wait;
        start_waiting(call, thread, versions[0]);
    } else if (agreed) {
        write_changes(&call->reply, versions + 1, count - 1, &span);
    }
    for (uint32_t i = 0; i < count; i++) {
        store_release(thread->service->maps, versions[i]);
    }
    if (!agreed) {
        return refuse(call, thread);
    }
    return waits ? API_WAITING : answer(call, thread, 200);
}

bool api_stop_waiting(api_call *call, const api_service *service) {
    return store_unwatch(service->maps, call->name, &call->watcher);
}
