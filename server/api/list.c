/* GET /v1/maps */
#include "server/api/steps.h"

/* Each pattern of a token costs a search of the store. */
enum { MOST_PATTERNS_ON_LOOP = 32 };

typedef struct page {
    wire_buffer *out;
    const name_pattern *pattern; /* the one being listed */
    int32_t room;
    bool more;
    char last[STORE_NAME_SIZE];
} page;

static bool add_to_page(void *context, const store_entry *entry) {
    page *listing = context;
    if (!name_pattern_matches(listing->pattern, entry->name)) {
        return false;
    }
    if (listing->room == 0) {
        listing->more = true;
        return false;
    }
    listing->room--;
    memcpy(listing->last, entry->name, sizeof listing->last);
    wire_write_list_item(listing->out, facts_of(entry->name, entry->version));
    return true;
}

static void list_matches(store *maps, const name_pattern *pattern, const char *after,
                         page *listing) {
    /* No name lies between this and the pattern's text: "ac" gives "ab~". */
    char start[sizeof pattern->text + 1] = "";
    size_t length = strlen(pattern->text);
    if (length > 0) {
        memcpy(start, pattern->text, length);
        start[length - 1]--;
        start[length] = '~';
    }
    listing->pattern = pattern;
    store_list(maps, strcmp(after, start) > 0 ? after : start, add_to_page, listing);
}

/* The names that both match, or NULL for none. */
static const name_pattern *intersection(const name_pattern *prefix, const name_pattern *other) {
    if (name_pattern_matches(prefix, other->text)) {
        return other;
    }
    return name_pattern_matches(other, prefix->text) ? prefix : NULL;
}

api_outcome list_maps(api_call *call, api_thread *thread) {
    static const name_pattern every_name = {.is_prefix = true};
    const name_pattern *allowed = call->grant ? call->grant->maps : &every_name;
    size_t count = call->grant ? call->grant->map_count : 1;
    if (thread->on_event_loop && count > MOST_PATTERNS_ON_LOOP) {
        return API_NEEDS_TIME;
    }
    wire_list list;
    if (!wire_decode_list(&call->wire, &list, &call->error)) {
        return refuse(call, thread);
    }
    name_pattern prefix;
    bool can_match = name_pattern_set(&prefix, (wire_text){list.prefix, strlen(list.prefix)}, true);
    page listing = {.out = &call->reply, .room = list.limit};
    wire_write_list_begin(&call->reply);
    for (size_t i = 0; can_match && i < count && !listing.more; i++) {
        const name_pattern *wanted = intersection(&prefix, &allowed[i]);
        if (wanted) {
            list_matches(thread->service->maps, wanted, list.after, &listing);
        }
    }
    wire_write_list_end(&call->reply, listing.more ? listing.last : NULL);
    return answer(call, thread, 200);
}
