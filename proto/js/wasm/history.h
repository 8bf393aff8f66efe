/* A map's recent versions. Past ones go, oldest first, when there are too many, when they take too
 * much memory, and when an allocation would otherwise fail. */
#ifndef WASM_HISTORY_H
#define WASM_HISTORY_H

#include <tilepath.h>

typedef struct history_limits {
    uint32_t versions; /* besides the newest */
    size_t bytes;      /* that the versions after the oldest added to it */
} history_limits;

typedef struct history {
    history_limits limits;
    int64_t oldest, newest; /* both 0 until the first restart */
    size_t bytes;
    struct history_entry *ring;
    uint32_t capacity;
    struct history *previous, *next; /* among all of the module's */
} history;

/* For everything in the module. Any allocation may drop past versions of any history, so retain
 * one that is in use. */
extern const tp_allocator history_allocator;

/* The difference between two readings is what the work between them allocated and kept, whatever
 * was dropped to make room for it. */
size_t history_net_bytes(void);

/* False when memory ran out. Otherwise `versions` must stay where it is until it is destroyed. */
bool history_init(history *versions, history_limits limits);
void history_destroy(history *versions);

/* Borrows a version from `oldest` to `newest`. */
tp_map *history_at(const history *versions, int64_t version);

/* Forgets every version, and takes the caller's reference to `map`. */
void history_restart(history *versions, tp_map *map, int64_t version);

/* Takes the caller's reference to the next version, which shares all but `bytes` with the last. */
void history_add(history *versions, tp_map *map, size_t bytes);

#endif
