#include "server/store/history.h"

#include <stdlib.h>

bool history_reserve(history *kept) {
    if (kept->count < kept->capacity) {
        return true;
    }
    uint32_t capacity = kept->capacity > 0 ? 2 * kept->capacity : 2;
    map_version **ring = malloc(capacity * sizeof(map_version *));
    if (!ring) {
        return false;
    }
    for (uint32_t place = 0; place < kept->count; place++) {
        ring[place] = history_at(kept, place);
    }
    free(kept->ring);
    *kept = (history){.ring = ring, .capacity = capacity, .count = kept->count};
    return true;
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

void history_destroy(history *kept, workers *cleaners) {
    while (kept->count > 0) {
        version_release(history_pop_oldest(kept), cleaners);
    }
    free(kept->ring);
    *kept = (history){0};
}
