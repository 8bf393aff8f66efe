#include "server/store/store.h"

#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "server/store/history.h"

enum { SHARD_COUNT = 16, CACHE_LINE = 64 };

/* Names are spread over shards so that loops serving different maps seldom share a lock. */
typedef struct shard {
    _Alignas(CACHE_LINE) uv_mutex_t lock;
    store_slot **slots; /* in order of name */
    size_t count, capacity;
} shard;

/* A name that has a map, a writer, or both. Its shard's lock guards it. */
struct store_slot {
    char name[STORE_NAME_SIZE];
    bool writing;
    shard *home;
    history versions;
    map_version *newest; /* kept apart from the ring, so that the writer needs no lock to read it */
    task_queue waiting;
};

struct store {
    shard shards[SHARD_COUNT];
    uint32_t past_versions;
    memory_account *account;
    workers *cleaners;
};

store *store_create(uint32_t past_versions, memory_account *account, workers *cleaners) {
    store *maps = aligned_alloc(_Alignof(store), sizeof *maps);
    if (!maps) {
        return NULL;
    }
    *maps = (store){.past_versions = past_versions, .account = account, .cleaners = cleaners};
    for (int i = 0; i < SHARD_COUNT; i++) {
        if (uv_mutex_init(&maps->shards[i].lock) != 0) {
            free(maps);
            return NULL;
        }
    }
    return maps;
}

static void destroy_slot(store *maps, store_slot *slot) {
    history_destroy(&slot->versions, maps->account, NULL);
    memory_release(maps->account, slot, sizeof *slot);
}

void store_destroy(store *maps) {
    if (!maps) {
        return;
    }
    for (shard *part = maps->shards; part < maps->shards + SHARD_COUNT; part++) {
        for (size_t i = 0; i < part->count; i++) {
            destroy_slot(maps, part->slots[i]);
        }
        free(part->slots);
        uv_mutex_destroy(&part->lock);
    }
    free(maps);
}

void store_release(store *maps, map_version *version) {
    version_release(version, maps->cleaners);
}

/* ---- Names ---- */

static shard *shard_of(store *maps, const char *name) {
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = hash * 31 + (unsigned char)*name;
    }
    return &maps->shards[hash % SHARD_COUNT];
}

/* Returns the slot if there is one. `place` is where it is, or would go. */
static store_slot *find_slot(const shard *part, const char *name, size_t *place) {
    size_t low = 0;
    size_t high = part->count;
    while (low < high) {
        *place = low + (high - low) / 2;
        int order = strcmp(part->slots[*place]->name, name);
        if (order == 0) {
            return part->slots[*place];
        }
        if (order < 0) {
            low = *place + 1;
        } else {
            high = *place;
        }
    }
    *place = low;
    return NULL;
}

static store_slot *insert_slot(store *maps, shard *part, const char *name, size_t place) {
    if (part->count == part->capacity) {
        size_t capacity = 2 * part->capacity + 8;
        store_slot **slots = realloc(part->slots, capacity * sizeof(store_slot *));
        if (!slots) {
            return NULL;
        }
        part->slots = slots;
        part->capacity = capacity;
    }
    store_slot *slot = memory_allocate(maps->account, sizeof *slot);
    if (!slot) {
        return NULL;
    }
    *slot = (store_slot){.home = part};
    memcpy(slot->name, name, strnlen(name, STORE_NAME_SIZE - 1));
    memmove(&part->slots[place + 1], &part->slots[place],
            (part->count - place) * sizeof(store_slot *));
    part->slots[place] = slot;
    part->count++;
    return slot;
}

static void remove_slot(store *maps, store_slot *slot) {
    shard *part = slot->home;
    size_t place = 0;
    find_slot(part, slot->name, &place);
    part->count--;
    memmove(&part->slots[place], &part->slots[place + 1],
            (part->count - place) * sizeof(store_slot *));
    destroy_slot(maps, slot);
}

/* ---- Reading ---- */

static store_found read_slot(const store_slot *slot, int64_t number, map_version **versions,
                             uint32_t *count, store_span *span) {
    if (!slot || !slot->newest) {
        return STORE_NO_SUCH_MAP;
    }
    span->newest = slot->newest->number;
    span->oldest = span->newest - (slot->versions.count - 1);
    span->newest_hash = tp_map_describe(slot->newest->map)->hash;
    if (number == STORE_NEWEST) {
        number = span->newest;
    }
    if (number > span->newest) {
        return STORE_VERSION_AHEAD;
    }
    if (number < span->oldest) {
        return STORE_VERSION_GONE;
    }
    uint32_t first = (uint32_t)(number - span->oldest);
    if (*count > slot->versions.count - first) {
        *count = slot->versions.count - first;
    }
    for (uint32_t i = 0; i < *count; i++) {
        versions[i] = version_retain(history_at(&slot->versions, first + i));
    }
    return STORE_FOUND;
}

store_found store_read(store *maps, const char *name, int64_t number, map_version **versions,
                       uint32_t *count, store_span *span) {
    shard *part = shard_of(maps, name);
    size_t place = 0;
    uv_mutex_lock(&part->lock);
    store_found found = read_slot(find_slot(part, name, &place), number, versions, count, span);
    uv_mutex_unlock(&part->lock);
    return found;
}

