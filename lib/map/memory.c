/* How much memory maps hold between them. */
#include <string.h>

#include "lib/map/layers.h"

enum { FIRST_CAPACITY = 256 };

typedef struct tally {
    const tp_allocator *allocator;
    const void **seen; /* a hash set of the blocks that have several owners */
    size_t count, capacity;
    size_t bytes;
    bool failed;
} tally;

static const void **find(const tally *self, const void *block) {
    size_t at = (size_t)((uint64_t)(uintptr_t)block * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    while (self->seen[at & (self->capacity - 1)] &&
           self->seen[at & (self->capacity - 1)] != block) {
        at++;
    }
    return &self->seen[at & (self->capacity - 1)];
}

static void free_set(const tally *self) {
    if (self->seen) {
        self->allocator->release(self->allocator->context, self->seen,
                                 self->capacity * sizeof(void *));
    }
}

static bool grow(tally *self) {
    tally grown = *self;
    grown.capacity = self->capacity > 0 ? 2 * self->capacity : FIRST_CAPACITY;
    grown.seen =
        self->allocator->allocate(self->allocator->context, grown.capacity * sizeof(void *));
    if (!grown.seen) {
        return false;
    }
    memset(grown.seen, 0, grown.capacity * sizeof(void *));
    for (size_t i = 0; i < self->capacity; i++) {
        if (self->seen[i]) {
            *find(&grown, self->seen[i]) = self->seen[i];
        }
    }
    free_set(self);
    *self = grown;
    return true;
}

/* True if the block is new to the tally, so that what it holds must be added too. */
static bool add(tally *self, const void *block) {
    const tp_shared *shared = block;
    if (!shared || self->failed) {
        return false;
    }
    if (atomic_load_explicit(&shared->references, memory_order_relaxed) > 1) {
        self->failed = 2 * self->count >= self->capacity && !grow(self);
        if (self->failed || *find(self, block)) {
            return false;
        }
        *find(self, block) = block;
        self->count++;
    }
    self->bytes += shared->size;
    return true;
}

static void add_node(tally *self, const tp_node *node, int32_t level) {
    if (!add(self, node)) {
        return;
    }
    add(self, node->regions);
    for (int i = 0; level > 0 && i < 4; i++) {
        add_node(self, node->children[i], level - 1);
    }
    if (level == 0) {
        add(self, node->jumps);
    }
    if (level == 0 && add(self, node->chunk)) {
        add(self, node->chunk->costs);
        add(self, node->chunk->kinds);
    }
}

static void add_map(tally *self, const tp_map *map) {
    if (!add(self, map)) {
        return;
    }
    add_node(self, map->root, map->levels);
    add(self, map->portals);
    add(self, map->zones);
    add(self, map->profiles);
    if (add(self, map->layers)) {
        for (uint32_t i = 0; i < map->layers->count; i++) {
            add_map(self, map->layers->each[i].tiles);
            add_map(self, map->layers->each[i].positions);
        }
    }
}

tp_error tp_map_memory(const tp_map *const *maps, size_t count, const tp_allocator *allocator,
                       size_t *bytes) {
    tp_allocator chosen;
    if ((!maps && count > 0) || !bytes || !tp_allocator_choose(allocator, &chosen)) {
        return TP_ERROR_ARGUMENT;
    }
    tally self = {.allocator = &chosen};
    for (size_t i = 0; i < count; i++) {
        add_map(&self, maps[i]);
    }
    free_set(&self);
    *bytes = self.bytes;
    return self.failed ? TP_ERROR_MEMORY : TP_OK;
}
