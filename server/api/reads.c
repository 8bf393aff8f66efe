/* The routes that describe the server and its maps. */
#include "proto/codec/maps.h"
#include "server/api/steps.h"

/* A page of changes ends with the one that takes it past this. */
enum { CHANGES_PAGE_BYTES = 512 * 1024 };

api_outcome get_health(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error)) {
        return refuse(call, thread);
    }
    WIRE_WRITE(&call->reply, "{\"status\":\"ok\"}");
    return answer(call, thread, 200);
}

api_outcome get_about(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error)) {
        return refuse(call, thread);
    }
    wire_write_about(&call->reply, thread->service->limits);
    return answer(call, thread, 200);
}

api_outcome get_facts(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error) ||
        !take_snapshot(call, thread, call->name, STORE_NEWEST)) {
        return refuse(call, thread);
    }
    wire_write_facts(&call->reply, call->name, call->snapshot->map, call->snapshot->number);
    return answer(call, thread, 200);
}

typedef struct page {
    wire_buffer *out;
    int32_t room;
    bool more;
    char last[STORE_NAME_SIZE];
} page;

static bool add_to_page(void *context, const store_entry *entry) {
    page *listing = context;
    if (listing->room == 0) {
        listing->more = true;
        return false;
    }
    listing->room--;
    memcpy(listing->last, entry->name, sizeof listing->last);
    wire_write_list_item(listing->out, entry->name, entry->version->map, entry->version->number);
    return true;
}

api_outcome list_maps(api_call *call, api_thread *thread) {
    wire_list list;
    if (!wire_decode_list(&call->wire, &list, &call->error)) {
        return refuse(call, thread);
    }
    page listing = {.out = &call->reply, .room = list.limit};
    wire_write_list_begin(&call->reply);
    store_list(thread->service->maps, list.after, add_to_page, &listing);
    wire_write_list_end(&call->reply, listing.more ? listing.last : NULL);
    return answer(call, thread, 200);
}

static api_outcome write_export(api_call *call, api_thread *thread) {
    const tp_map_facts *facts = tp_map_describe(call->snapshot->map);
    if (thread->hurried && facts->width * facts->height > HURRIED_TILES) {
        return API_NEEDS_TIME;
    }
    wire_write_export(&call->reply, call->snapshot->map);
    return answer(call, thread, 200);
}

api_outcome export_map(api_call *call, api_thread *thread) {
    int64_t number = STORE_NEWEST;
    if (!wire_decode_export(&call->wire, &number, &call->error) ||
        !take_snapshot(call, thread, call->name, number)) {
        return refuse(call, thread);
    }
    return go_on(call, thread, write_export);
}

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
