#include "server/record/start.h"

#include "server/record/transcript.h"

typedef struct starter {
    line_sink *sink;
    void *context;
} starter;

static bool record_map(void *context, const store_entry *entry) {
    starter *self = context;
    wire_buffer line;
    wire_buffer_init(&line, NULL);
    transcribe_version(&line, entry->name, entry->version, true);
    self->sink(self->context, &line);
    return true;
}

void record_held_maps(store *maps, line_sink *sink, void *context) {
    store_list(maps, "", record_map, &(starter){sink, context});
}
