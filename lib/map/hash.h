/* The content hash of rules.md. */
#ifndef TP_MAP_HASH_H
#define TP_MAP_HASH_H

#include <tilepath.h>

static inline uint64_t tp_mix(uint64_t z) {
    z += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

/* The hash of a map whose tiles are all open. */
static inline uint64_t tp_hash_frame(const tp_map_facts *facts) {
    const int64_t values[] = {facts->width, facts->height, facts->tile_size, facts->origin.x,
                              facts->origin.y};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        hash = tp_mix(hash + (uint64_t)values[i]);
    }
    return hash;
}

/* What one tile adds. */
static inline uint64_t tp_hash_tile(int32_t index, tp_tile tile) {
    return tile ? tp_mix((uint64_t)index * 1024 + tile) : 0;
}

static inline uint64_t tp_hash_kind(int32_t index, int32_t kind) {
    return kind ? tp_mix((UINT64_C(1) << 59) + (uint64_t)index * 64 + (uint32_t)kind) : 0;
}

static inline uint64_t tp_hash_portal(int32_t map_width, tp_portal portal) {
    uint64_t from = (uint32_t)(portal.from.y * map_width + portal.from.x);
    uint64_t to = (uint32_t)(portal.to.y * map_width + portal.to.x);
    return tp_mix((UINT64_C(1) << 60) + ((from << 24) + to) * 256 + (uint32_t)portal.cost);
}

static inline uint64_t tp_hash_profile(const tp_profile *profile) {
    uint64_t hash = 0;
    for (const char *letter = profile->name; *letter; letter++) {
        hash = tp_mix(hash + (unsigned char)*letter);
    }
    hash = tp_mix(tp_mix(hash + (uint32_t)profile->size) + (uint32_t)profile->solid_factor);
    for (int kind = 0; kind <= TP_LIMIT_KIND; kind++) {
        hash = tp_mix(hash + profile->kind_factors[kind]);
    }
    return hash;
}

#endif
