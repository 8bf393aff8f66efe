/* What the maps would hold with no history. */
#include <stdlib.h>

#include "server/store/slots.h"

/* The library's figure leaves out malloc's overhead, which is under this part of it. */
enum { OVERHEAD_SHARE = 16, RECORD_OVERHEAD = 128 };

typedef struct gathering {
    tp_map **maps;
    size_t count, capacity;
    size_t records;
} gathering;

static bool gather(void *context, const store_entry *entry) {
    gathering *all = context;
    if (all->count == all->capacity) {
        return false; /* maps have been made meanwhile */
    }
    all->maps[all->count++] = tp_map_retain(entry->version->map);
    all->records +=
        sizeof(store_slot) + sizeof(map_version) + entry->version->edits_size + RECORD_OVERHEAD;
    return true;
}

size_t store_measure_newest(store *maps) {
    gathering all = {.capacity = 2 * store_map_count(maps) + 1};
    all.maps = calloc(all.capacity, sizeof(tp_map *));
    if (!all.maps) {
        return SIZE_MAX;
    }
    store_list(maps, "", gather, &all);
    size_t bytes = 0;
    tp_error failure = tp_map_memory((const tp_map *const *)all.maps, all.count, NULL, &bytes);
    for (size_t i = 0; i < all.count; i++) {
        tp_map_release(all.maps[i]);
    }
    free(all.maps);
    return failure == TP_OK ? bytes + bytes / OVERHEAD_SHARE + all.records : SIZE_MAX;
}
