/* The clients that wait for a map to change. A slot that has watchers has a map, so it stays. */
#include "server/store/slots.h"

bool store_watch(store *maps, const char *name, const map_version *newest, store_watcher *watcher) {
    shard *part = shard_of(maps, name);
    uv_mutex_lock(&part->lock);
    store_slot *slot = slot_find(part, name);
    bool unchanged = slot && slot->newest == newest;
    if (unchanged) {
        watcher->next = slot->watchers;
        watcher->link = &slot->watchers;
        if (watcher->next) {
            watcher->next->link = &watcher->next;
        }
        slot->watchers = watcher;
    }
    uv_mutex_unlock(&part->lock);
    return unchanged;
}

static void unlink_watcher(store_watcher *watcher) {
    *watcher->link = watcher->next;
    if (watcher->next) {
        watcher->next->link = watcher->link;
    }
    watcher->link = NULL;
}

bool store_unwatch(store *maps, const char *name, store_watcher *watcher) {
    shard *part = shard_of(maps, name);
    uv_mutex_lock(&part->lock);
    bool watching = watcher->link != NULL;
    if (watching) {
        unlink_watcher(watcher);
        slot_restart_idle_time(slot_find(part, name));
    }
    uv_mutex_unlock(&part->lock);
    return watching;
}

void slot_wake_watchers(store_slot *slot) {
    for (store_watcher *watcher = slot->watchers, *next = NULL; watcher; watcher = next) {
        next = watcher->next;
        unlink_watcher(watcher);
        watcher->wake(watcher);
    }
}
