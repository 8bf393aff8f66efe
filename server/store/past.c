/* Each shard lists its past versions in the order superseded, so the oldest is always at hand. */
#include "server/store/slots.h"

static void set_oldest(shard *part, map_version *version) {
    part->oldest_past = version;
    atomic_store_explicit(&part->past_since, version ? version->superseded_at : 0,
                          memory_order_relaxed);
}

void past_add_newest(store_slot *slot, uint64_t now) {
    shard *part = slot->home;
    map_version *version = slot->newest;
    version->slot = slot;
    version->superseded_at = now;
    version->older = part->newest_past;
    version->newer = NULL;
    if (version->older) {
        version->older->newer = version;
    } else {
        set_oldest(part, version);
    }
    part->newest_past = version;
}

static void unlist(shard *part, const map_version *version) {
    if (version->older) {
        version->older->newer = version->newer;
    } else {
        set_oldest(part, version->newer);
    }
    if (version->newer) {
        version->newer->older = version->older;
    } else {
        part->newest_past = version->older;
    }
}

map_version *past_take_oldest(store_slot *slot) {
    map_version *oldest = history_pop_oldest(&slot->versions);
    unlist(slot->home, oldest);
    return oldest;
}

history past_take_all(store_slot *slot) {
    history taken = slot->versions;
    for (uint32_t place = 0; place + 1 < taken.count; place++) {
        unlist(slot->home, history_at(&taken, place));
    }
    slot->versions = (history){0};
    return taken;
}

static shard *shard_with_oldest(store *maps) {
    shard *found = NULL;
    uint64_t earliest = UINT64_MAX;
    for (shard *part = maps->shards; part < maps->shards + SHARD_COUNT; part++) {
        uint64_t since = atomic_load_explicit(&part->past_since, memory_order_relaxed);
        if (since > 0 && since < earliest) {
            earliest = since;
            found = part;
        }
    }
    return found;
}

bool store_has_history(store *maps) {
    return shard_with_oldest(maps) != NULL;
}

bool store_shed_history(store *maps) {
    shard *part = shard_with_oldest(maps);
    if (!part) {
        return false;
    }
    uv_mutex_lock(&part->lock);
    /* Another thread may have been first, which serves as well. */
    map_version *oldest = part->oldest_past;
    if (oldest) {
        past_take_oldest(oldest->slot);
        history_shrink(&oldest->slot->versions, maps->account);
    }
    uv_mutex_unlock(&part->lock);
    version_release(oldest, NULL);
    return true;
}

void store_trim_history(store *maps, uint32_t most) {
    /* What the cleaners are freeing may be enough. If not, a later write will find that. */
    while (most-- > 0 && memory_is_short_for_history(maps->account) &&
           !workers_are_cleaning(maps->cleaners) && store_shed_history(maps)) {
    }
}
