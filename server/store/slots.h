/* The inside of the store, for its own files. */
#ifndef SERVER_STORE_SLOTS_H
#define SERVER_STORE_SLOTS_H

#include <uv.h>

#include "server/store/store.h"

enum { SHARD_COUNT = 16, CACHE_LINE = 64 };

/* Names are spread over shards so that loops serving different maps seldom share a lock. */
typedef struct shard {
    _Alignas(CACHE_LINE) uv_mutex_t lock;
    store_slot **slots; /* in order of name */
    size_t count, capacity;
    map_version *oldest_past, *newest_past;
    _Atomic uint64_t past_since;  /* when `oldest_past` was superseded, or 0; needs no lock */
    _Atomic uint64_t next_expiry; /* no map is due before this; 0 if none expires. Needs no lock */
    memory_account *account;
} shard;

/* A name that has a map, a writer or a pending write. Its shard's lock guards it. */
struct store_slot {
    char name[STORE_NAME_SIZE];
    bool writing;
    shard *home;
    history versions;
    map_version *newest;
    map_version *staged; /* what `newest` will be if the pending writes all stand */
    uint32_t pending;
    uint64_t rollbacks; /* how often the pending writes have been undone */
    task_queue waiting;
    store_watcher *watchers;
    uint64_t used_at;    /* by uv_hrtime(), if its map expires */
    uint64_t expired_at; /* when it was last reported as idle */
};

struct store {
    shard shards[SHARD_COUNT];
    uint32_t past_versions;
    memory_account *account;
    workers *cleaners;
    void (*submit)(void *journal, store_turn *turn);
    void *journal;
    _Atomic uint64_t clock;
    atomic_size_t map_count;
};

shard *shard_of(store *maps, const char *name);

/* The rest need the shard's lock. */

store_slot *slot_find(const shard *part, const char *name);

/* NULL when out of memory. */
store_slot *slot_find_or_add(shard *part, const char *name);
void slot_remove_if_unused(store_slot *slot);

/* Once its newest version has changed. */
void slot_wake_watchers(store_slot *slot);
void slot_restart_idle_time(store_slot *slot);

/* Lists the slot's newest version as past, from tick `now` of the clock. */
void past_add_newest(store_slot *slot, uint64_t now);

/* Takes the slot's oldest version, which must be past, and passes on its reference. */
map_version *past_take_oldest(store_slot *slot);

/* Takes all of the slot's versions. */
history past_take_all(store_slot *slot);

#endif
