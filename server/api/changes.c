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
    if (agreed) {
        write_changes(&call->reply, versions + 1, count - 1, &span);
    }
    for (uint32_t i = 0; i < count; i++) {
        store_release(thread->service->maps, versions[i]);
    }
    return agreed ? answer(call, thread, 200) : refuse(call, thread);
}
