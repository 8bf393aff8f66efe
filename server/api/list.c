/* GET /v1/maps */
#include "server/api/steps.h"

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
    wire_write_list_item(listing->out, facts_of(entry->name, entry->version));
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
