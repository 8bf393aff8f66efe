#include "lib/map/map.h"

#include "lib/base/check.h"
#include "lib/map/chunk.h"
#include "lib/map/hash.h"
#include "lib/map/revision.h"

enum { HIGHEST_TILE = TP_TILE(true, true, TP_LIMIT_COST) };

tp_map_options tp_map_defaults(void) {
    return (tp_map_options){.tile_size = 1};
}

static bool valid_axis(int32_t tiles, int32_t tile_size, int32_t origin) {
    return tp_within(tiles, 1, TP_LIMIT_SIDE) && origin >= -TP_LIMIT_WORLD_COORDINATE &&
           origin + (int64_t)tiles * tile_size <= TP_LIMIT_WORLD_COORDINATE;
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
    return valid;
}

static tp_rect block_area(const tp_map *map, int32_t chunk_x, int32_t chunk_y) {
    int32_t x = chunk_x * TP_CHUNK;
    int32_t y = chunk_y * TP_CHUNK;
    return (tp_rect){x, y, tp_min(TP_CHUNK, map->facts.width - x),
                     tp_min(TP_CHUNK, map->facts.height - y)};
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
    for (int32_t x = area.width - 1; x >= 0; x--) {
        tp_tile tile = options->tiles ? options->tiles[first + x] : options->fill;
        solid = solid * 2 + (tile & 1);
        opaque = opaque * 2 + ((tile >> 1) & 1);
        hash += tp_hash_tile(first + x, tile);
        if (TP_TILE_COST(tile) > 1) {
            if (!draft->owns_costs && !tp_draft_own_costs(draft, &map->allocator)) {
                return false;
            }
            draft->costs->tiles[y][x] = (uint8_t)TP_TILE_COST(tile);
        }
    }
    draft->solid[y] = solid;
    draft->opaque[y] = opaque;
    map->facts.hash += hash;
    return true;
}

static bool add_chunk(tp_revision *revision, const tp_map_options *options, int32_t chunk_x,
                      int32_t chunk_y) {
    tp_map *map = revision->map;
    tp_rect area = block_area(map, chunk_x, chunk_y);
    tp_draft draft;
    tp_draft_begin(&draft, &tp_rock_chunk);
    for (int32_t y = 0; y < area.height; y++) {
        if (!draft_row(&draft, map, options, area, y)) {
            return false;
        }
    }
    tp_chunk *chunk = tp_draft_freeze(&draft, &map->allocator, revision->last_set);
    tp_shared_release(&map->allocator, draft.costs);
    if (chunk) {
        tp_revision_set(revision, chunk_x, chunk_y, chunk);
    }
    return chunk != NULL;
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
    for (int32_t y = 0; y < frame.chunks_high; y++) {
        for (int32_t x = 0; x < frame.chunks_wide; x++) {
            if (!add_chunk(revision, options, x, y)) {
                tp_revision_abandon(revision);
                return TP_ERROR_MEMORY;
            }
        }
    }
    tp_map *made = tp_revision_finish(revision);
    if (!made) {
        return TP_ERROR_MEMORY;
    }
    *map = made;
    return TP_OK;
}

tp_map *tp_map_retain(tp_map *map) {
    return tp_shared_retain(map);
}

void tp_map_release(tp_map *map) {
    if (tp_shared_drop(map)) {
        tp_allocator allocator = map->allocator;
        tp_node_release(&allocator, map->root, map->levels);
        tp_shared_free(&allocator, map);
    }
}

const tp_map_facts *tp_map_describe(const tp_map *map) {
    return &map->facts;
}

tp_error tp_map_read(const tp_map *map, tp_rect area, tp_tile *tiles) {
    if (!map || !tiles || area.x < 0 || area.y < 0 ||
        !tp_within(area.width, 0, map->facts.width - area.x) ||
        !tp_within(area.height, 0, map->facts.height - area.y)) {
        return TP_ERROR_ARGUMENT;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width;) {
            const tp_chunk *chunk = tp_map_chunk(map, x >> TP_CHUNK_SHIFT, y >> TP_CHUNK_SHIFT);
            for (int32_t end = tp_min((x | 63) + 1, area.x + area.width); x < end; x++) {
                *tiles++ = tp_chunk_tile(chunk, x, y);
            }
        }
    }
    return TP_OK;
}

typedef struct comparison {
    const tp_map *map;
    bool (*visit)(void *context, tp_rect block);
    void *context;
} comparison;

static bool compare(const comparison *job, tp_square square, const tp_node *a, const tp_node *b) {
    if (a == b) {
        return true;
    }
    if (square.level == 0) {
        return tp_chunks_equal(a->chunk, b->chunk) ||
               job->visit(job->context, block_area(job->map, square.chunk_x, square.chunk_y));
    }
    for (int32_t i = 0; i < 4; i++) {
        if (!compare(job, tp_square_part(square, i), a->children[i], b->children[i])) {
            return false;
        }
    }
    return true;
}

tp_error tp_map_diff(const tp_map *before, const tp_map *after,
                     bool (*visit)(void *context, tp_rect block), void *context) {
    if (!before || !after || !visit || before->facts.width != after->facts.width ||
        before->facts.height != after->facts.height) {
        return TP_ERROR_ARGUMENT;
    }
    comparison job = {after, visit, context};
    compare(&job, (tp_square){after->levels, 0, 0}, before->root, after->root);
    return TP_OK;
}
