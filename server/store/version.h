/* One version of one named map: immutable, and shared by reference count. */
#ifndef SERVER_STORE_VERSION_H
#define SERVER_STORE_VERSION_H

#include "server/base/memory.h"
#include "server/base/workers.h"

typedef struct map_version {
    atomic_uint references;
    bool small_step; /* it differs little from the version before */
    int64_t number;
    uint32_t idle_seconds; /* the map expires when unused for so long; 0 for never */
    tp_map *map;
    memory_account *account;
    task disposal;

    /* Its place among the store's past versions, while it is one. */
    struct store_slot *slot;
    struct map_version *older, *newer;
    uint64_t superseded_at;

    size_t edits_size;
    char edits[]; /* the JSON list that made it from the version before, if any did */
} map_version;

/* Takes its own reference to `map`. The store numbers it. NULL when out of memory. */
map_version *version_create(memory_account *account, tp_map *map, const char *edits,
                            size_t edits_size);

map_version *version_retain(map_version *version);

/* The last reference may free a whole map, so a large one is left to `cleaners`. NULL is allowed
 * for either. */
void version_release(map_version *version, workers *cleaners);

#endif
