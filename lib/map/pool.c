/* Hash consing: a pool keeps one of each distinct part of the maps that it is given.
 *
 * A part's *key* is the bytes that decide its content. That of a part which holds others includes
 * their addresses, so it is looked up once they are the pool's own. A subtree that is already in
 * the pool is found by its top node, and is not walked. */
#include <string.h>

#include "lib/map/chunk.h"
#include "lib/map/hash.h"
#include "lib/map/jumps.h"
#include "lib/map/layers.h"
#include "lib/map/revision.h"
#include "lib/map/zones.h"

/* A node's type is NODE plus its level. */
enum { BYTES, JUMPS, REGIONS, PORTALS, ZONES, CHUNK, LAYERS, MAP, NODE };

enum { KEY_SPANS = 3, FIRST_CAPACITY = 64 };

typedef struct part_key {
    struct {
        const void *bytes;
        size_t size;
    } spans[KEY_SPANS];
} part_key;

typedef struct entry {
    void *part; /* NULL in an empty entry. The pool holds a reference */
    uint32_t hash;
    int32_t type;
} entry;

struct tp_pool {
    tp_allocator allocator;
    entry *entries; /* open addressing, at most half full */
    size_t count, capacity;
    bool out_of_memory; /* during this call */
};

/* ---- Keys ---- */

/* A struct's bytes from one member through another, with no padding between. */
#define MEMBERS(owner, first, last)                                                                \
    {                                                                                              \
        &(owner)->first,                                                                           \
            (size_t)((const char *)(&(owner)->last + 1) - (const char *)&(owner)->first)           \
    }

static part_key key_of(int32_t type, const void *part) {
    switch (type) {
    case BYTES:
        return (part_key){{MEMBERS((const tp_bytes *)part, tiles, tiles)}};
    case JUMPS:
        return (part_key){{MEMBERS((const tp_jump_index *)part, lanes.ground, lanes.ground)}};
    case REGIONS: {
        part_key key = {0};
        key.spans[0].bytes = tp_regions_content(part, &key.spans[0].size);
        return key;
    }
    case PORTALS: {
        const tp_portals *portals = part;
        return (part_key){{{portals->items, portals->count * sizeof(tp_portal)}}};
    }
    case ZONES: {
        const tp_zones *zones = part;
        size_t link_bytes = (size_t)((const char *)zones->table - (const char *)zones->links);
        return (part_key){
            {{zones->each, zones->count * sizeof(tp_zone)}, {zones->links, link_bytes}}};
    }
    case CHUNK: {
        const tp_chunk *chunk = part;
        return (part_key){{MEMBERS(chunk, costs, kinds),
                           {chunk->solid, TP_PLANE_BYTES},
                           {chunk->opaque, TP_PLANE_BYTES}}};
    }
    case LAYERS: {
        const tp_layers *layers = part;
        return (part_key){{{layers->each, layers->count * sizeof(tp_layer)}}};
    }
    case MAP: {
        const tp_map *map = part;
        return (part_key){{MEMBERS(map, facts.width, facts.origin),
                           MEMBERS(map, facts.hash, facts.hash), MEMBERS(map, root, layers)}};
    }
    default:
        return (part_key){{MEMBERS((const tp_node *)part, regions, children)}};
    }
}

static uint32_t hash_key(const part_key *key) {
    uint64_t hash = 0;
    for (int i = 0; i < KEY_SPANS; i++) {
        const char *bytes = key->spans[i].bytes;
        for (size_t at = 0; at + sizeof hash <= key->spans[i].size; at += sizeof hash) {
            uint64_t word = 0;
            memcpy(&word, bytes + at, sizeof word);
            hash = tp_mix(hash + word);
        }
    }
    return (uint32_t)hash;
}

static bool has_key(const entry *held, const part_key *key) {
    part_key own = key_of(held->type, held->part);
    bool same = true;
    for (int i = 0; same && i < KEY_SPANS; i++) {
        size_t size = own.spans[i].size;
        same = size == key->spans[i].size &&
               (size == 0 || memcmp(own.spans[i].bytes, key->spans[i].bytes, size) == 0);
    }
    return same;
}

/* ---- The table ---- */

/* The entry of an equal part, or the empty one that this part would take. */
static entry *find(const tp_pool *pool, int32_t type, const void *part, uint32_t *hash) {
    part_key key = key_of(type, part);
    *hash = hash_key(&key);
    for (size_t slot = *hash;; slot++) {
        entry *held = &pool->entries[slot & (pool->capacity - 1)];
        if (!held->part || (held->hash == *hash && held->type == type && has_key(held, &key))) {
            return held;
        }
    }
}

static bool resize(tp_pool *pool, size_t capacity) {
    entry *entries = pool->allocator.allocate(pool->allocator.context, capacity * sizeof *entries);
    if (!entries) {
        return false;
    }
    memset(entries, 0, capacity * sizeof *entries);
    for (size_t i = 0; i < pool->capacity; i++) {
        size_t slot = pool->entries[i].hash;
        while (pool->entries[i].part && entries[slot & (capacity - 1)].part) {
            slot++;
        }
        if (pool->entries[i].part) {
            entries[slot & (capacity - 1)] = pool->entries[i];
        }
    }
    if (pool->entries) {
        pool->allocator.release(pool->allocator.context, pool->entries,
                                pool->capacity * sizeof *entries);
    }
    pool->entries = entries;
    pool->capacity = capacity;
    return true;
}

