#include "lib/map/layers.h"

#include <string.h>

#include "lib/map/chunk.h"
#include "lib/map/profiles.h"
#include "lib/map/revision.h"
#include "lib/map/window.h"

/* How one layer is made from its source: a map, or for positions the layer of tiles. */
typedef struct derivation {
    const tp_profile *profile;
    bool positions;
    const tp_map *source;
    uint64_t due[TP_MAX_CHUNKS_ACROSS]; /* a bit for each chunk to work out */
} derivation;

static bool apply_factors(const derivation *job, tp_square square, const tp_chunk *chunk,
                          tp_draft *draft) {
    const tp_profile *profile = job->profile;
    if (!chunk->kinds && profile->kind_factors[0] == 1 && profile->solid_factor == 0) {
        return true;
    }
    tp_rect area = tp_chunk_area(job->source, square.chunk_x, square.chunk_y);
    for (int32_t y = 0; y < area.height; y++) {
        uint8_t costs[TP_CHUNK];
        uint64_t closed = ~tp_bits_through(area.width - 1);
        for (int32_t x = 0; x < area.width; x++) {
            int32_t of_kind = profile->kind_factors[tp_chunk_kind(chunk, x, y)];
            int32_t of_solidity = tp_has_bit(chunk->solid[y], x) ? profile->solid_factor : 1;
            int32_t cost = tp_chunk_cost(chunk, x, y) * tp_max(of_kind, 1) * tp_max(of_solidity, 1);
            costs[x] = (uint8_t)tp_min(cost, TP_LIMIT_COST);
            closed |= (uint64_t)(of_kind * of_solidity == 0) << x;
        }
        draft->solid[y] = closed;
        if (!tp_draft_copy(&draft->costs, &job->source->allocator, y, area.width, costs)) {
            return false;
        }
    }
    return true;
}

static bool apply_size(const derivation *job, tp_square square, tp_draft *draft) {
    tp_surroundings around;
    for (int i = 0; i < 9; i++) {
        const tp_chunk *chunk =
            tp_map_chunk(job->source, square.chunk_x + i % 3 - 1, square.chunk_y + i / 3 - 1);
        around.closed[i / 3][i % 3] = chunk->solid;
        around.costs[i / 3][i % 3] = chunk->costs;
    }
    tp_window window;
    tp_window_build(&window, &around, job->profile->size);
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        draft->solid[y] = ~window.open[y + 1];
    }
    if (window.even) {
        return true;
    }
    tp_cost_window costs;
    tp_cost_window_build(&costs, &around, job->profile->size);
    bool ok = true;
    for (int32_t y = 0; ok && y < TP_CHUNK; y++) {
        ok = tp_draft_copy(&draft->costs, &job->source->allocator, y, TP_CHUNK,
                           &costs.costs[y + 1][1]);
    }
    return ok;
}

static bool derive_chunk(const derivation *job, tp_revision *revision, tp_square square) {
    const tp_allocator *allocator = &job->source->allocator;
    tp_chunk *own = tp_map_leaf(job->source, square.chunk_x, square.chunk_y)->chunk;
    tp_draft draft;
    tp_draft_begin(&draft, own);
    bool ok =
        job->positions ? apply_size(job, square, &draft) : apply_factors(job, square, own, &draft);
    tp_chunk *chunk = NULL;
    if (ok && !draft.costs.owned && memcmp(draft.solid, own->solid, TP_PLANE_BYTES) == 0) {
        chunk = tp_shared_retain(own);
    } else if (ok) {
        memcpy(draft.opaque, draft.solid, TP_PLANE_BYTES); /* a layer serves movement alone */
        chunk = tp_draft_freeze(&draft, allocator, revision->last_set);
    }
    tp_draft_end(&draft, allocator);
    if (chunk && (!revision->base || tp_revision_compare(revision, square, chunk))) {
        tp_revision_set(revision, square.chunk_x, square.chunk_y, chunk);
    } else {
        tp_chunk_release(allocator, chunk);
    }
    return chunk != NULL;
}

