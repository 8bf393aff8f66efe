#include "proto/js/wasm/history.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 2 };

typedef struct history_entry {
    tp_map *map;
    size_t bytes; /* that it added to the version before */
} entry;

/* The head of a circular list. */
static history all = {.previous = &all, .next = &all};
static size_t net_bytes; /* may wrap */

static entry *entry_of(const history *versions, int64_t version) {
    return &versions->ring[version % versions->capacity];
}

static int64_t past_count(const history *versions) {
    return versions->newest - versions->oldest;
}

static void drop_oldest(history *versions) {
    tp_map_release(history_at(versions, versions->oldest++));
    versions->bytes -= entry_of(versions, versions->oldest)->bytes;
}

/* ---- Memory ---- */

/* The history whose past takes the most, or NULL if none has a past. */
static history *largest_history(void) {
    history *largest = NULL;
    for (history *each = all.next; each != &all; each = each->next) {
        if (past_count(each) > 0 && (!largest || each->bytes > largest->bytes)) {
            largest = each;
        }
    }
    return largest;
}

static void *allocate(void *context, size_t size) {
    (void)context;
    size_t before = net_bytes;
    void *memory = malloc(size);
    while (!memory) {
        history *largest = largest_history();
        if (!largest) {
            return NULL;
        }
        drop_oldest(largest);
        memory = malloc(size);
    }
    net_bytes = before + size;
    return memory;
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    net_bytes -= size;
    free(memory);
}

const tp_allocator history_allocator = {allocate, release, NULL};

size_t history_net_bytes(void) {
    return net_bytes;
}

/* ---- Versions ---- */

bool history_init(history *versions, history_limits limits) {
    entry *ring = allocate(NULL, FIRST_CAPACITY * sizeof *ring);
    if (!ring) {
        return false;
    }
    *versions = (history){.limits = limits,
                          .ring = ring,
                          .capacity = FIRST_CAPACITY,
                          .previous = &all,
                          .next = all.next};
    *entry_of(versions, 0) = (entry){0};
    all.next->previous = versions;
    all.next = versions;
    return true;
}

void history_destroy(history *versions) {
    history_restart(versions, NULL, 0);
    versions->previous->next = versions->next;
    versions->next->previous = versions->previous;
    release(NULL, versions->ring, versions->capacity * sizeof(entry));
}

tp_map *history_at(const history *versions, int64_t version) {
    return entry_of(versions, version)->map;
}

void history_restart(history *versions, tp_map *map, int64_t version) {
    while (past_count(versions) > 0) {
        drop_oldest(versions);
    }
    tp_map_release(history_at(versions, versions->newest));
    versions->oldest = versions->newest = version;
    *entry_of(versions, version) = (entry){map, 0};
}

/* Makes room for one more version. If memory is short, the allocator does that by dropping some. */
static void grow_ring(history *versions) {
    uint32_t capacity = 2 * versions->capacity;
    entry *ring = allocate(NULL, capacity * sizeof *ring);
    if (!ring) {
        return;
    }
    for (int64_t version = versions->oldest; version <= versions->newest; version++) {
        ring[version % capacity] = *entry_of(versions, version);
    }
    release(NULL, versions->ring, versions->capacity * sizeof *ring);
    versions->ring = ring;
    versions->capacity = capacity;
}

void history_add(history *versions, tp_map *map, size_t bytes) {
    if (past_count(versions) + 1 == versions->capacity) {
        grow_ring(versions);
    }
    *entry_of(versions, ++versions->newest) = (entry){map, bytes};
    versions->bytes += bytes;
    while (past_count(versions) > versions->limits.versions ||
           versions->bytes > versions->limits.bytes) {
        drop_oldest(versions);
    }
}
