/* Making and releasing maps. */
#include "lib/map/map.h"

#include "lib/base/check.h"
#include "lib/map/chunk.h"
#include "lib/map/hash.h"
#include "lib/map/layers.h"
#include "lib/map/portals.h"
#include "lib/map/profiles.h"
#include "lib/map/revision.h"

enum { HIGHEST_TILE = TP_TILE(true, true, TP_LIMIT_COST) };

tp_map_options tp_map_defaults(void) {
    return (tp_map_options){.tile_size = 1};
}

static bool valid_axis(int32_t tiles, int32_t tile_size, int32_t origin) {
    return tp_within(tiles, 1, TP_LIMIT_SIDE) && origin >= -TP_LIMIT_WORLD_COORDINATE &&
           origin + (int64_t)tiles * tile_size <= TP_LIMIT_WORLD_COORDINATE;
}

/* Portals are checked as they are read. */
static bool valid_extras(const tp_map_extras *extras, int32_t area) {
    uint8_t highest = 0;
    for (int32_t i = 0; extras->kinds && i < area; i++) {
        highest = extras->kinds[i] > highest ? extras->kinds[i] : highest;
    }
    return highest <= TP_LIMIT_KIND && tp_valid_profiles(extras->profiles, extras->profile_count) &&
           TP_UNUSED(extras->reserved);
}

static bool valid_options(const tp_map_options *options) {
    if (!tp_within(options->tile_size, 1, TP_LIMIT_WORLD_COORDINATE) ||
        !valid_axis(options->width, options->tile_size, options->origin.x) ||
        !valid_axis(options->height, options->tile_size, options->origin.y)) {
        return false;
    }
    bool valid = options->fill <= HIGHEST_TILE && TP_UNUSED(options->reserved);
    for (int32_t i = 0; options->tiles && i < options->width * options->height; i++) {
        valid &= options->tiles[i] <= HIGHEST_TILE;
    }
    return valid &&
           (!options->extras || valid_extras(options->extras, options->width * options->height));
}

static bool draft_row(tp_draft *draft, tp_map *map, const tp_map_options *options, tp_rect area,
                      int32_t y) {
    int32_t first = (area.y + y) * options->width + area.x;
    if (!options->tiles && options->fill == TP_TILE_OPEN) {
        draft->solid[y] = draft->opaque[y] = ~tp_bits_through(area.width - 1);
        return true;
    }
    uint64_t solid = TP_ALL_BITS;
    uint64_t opaque = TP_ALL_BITS;
    uint64_t hash = 0;
    uint8_t costs[TP_CHUNK] = {0};
    for (int32_t x = area.width - 1; x >= 0; x--) {
        tp_tile tile = options->tiles ? options->tiles[first + x] : options->fill;
        solid = solid * 2 + (tile & 1);
        opaque = opaque * 2 + ((tile >> 1) & 1);
        hash += tp_hash_tile(first + x, tile);
        costs[x] = (uint8_t)TP_TILE_COST(tile);
    }
    draft->solid[y] = solid;
    draft->opaque[y] = opaque;
    map->facts.hash += hash;
    return tp_draft_copy(&draft->costs, &map->allocator, y, area.width, costs);
}

static bool draft_kinds(tp_draft *draft, tp_map *map, const uint8_t *kinds, tp_rect area,
                        int32_t y) {
    int32_t first = (area.y + y) * map->facts.width + area.x;
    for (int32_t i = first; i < first + area.width; i++) {
        map->facts.hash += tp_hash_kind(i, kinds[i]);
    }
    return tp_draft_copy(&draft->kinds, &map->allocator, y, area.width, &kinds[first]);
}

