/* A map that is much like an earlier one is a copy of it, and then edits. Any other is an export.
 */
#include "server/record/start.h"

#include "server/record/difference.h"
#include "server/record/relatives.h"
#include "server/record/transcript.h"

enum { LEAST_PORTAL_BYTES = 24 }; /* in an export */

typedef struct starter {
    relatives *written;
    line_sink *sink;
    void *context;
} starter;

static size_t least_export_bytes(const tp_map *map) {
    const tp_map_facts *facts = tp_map_describe(map);
    uint32_t portals = 0;
    (void)tp_map_portals(map, &portals);
    return (size_t)facts->width * (size_t)facts->height + (size_t)portals * LEAST_PORTAL_BYTES;
}

/* False if an export would be about as short. */
static bool write_as_copy(wire_buffer *lines, const store_entry *entry, const store_entry *source) {
    const tp_map *map = entry->version->map;
    transcribe_copy(lines, entry->name, source->name, map);
    size_t copy_bytes = lines->length;
    if (!transcribe_difference(lines, entry->name, source->version->map, map,
                               least_export_bytes(map))) {
        return false;
    }
    /* After edits, a copy of itself forgets them, as the server that is recorded has no history. */
    bool edited = lines->length > copy_bytes;
    if (!edited) {
        wire_buffer_truncate(lines, 0);
    }
    transcribe_held_map(lines, entry, edited ? entry->name : source->name);
    return true;
}

static bool record_map(void *context, const store_entry *entry) {
    starter *self = context;
    wire_buffer lines;
    wire_buffer_init(&lines, NULL);
    const store_entry *source = relatives_add(self->written, entry);
    if (!source || !write_as_copy(&lines, entry, source)) {
        wire_buffer_truncate(&lines, 0);
        transcribe_held_map(&lines, entry, NULL);
    }
    self->sink(self->context, &lines);
    return true;
}

bool record_held_maps(store *maps, line_sink *sink, void *context) {
    starter self = {relatives_create(store_map_count(maps)), sink, context};
    if (!self.written) {
        return false;
    }
    store_list(maps, "", record_map, &self);
    relatives_destroy(self.written);
    return true;
}
