#include "server/store/history.h"

static void free_ring(const history *kept, memory_account *account) {
    memory_release(account, kept->ring, kept->capacity * sizeof(map_version *));
}

static bool resize(history *kept, uint32_t capacity, memory_account *account) {
    map_version **ring = memory_allocate(account, capacity * sizeof(map_version *));
    if (!ring) {
        return false;
    }
    for (uint32_t place = 0; place < kept->count; place++) {
        ring[place] = history_at(kept, place);
    }
    free_ring(kept, account);
    *kept = (history){.ring = ring, .capacity = capacity, .count = kept->count};
    return true;
}

bool history_reserve(history *kept, memory_account *account) {
    return kept->count < kept->capacity ||
           resize(kept, kept->capacity > 0 ? 2 * kept->capacity : 2, account);
}

void history_shrink(history *kept, memory_account *account) {
    if (kept->count <= kept->capacity / 4) {
        (void)resize(kept, kept->capacity / 2, account);
    }
}

void history_push(history *kept, map_version *version) {
    kept->ring[(kept->first + kept->count) & (kept->capacity - 1)] = version;
    kept->count++;
}

map_version *history_pop_oldest(history *kept) {
    map_version *oldest = history_at(kept, 0);
    kept->first = (kept->first + 1) & (kept->capacity - 1);
    kept->count--;
    return oldest;
}

void history_destroy(history *kept, memory_account *account, workers *cleaners) {
    while (kept->count > 0) {
        version_release(history_pop_oldest(kept), cleaners);
    }
    free_ring(kept, account);
    *kept = (history){0};
}