static bool add_chunk(tp_revision *revision, const tp_map_options *options, int32_t chunk_x,
                      int32_t chunk_y) {
    tp_map *map = revision->map;
    tp_rect area = tp_chunk_area(map, chunk_x, chunk_y);
    tp_draft draft;
    tp_draft_begin(&draft, &tp_rock_chunk);
    const uint8_t *kinds = options->extras ? options->extras->kinds : NULL;
    bool ok = true;
    for (int32_t y = 0; ok && y < area.height; y++) {
        ok = draft_row(&draft, map, options, area, y) &&
             (!kinds || draft_kinds(&draft, map, kinds, area, y));
    }
    tp_chunk *chunk = ok ? tp_draft_freeze(&draft, &map->allocator, revision->last_set) : NULL;
    tp_draft_end(&draft, &map->allocator);
    if (chunk) {
        tp_revision_set(revision, chunk_x, chunk_y, chunk);
    }
    return chunk != NULL;
}

static tp_error add_extras(tp_map *map, const tp_map_extras *extras) {
    tp_portal_draft *draft = map->allocator.allocate(map->allocator.context, sizeof *draft);
    if (!draft) {
        return TP_ERROR_MEMORY;
    }
    uint32_t changed = 0;
    tp_error error = TP_OK;
    if (!tp_portal_draft_read(draft, map, extras->portals, extras->portal_count)) {
        error = TP_ERROR_ARGUMENT;
    } else if (!tp_portal_draft_commit(draft, map, &changed) ||
               !tp_set_profiles(map, extras->profiles, extras->profile_count)) {
        error = TP_ERROR_MEMORY;
    }
    map->allocator.release(map->allocator.context, draft, sizeof *draft);
    return error;
}

/* Ends a revision that has gone well so far, or not. */
static tp_error conclude(tp_revision *revision, tp_error error, tp_map **map) {
    if (error != TP_OK) {
        tp_revision_abandon(revision);
        return error;
    }
    tp_map *made = tp_revision_finish(revision);
    if (made) {
        *map = made;
    }
    return made ? TP_OK : TP_ERROR_MEMORY;
}

tp_error tp_map_create(const tp_map_options *options, const tp_allocator *allocator, tp_map **map) {
    tp_map frame = {.root = NULL};
    if (!options || !map || !tp_allocator_choose(allocator, &frame.allocator) ||
        !valid_options(options)) {
        return TP_ERROR_ARGUMENT;
    }
    frame.facts = (tp_map_facts){.width = options->width,
                                 .height = options->height,
                                 .tile_size = options->tile_size,
                                 .origin = options->origin};
    frame.facts.hash = tp_hash_frame(&frame.facts);
    frame.chunks_wide = (options->width + TP_CHUNK - 1) / TP_CHUNK;
    frame.chunks_high = (options->height + TP_CHUNK - 1) / TP_CHUNK;
    while (1 << frame.levels < tp_max(frame.chunks_wide, frame.chunks_high)) {
        frame.levels++;
    }
    tp_revision *revision = tp_revision_begin(&frame, NULL);
    if (!revision) {
        return TP_ERROR_MEMORY;
    }
    tp_error error = options->extras ? add_extras(revision->map, options->extras) : TP_OK;
    for (int32_t i = 0; error == TP_OK && i < frame.chunks_wide * frame.chunks_high; i++) {
        bool added = add_chunk(revision, options, i % frame.chunks_wide, i / frame.chunks_wide);
        error = added ? TP_OK : TP_ERROR_MEMORY;
    }
    return conclude(revision, error, map);
}

tp_error tp_map_with_profiles(tp_map *map, const tp_profile *profiles, uint32_t count,
                              tp_map **made) {
    if (!map || !made || !tp_valid_profiles(profiles, count)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_revision *revision = tp_revision_begin(map, map);
    if (!revision) {
        return TP_ERROR_MEMORY;
    }
    bool set = tp_set_profiles(revision->map, profiles, count);
    return conclude(revision, set ? TP_OK : TP_ERROR_MEMORY, made);
}

tp_map *tp_map_retain(tp_map *map) {
    return tp_shared_retain(map);
}

void tp_map_release(tp_map *map) {
    if (tp_shared_drop(map)) {
        tp_allocator allocator = map->allocator;
        tp_node_release(&allocator, map->root, map->levels);
        tp_shared_release(&allocator, map->portals);
        tp_shared_release(&allocator, map->zones);
        tp_shared_release(&allocator, map->profiles);
        tp_layers_release(&allocator, map->layers);
        tp_shared_free(&allocator, map);
    }
}
