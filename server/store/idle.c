/* Which maps have gone unused for their `idle_seconds`. Using a map only notes the time, and a
 * shard is searched only when one of its maps may be due. */
#include <string.h>

#include "server/store/slots.h"

#define SECOND UINT64_C(1000000000)

static bool expires(const store_slot *slot) {
    return slot && slot->newest && slot->newest->idle_seconds > 0;
}

static uint64_t due_at(const store_slot *slot) {
    return slot->used_at + slot->newest->idle_seconds * SECOND;
}

static uint64_t next_expiry(const shard *part) {
    return atomic_load_explicit(&part->next_expiry, memory_order_relaxed);
}

static uint64_t earlier(uint64_t time_or_none, uint64_t time) {
    return time_or_none > 0 && time_or_none < time ? time_or_none : time;
}

void slot_restart_idle_time(store_slot *slot) {
    if (expires(slot)) {
        slot->used_at = uv_hrtime();
        atomic_store_explicit(&slot->home->next_expiry,
                              earlier(next_expiry(slot->home), due_at(slot)), memory_order_relaxed);
    }
}

void store_touch(store *maps, const char *name) {
    shard *part = shard_of(maps, name);
    if (next_expiry(part) > 0) {
        uv_mutex_lock(&part->lock);
        slot_restart_idle_time(slot_find(part, name));
        uv_mutex_unlock(&part->lock);
    }
}

bool store_is_idle(store *maps, const char *name) {
    shard *part = shard_of(maps, name);
    uv_mutex_lock(&part->lock);
    const store_slot *slot = slot_find(part, name);
    /* A write that is waiting for the disk is a use, and so is a client that waits for a change. */
    bool idle =
        expires(slot) && slot->pending == 0 && !slot->watchers && due_at(slot) <= uv_hrtime();
    uv_mutex_unlock(&part->lock);
    return idle;
}

static size_t find_in_shard(shard *part, uint64_t now, char (*names)[STORE_NAME_SIZE],
                            size_t most) {
    size_t found = 0;
    uint64_t next = 0;
    for (size_t i = 0; i < part->count; i++) {
        store_slot *slot = part->slots[i];
        if (!expires(slot) || slot->watchers) { /* the end of each wait restarts its time */
            continue;
        }
        next = earlier(next, due_at(slot));
        if (found < most && due_at(slot) <= now && slot->expired_at + SECOND <= now) {
            slot->expired_at = now;
            memcpy(names[found++], slot->name, STORE_NAME_SIZE);
        }
    }
    atomic_store_explicit(&part->next_expiry, next, memory_order_relaxed);
    return found;
}

size_t store_find_idle(store *maps, char (*names)[STORE_NAME_SIZE], size_t most) {
    uint64_t now = uv_hrtime();
    size_t found = 0;
    for (shard *part = maps->shards; part < maps->shards + SHARD_COUNT && found < most; part++) {
        uint64_t next = next_expiry(part);
        if (next > 0 && next <= now) {
            uv_mutex_lock(&part->lock);
            found += find_in_shard(part, now, names + found, most - found);
            uv_mutex_unlock(&part->lock);
        }
    }
    return found;
}
