/* A map's kept versions, whose numbers are consecutive. The caller does the locking. */
#ifndef SERVER_STORE_HISTORY_H
#define SERVER_STORE_HISTORY_H

#include "server/store/version.h"

/* A ring that owns a reference to each version in it. All zeroes is an empty one. */
typedef struct history {
    map_version **ring;
    uint32_t capacity; /* 0 or a power of two */
    uint32_t first, count;
} history;

/* `place` counts from the oldest. */
static inline map_version *history_at(const history *kept, uint32_t place) {
    return kept->ring[(kept->first + place) & (kept->capacity - 1)];
}

static inline map_version *history_newest(const history *kept) {
    return kept->count > 0 ? history_at(kept, kept->count - 1) : NULL;
}

/* Makes sure that history_push() has room. False when out of memory. */
bool history_reserve(history *kept, memory_account *account);

/* Gives back the room of versions that have gone, if that is most of it. */
void history_shrink(history *kept, memory_account *account);

/* These two pass a reference in and out. */
void history_push(history *kept, map_version *version);
map_version *history_pop_oldest(history *kept);

void history_destroy(history *kept, memory_account *account, workers *cleaners);

#endif