/* Describes the shard's first map after `after`. With none, the entry has no version. */
static void next_entry(shard *part, const char *after, store_entry *entry) {
    size_t place = 0;
    uv_mutex_lock(&part->lock);
    if (find_slot(part, after, &place)) {
        place++;
    }
    while (place < part->count && !part->slots[place]->newest) {
        place++;
    }
    if (place < part->count) {
        const store_slot *slot = part->slots[place];
        memcpy(entry->name, slot->name, sizeof entry->name);
        entry->version = version_retain(slot->newest);
    } else {
        entry->version = NULL;
    }
    uv_mutex_unlock(&part->lock);
}

void store_list(store *maps, const char *after,
                bool (*visit)(void *context, const store_entry *entry), void *context) {
    store_entry heads[SHARD_COUNT];
    for (int i = 0; i < SHARD_COUNT; i++) {
        next_entry(&maps->shards[i], after, &heads[i]);
    }
    for (;;) {
        store_entry *first = NULL;
        for (store_entry *head = heads; head < heads + SHARD_COUNT; head++) {
            if (head->version && (!first || strcmp(head->name, first->name) < 0)) {
                first = head;
            }
        }
        if (!first || !visit(context, first)) {
            break;
        }
        store_release(maps, first->version);
        next_entry(&maps->shards[first - heads], first->name, first);
    }
    for (int i = 0; i < SHARD_COUNT; i++) {
        store_release(maps, heads[i].version);
    }
}

/* ---- Writing ---- */

store_wait store_begin_turn(store *maps, const char *name, store_turn *turn) {
    shard *part = shard_of(maps, name);
    size_t place = 0;
    store_wait outcome = STORE_OUT_OF_MEMORY;
    uv_mutex_lock(&part->lock);
    store_slot *slot = find_slot(part, name, &place);
    if (!slot) {
        slot = insert_slot(maps, part, name, place);
    }
    turn->slot = slot;
    if (slot && slot->writing) {
        task_queue_push(&slot->waiting, &turn->link);
        outcome = STORE_QUEUED;
    } else if (slot) {
        slot->writing = true;
        outcome = STORE_YOUR_TURN;
    }
    uv_mutex_unlock(&part->lock);
    return outcome;
}

map_version *store_current(const store_turn *turn) {
    return turn->slot->newest;
}

store_turn *store_end_turn(store *maps, store_turn *turn) {
    store_slot *slot = turn->slot;
    shard *part = slot->home;
    turn->slot = NULL;
    uv_mutex_lock(&part->lock);
    task *next = task_queue_pop(&slot->waiting);
    slot->writing = next != NULL;
    if (!next && !slot->newest) {
        remove_slot(maps, slot);
    }
    uv_mutex_unlock(&part->lock);
    return next ? OWNER_OF(next, store_turn, link) : NULL;
}

/* A change with all its memory in hand: publishing it cannot fail. */
typedef struct prepared_change {
    store_change_kind kind;
    map_version *version; /* NULL for a deletion */
    history fresh;        /* takes the place of the old history, unless this is an edit */
} prepared_change;

static bool prepare(store *maps, store_slot *slot, const store_change *change,
                    prepared_change *prepared) {
    *prepared = (prepared_change){.kind = change->kind};
    if (change->kind == STORE_DELETE) {
        return true;
    }
    map_version *version =
        version_create(maps->account, change->map, change->edits, change->edits_size);
    if (!version) {
        return false;
    }
    version->number = slot->newest ? slot->newest->number + 1 : 1;
    version->small_step = change->small_step;
    uv_mutex_lock(&slot->home->lock);
    bool has_room = history_reserve(change->kind == STORE_EDIT ? &slot->versions : &prepared->fresh,
                                    maps->account);
    uv_mutex_unlock(&slot->home->lock);
    if (!has_room) {
        version_release(version, maps->cleaners);
        return false;
    }
    prepared->version = version;
    return true;
}

static void publish(store *maps, store_slot *slot, const prepared_change *prepared) {
    history forgotten = {0};
    map_version *expired = NULL;
    workers *cleaners = maps->cleaners;
    uv_mutex_lock(&slot->home->lock);
    if (prepared->kind != STORE_EDIT) {
        forgotten = slot->versions;
        slot->versions = prepared->fresh;
    }
    slot->newest = prepared->version;
    if (prepared->version) {
        history_push(&slot->versions, prepared->version);
    }
    if (slot->versions.count > maps->past_versions + 1) {
        expired = history_pop_oldest(&slot->versions);
        /* Its successor lives on, so only what that one replaced will be freed. */
        if (history_at(&slot->versions, 0)->small_step) {
            cleaners = NULL;
        }
    }
    uv_mutex_unlock(&slot->home->lock);
    version_release(expired, cleaners);
    history_destroy(&forgotten, maps->account, cleaners);
}

bool store_commit(store *maps, const store_turn *turn, const store_change *change) {
    prepared_change prepared;
    if (!prepare(maps, turn->slot, change, &prepared)) {
        return false;
    }
    publish(maps, turn->slot, &prepared);
    return true;
}