/* A position covers tiles to its right and below, so a change reaches left and up. */
static bool make_due(void *context, tp_rect block) {
    derivation *job = context;
    int32_t chunk_y = block.y >> TP_CHUNK_SHIFT;
    uint64_t chunks = tp_bit(block.x >> TP_CHUNK_SHIFT);
    chunks |= chunks >> job->positions;
    job->due[chunk_y] |= chunks;
    job->due[tp_max(chunk_y - job->positions, 0)] |= chunks;
    return true;
}

/* `old` was made in the same way from `old_source`, or both are NULL. NULL without memory. */
static tp_map *derive(derivation job, const tp_map *old_source, tp_map *old) {
    const tp_map *source = job.source;
    if (old && old_source->root == source->root && old->portals == source->portals) {
        return tp_map_retain(old);
    }
    if (old) {
        tp_map_diff(old_source, source, make_due, &job);
    }
    tp_revision *revision = tp_revision_begin_layer(source, old);
    for (int32_t y = 0; revision && y < source->chunks_high; y++) {
        uint64_t due = old ? job.due[y] : tp_bits_through(source->chunks_wide - 1);
        for (; due; due &= due - 1) {
            if (!derive_chunk(&job, revision, (tp_square){0, tp_lowest_bit(due), y})) {
                tp_revision_abandon(revision);
                return NULL;
            }
        }
    }
    return revision ? tp_revision_finish(revision) : NULL;
}

/* The layers, of a map's first `count` profiles, that were made as this profile's are. */
static tp_layer find_alike(const tp_map *map, uint32_t count, const tp_profile *profile) {
    tp_layer alike = {NULL, NULL};
    for (uint32_t i = 0; i < count && !alike.positions; i++) {
        const tp_profile *other = &map->profiles->items[i];
        if (other->solid_factor == profile->solid_factor &&
            memcmp(other->kind_factors, profile->kind_factors, sizeof other->kind_factors) == 0) {
            alike.tiles = map->layers->each[i].tiles;
            alike.positions = other->size == profile->size ? map->layers->each[i].positions : NULL;
        }
    }
    return alike;
}

static bool add_layer(tp_map *map, const tp_map *before) {
    uint32_t made = map->layers->count++;
    const tp_profile *profile = &map->profiles->items[made];
    tp_layer old =
        find_alike(before, before && before->layers ? before->layers->count : 0, profile);
    tp_layer *layer = &map->layers->each[made];
    *layer = find_alike(map, made, profile);
    layer->positions = tp_map_retain(layer->positions);
    layer->tiles = layer->tiles
                       ? tp_map_retain(layer->tiles)
                       : derive((derivation){.profile = profile, .source = map}, before, old.tiles);
    if (layer->tiles && profile->size > 1 && !layer->positions) {
        derivation job = {.profile = profile, .positions = true, .source = layer->tiles};
        layer->positions = derive(job, old.tiles, old.positions);
    }
    return layer->tiles && (profile->size == 1 || layer->positions);
}

bool tp_layers_build(tp_map *map, const tp_map *before) {
    uint32_t count = map->profiles->count;
    map->layers = tp_shared_create(&map->allocator, sizeof(tp_layers) + count * sizeof(tp_layer));
    if (!map->layers) {
        return false;
    }
    map->layers->count = 0;
    bool ok = true;
    while (ok && map->layers->count < count) {
        ok = add_layer(map, before);
    }
    return ok;
}

void tp_layers_release(const tp_allocator *allocator, tp_layers *layers) {
    if (tp_shared_drop(layers)) {
        for (uint32_t i = 0; i < layers->count; i++) {
            tp_map_release(layers->each[i].tiles);
            tp_map_release(layers->each[i].positions);
        }
        tp_shared_free(allocator, layers);
    }
}
