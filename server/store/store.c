#include "server/store/store.h"

#include <stdlib.h>
#include <string.h>

#include "server/store/slots.h"

store *store_create(uint32_t past_versions, memory_account *account, workers *cleaners) {
    store *maps = aligned_alloc(_Alignof(store), sizeof *maps);
    if (!maps) {
        return NULL;
    }
    *maps = (store){.past_versions = past_versions, .account = account, .cleaners = cleaners};
    for (int i = 0; i < SHARD_COUNT; i++) {
        maps->shards[i].account = account;
        if (uv_mutex_init(&maps->shards[i].lock) != 0) {
            free(maps);
            return NULL;
        }
    }
    return maps;
}

static void destroy_slot(store_slot *slot) {
    history_destroy(&slot->versions, slot->home->account, NULL);
    memory_release(slot->home->account, slot, sizeof *slot);
}

static bool resize_slots(shard *part, size_t capacity) {
    store_slot **slots = NULL;
    if (capacity > 0) {
        slots = memory_allocate(part->account, capacity * sizeof(store_slot *));
        if (!slots) {
            return false;
        }
        for (size_t i = 0; i < part->count; i++) {
            slots[i] = part->slots[i];
        }
    }
    memory_release(part->account, part->slots, part->capacity * sizeof(store_slot *));
    part->slots = slots;
    part->capacity = capacity;
    return true;
}

void store_destroy(store *maps) {
    if (!maps) {
        return;
    }
    for (shard *part = maps->shards; part < maps->shards + SHARD_COUNT; part++) {
        for (size_t i = 0; i < part->count; i++) {
            destroy_slot(part->slots[i]);
        }
        resize_slots(part, 0);
        uv_mutex_destroy(&part->lock);
    }
    free(maps);
}

void store_release(store *maps, map_version *version) {
    version_release(version, maps->cleaners);
}

size_t store_map_count(store *maps) {
    return atomic_load(&maps->map_count);
}

uint64_t store_clock(store *maps) {
    return atomic_load(&maps->clock);
}

/* ---- Names ---- */

shard *shard_of(store *maps, const char *name) {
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

store_slot *slot_find(const shard *part, const char *name) {
    size_t place = 0;
    return find_slot(part, name, &place);
}

store_slot *slot_find_or_add(shard *part, const char *name) {
    size_t place = 0;
    store_slot *slot = find_slot(part, name, &place);
    if (slot) {
        return slot;
    }
    if (part->count == part->capacity && !resize_slots(part, 2 * part->capacity + 2)) {
        return NULL;
    }
    slot = memory_allocate(part->account, sizeof *slot);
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

void slot_remove_if_unused(store_slot *slot) {
    if (slot->writing || slot->newest || slot->pending > 0) {
        return;
    }
    shard *part = slot->home;
    size_t place = 0;
    find_slot(part, slot->name, &place);
    part->count--;
    memmove(&part->slots[place], &part->slots[place + 1],
            (part->count - place) * sizeof(store_slot *));
    destroy_slot(slot);
    if (part->count <= part->capacity / 4) {
        (void)resize_slots(part, 2 * part->count);
    }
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
    uv_mutex_lock(&part->lock);
    store_found found = read_slot(slot_find(part, name), number, versions, count, span);
    span->clock = store_clock(maps);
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
