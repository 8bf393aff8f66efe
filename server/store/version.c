#include "server/store/version.h"

#include <string.h>

/* A map up to this size is freed in microseconds. */
enum { SMALL_MAP_TILES = 256 * 256 };

static void dispose(task *disposal, tp_scratch *scratch) {
    (void)scratch;
    map_version *version = OWNER_OF(disposal, map_version, disposal);
    tp_map_release(version->map);
    memory_release(version->account, version, sizeof *version + version->edits_size);
}

map_version *version_create(memory_account *account, tp_map *map, const char *edits,
                            size_t edits_size) {
    map_version *version = memory_allocate(account, sizeof *version + edits_size);
    if (!version) {
        return NULL;
    }
    atomic_init(&version->references, 1);
    version->small_step = false;
    version->number = 0;
    version->idle_seconds = 0;
    version->map = tp_map_retain(map);
    version->account = account;
    version->disposal = (task){.run = dispose};
    version->edits_size = edits_size;
    if (edits_size > 0) {
        memcpy(version->edits, edits, edits_size);
    }
    return version;
}

map_version *version_retain(map_version *version) {
    atomic_fetch_add_explicit(&version->references, 1, memory_order_relaxed);
    return version;
}

void version_release(map_version *version, workers *cleaners) {
    if (!version || atomic_fetch_sub_explicit(&version->references, 1, memory_order_acq_rel) > 1) {
        return;
    }
    const tp_map_facts *facts = tp_map_describe(version->map);
    bool small = facts->width * facts->height <= SMALL_MAP_TILES;
    workers_clean_up(small ? NULL : cleaners, &version->disposal);
}