/* ---- Parts ---- */

static void release(const tp_allocator *allocator, int32_t type, void *part) {
    if (type >= NODE) {
        tp_node_release(allocator, part, type - NODE);
    } else if (type == MAP) {
        tp_map_release(part);
    } else if (type == LAYERS) {
        tp_layers_release(allocator, part);
    } else if (type == CHUNK) {
        tp_chunk_release(allocator, part);
    } else {
        tp_shared_release(allocator, part);
    }
}

static void *share(tp_pool *pool, int32_t type, void *part);

/* `copy` has the bytes of `part`. This gives it references of its own, to the pool's parts. */
static void share_members(tp_pool *pool, int32_t type, void *copy, const void *part) {
    if (type == CHUNK) {
        tp_chunk *chunk = copy;
        bool own_opaque = chunk->opaque != ((const tp_chunk *)part)->solid;
        chunk->opaque = own_opaque ? chunk->own_opaque : chunk->solid;
        chunk->costs = share(pool, BYTES, chunk->costs);
        chunk->kinds = share(pool, BYTES, chunk->kinds);
    } else if (type == LAYERS) {
        tp_layers *layers = copy;
        for (tp_layer *layer = layers->each; layer < layers->each + layers->count; layer++) {
            layer->tiles = share(pool, MAP, layer->tiles);
            layer->positions = share(pool, MAP, layer->positions);
        }
    } else if (type == MAP) {
        tp_map *map = copy;
        map->root = share(pool, NODE + map->levels, map->root);
        map->portals = share(pool, PORTALS, map->portals);
        map->zones = share(pool, ZONES, map->zones);
        map->layers = share(pool, LAYERS, map->layers);
        tp_shared_retain(map->profiles);
    } else if (type == NODE) {
        tp_node *leaf = copy;
        leaf->regions = share(pool, REGIONS, leaf->regions);
        leaf->chunk = share(pool, CHUNK, leaf->chunk);
        leaf->jumps = share(pool, JUMPS, leaf->jumps);
    } else {
        tp_node *branch = copy;
        branch->regions = share(pool, REGIONS, branch->regions);
        for (int i = 0; i < 4; i++) {
            branch->children[i] = share(pool, type - 1, branch->children[i]);
        }
    }
}

/* Exchanges a reference to `part` for one to the pool's equal, which may be `part` itself. */
static void *adopt(tp_pool *pool, int32_t type, void *part) {
    if (2 * pool->count >= pool->capacity && !resize(pool, 2 * pool->capacity)) {
        pool->out_of_memory = true;
    }
    if (pool->out_of_memory) {
        return part;
    }
    uint32_t hash = 0;
    entry *held = find(pool, type, part, &hash);
    if (held->part) {
        release(&pool->allocator, type, part);
    } else {
        *held = (entry){part, hash, type};
        pool->count++;
    }
    return tp_shared_retain(held->part);
}

/* A new reference to the pool's equal of `part`, which may be NULL. Without memory, to `part`. */
static void *share(tp_pool *pool, int32_t type, void *part) {
    if (!part || type < CHUNK) {
        return part ? adopt(pool, type, tp_shared_retain(part)) : NULL;
    }
    uint32_t hash = 0;
    void *known = find(pool, type, part, &hash)->part;
    if (known) {
        return tp_shared_retain(known);
    }
    /* Other threads may be reading the part, so its members are replaced in a copy. */
    size_t size = ((const tp_shared *)part)->size;
    tp_shared *copy = pool->out_of_memory ? NULL : tp_shared_create(&pool->allocator, size);
    if (!copy) {
        pool->out_of_memory = true;
        return tp_shared_retain(part);
    }
    memcpy(copy + 1, (const tp_shared *)part + 1, size - sizeof *copy);
    share_members(pool, type, copy, part);
    return adopt(pool, type, copy);
}

/* ---- The interface ---- */

tp_error tp_pool_create(const tp_allocator *allocator, tp_pool **pool) {
    tp_allocator chosen;
    if (!pool || !tp_allocator_choose(allocator, &chosen)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_pool *made = chosen.allocate(chosen.context, sizeof *made);
    if (!made) {
        return TP_ERROR_MEMORY;
    }
    *made = (tp_pool){.allocator = chosen};
    if (!resize(made, FIRST_CAPACITY)) {
        chosen.release(chosen.context, made, sizeof *made);
        return TP_ERROR_MEMORY;
    }
    *pool = made;
    return TP_OK;
}

void tp_pool_destroy(tp_pool *pool) {
    if (!pool) {
        return;
    }
    tp_allocator allocator = pool->allocator;
    for (const entry *held = pool->entries; held < pool->entries + pool->capacity; held++) {
        release(&allocator, held->type, held->part);
    }
    allocator.release(allocator.context, pool->entries, pool->capacity * sizeof(entry));
    allocator.release(allocator.context, pool, sizeof *pool);
}

tp_error tp_pool_share(tp_pool *pool, tp_map *map, tp_map **shared) {
    if (!pool || !map || !shared || map->allocator.allocate != pool->allocator.allocate ||
        map->allocator.release != pool->allocator.release ||
        map->allocator.context != pool->allocator.context) {
        return TP_ERROR_ARGUMENT;
    }
    pool->out_of_memory = false;
    tp_map *made = share(pool, MAP, map);
    if (pool->out_of_memory) {
        tp_map_release(made);
        return TP_ERROR_MEMORY;
    }
    *shared = made;
    return TP_OK;
}
