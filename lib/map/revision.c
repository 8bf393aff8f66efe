#include "lib/map/revision.h"

#include <string.h>

#include "lib/map/chunk.h"
#include "lib/map/jumps.h"
#include "lib/map/layers.h"
#include "lib/map/zones.h"

tp_revision *tp_revision_begin(const tp_map *like, const tp_map *base) {
    const tp_allocator *allocator = &like->allocator;
    tp_map *map = tp_shared_create(allocator, sizeof *map);
    tp_revision *revision = map ? allocator->allocate(allocator->context, sizeof *revision) : NULL;
    if (!revision) {
        tp_shared_release(allocator, map);
        return NULL;
    }
    map->allocator = *allocator;
    map->facts = like->facts;
    map->chunks_wide = like->chunks_wide;
    map->chunks_high = like->chunks_high;
    map->levels = like->levels;
    map->root = NULL;
    map->portals = tp_shared_retain(like->portals);
    map->zones = NULL;
    map->profiles = tp_shared_retain(like->profiles);
    map->layers = NULL;
    memset(revision, 0, offsetof(tp_revision, chunks));
    revision->map = map;
    revision->base = base;
    return revision;
}

tp_revision *tp_revision_begin_layer(const tp_map *source, const tp_map *base) {
    tp_revision *revision = tp_revision_begin(source, base);
    if (revision) {
        tp_shared_release(&source->allocator, revision->map->profiles);
        revision->map->profiles = NULL;
        revision->twin = source;
    }
    return revision;
}

static const tp_chunk *chunk_at(const tp_revision *revision, int32_t chunk_x, int32_t chunk_y) {
    if (tp_map_has_chunk(revision->map, chunk_x, chunk_y) &&
        tp_has_bit(revision->replaced[chunk_y], chunk_x)) {
        return revision->chunks[chunk_y][chunk_x];
    }
    return revision->base ? tp_map_chunk(revision->base, chunk_x, chunk_y) : &tp_rock_chunk;
}

void tp_revision_set(tp_revision *revision, int32_t chunk_x, int32_t chunk_y, tp_chunk *chunk) {
    revision->chunks[chunk_y][chunk_x] = chunk;
    revision->replaced[chunk_y] |= tp_bit(chunk_x);
    revision->last_set = chunk;
}

void tp_revision_touch(tp_revision *revision, int32_t chunk_x, int32_t y, uint64_t tiles) {
    if (!tiles) {
        return;
    }
    /* A chunk's index looks one tile past its edge. */
    uint64_t own = tp_bit(chunk_x);
    uint64_t chunks = own | (tiles & 1 ? own >> 1 : 0) | (tiles >> 63 ? own << 1 : 0);
    revision->reindexed[tp_max(y - 1, 0) >> TP_CHUNK_SHIFT] |= chunks;
    revision->reindexed[tp_min(y + 1, TP_LIMIT_SIDE - 1) >> TP_CHUNK_SHIFT] |= chunks;
}

bool tp_revision_compare(tp_revision *revision, tp_square square, const tp_chunk *chunk) {
    const tp_chunk *old = tp_map_chunk(revision->base, square.chunk_x, square.chunk_y);
    uint64_t any = 0;
    for (int32_t row = 0; row < TP_CHUNK; row++) {
        uint64_t tiles = tp_chunks_movement_difference(old, chunk, row);
        tp_revision_touch(revision, square.chunk_x, square.chunk_y * TP_CHUNK + row, tiles);
        any |= tiles;
    }
    return any != 0;
}

static void read_ground(const tp_revision *revision, tp_square square, tp_jump_ground *ground) {
    tp_surroundings around;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const tp_chunk *chunk =
                chunk_at(revision, square.chunk_x + column - 1, square.chunk_y + row - 1);
            around.closed[row][column] = chunk->solid;
            around.costs[row][column] = chunk->costs;
        }
    }
    tp_window_build(&ground->window, &around, 1);
    memset(ground->marked, 0, sizeof ground->marked);
    if (!ground->window.even) {
        tp_cost_window costs;
        tp_cost_window_build(&costs, &around, 1);
        /* Edits farther into a neighbour do not index this chunk again, so must not count. */
        ground->window.even = tp_cost_window_is_even(&costs);
        tp_find_rough(ground->marked, &ground->window, &costs);
    }
}

static tp_jump_index *index_chunk(tp_revision *revision, tp_square square, const tp_node *twin) {
    tp_jump_ground ground;
    read_ground(revision, square, &ground);
    if (twin && memcmp(&twin->jumps->lanes.ground, &ground, sizeof ground) == 0) {
        return tp_shared_retain(twin->jumps);
    }
    for (int i = 0; i < TP_RECENT_INDEXES && revision->recent[i]; i++) {
        if (memcmp(&revision->recent[i]->lanes.ground, &ground, sizeof ground) == 0) {
            return tp_shared_retain(revision->recent[i]);
        }
    }
    tp_jump_index *index = tp_shared_create(&revision->map->allocator, sizeof *index);
    if (index) {
        index->lanes.ground = ground;
        tp_jump_index_build(index);
        revision->recent[revision->recent_count++ % TP_RECENT_INDEXES] = index;
    }
    return index;
}

static void summarise_costs(tp_node *leaf) {
    const tp_jump_ground *ground = &leaf->jumps->lanes.ground;
    int32_t lowest = TP_LIMIT_COST;
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        /* Along a run of open tiles, the cost changes only at a rough one. */
        uint64_t open = ground->window.open[y + 1];
        for (uint64_t tiles = (open & ~(open << 1)) | ground->marked[y]; tiles && lowest > 1;
             tiles &= tiles - 1) {
            lowest = tp_min(lowest, tp_chunk_cost(leaf->chunk, tp_lowest_bit(tiles), y));
        }
    }
    leaf->lowest_cost = (uint8_t)lowest;
    leaf->density = (uint16_t)leaf->jumps->density;
    leaf->even = ground->window.even;
}

static bool has_walls(const tp_node *leaf, const tp_chunk *chunk) {
    return leaf && memcmp(leaf->chunk->solid, chunk->solid, TP_PLANE_BYTES) == 0;
}

static bool fill_leaf(tp_revision *revision, tp_square square, tp_node *leaf, const tp_node *old) {
    bool replaced = !old || tp_has_bit(revision->replaced[square.chunk_y], square.chunk_x);
    tp_chunk *chunk = replaced ? revision->chunks[square.chunk_y][square.chunk_x] : old->chunk;
    const tp_node *twin =
        revision->twin ? tp_map_leaf(revision->twin, square.chunk_x, square.chunk_y) : NULL;
    const tp_node *alike = has_walls(old, chunk) ? old : has_walls(twin, chunk) ? twin : NULL;
    revision->walls_changed |= !old || alike != old;
    leaf->chunk = tp_shared_retain(chunk);
    leaf->jumps = !old || tp_has_bit(revision->reindexed[square.chunk_y], square.chunk_x)
                      ? index_chunk(revision, square, twin)
                      : tp_shared_retain(old->jumps);
    leaf->regions = alike ? tp_shared_retain(alike->regions)
                          : tp_regions_of_chunk(revision->map, square, leaf->chunk);
    if (leaf->jumps) {
        summarise_costs(leaf);
    }
    return leaf->jumps && leaf->regions;
}

static tp_node *revise(tp_revision *revision, tp_square square, tp_node *old);

static bool fill_branch(tp_revision *revision, tp_square square, tp_node *node,
                        const tp_node *old) {
    bool same_perimeters = old != NULL;
    for (int32_t i = 0; i < 4; i++) {
        tp_square part = tp_square_part(square, i);
        if (!tp_map_has_chunk(revision->map, part.chunk_x, part.chunk_y)) {
            continue;
        }
        tp_node *child = revise(revision, part, old ? old->children[i] : NULL);
        if (!child) {
            return false;
        }
        node->children[i] = child;
        node->density = (uint16_t)tp_max(node->density, child->density);
        node->lowest_cost = (uint8_t)tp_min(node->lowest_cost, child->lowest_cost);
        same_perimeters =
            same_perimeters && tp_regions_same_perimeter(child->regions, old->children[i]->regions);
    }
    node->regions = same_perimeters ? tp_shared_retain(old->regions)
                                    : tp_regions_of_children(revision->map, node->children);
    return node->regions != NULL;
}

static bool is_affected(const tp_revision *revision, tp_square square) {
    int32_t span = 1 << square.level;
    uint64_t affected = 0;
    for (int32_t y = square.chunk_y; y < square.chunk_y + span; y++) {
        affected |= revision->replaced[y] | revision->reindexed[y];
    }
    return (affected >> square.chunk_x) & tp_bits_through(span - 1);
}

static tp_node *revise(tp_revision *revision, tp_square square, tp_node *old) {
    if (old && !is_affected(revision, square)) {
        return tp_shared_retain(old);
    }
    tp_node *node = tp_shared_create(&revision->map->allocator, sizeof *node);
    if (!node) {
        return NULL;
    }
    node->lowest_cost = TP_LIMIT_COST;
    node->density = 0;
    node->regions = NULL;
    memset(node->children, 0, sizeof node->children);
    if (!(square.level ? fill_branch : fill_leaf)(revision, square, node, old)) {
        tp_node_release(&revision->map->allocator, node, square.level);
        return NULL;
    }
    return node;
}

static bool find_zones(const tp_revision *revision) {
    tp_map *map = revision->map;
    const tp_map *base = revision->base;
    bool same = base && base->portals == map->portals && !revision->walls_changed;
    map->zones = same ? tp_shared_retain(base->zones) : tp_zones_create(map);
    return map->zones != NULL;
}

tp_map *tp_revision_finish(tp_revision *revision) {
    tp_map *map = revision->map;
    map->root = revise(revision, (tp_square){map->levels, 0, 0},
                       revision->base ? revision->base->root : NULL);
    bool whole = map->root && (!map->portals || find_zones(revision)) &&
                 (!map->profiles || tp_layers_build(map, revision->base));
    map = whole ? tp_map_retain(map) : NULL;
    tp_revision_abandon(revision);
    return map;
}

void tp_revision_abandon(tp_revision *revision) {
    tp_allocator allocator = revision->map->allocator;
    for (int32_t y = 0; y < revision->map->chunks_high; y++) {
        for (uint64_t row = revision->replaced[y]; row; row &= row - 1) {
            tp_chunk_release(&allocator, revision->chunks[y][tp_lowest_bit(row)]);
        }
    }
    tp_map_release(revision->map);
    allocator.release(allocator.context, revision, sizeof *revision);
}

void tp_node_release(const tp_allocator *allocator, tp_node *node, int32_t level) {
    if (!tp_shared_drop(node)) {
        return;
    }
    if (level == 0) {
        tp_chunk_release(allocator, node->chunk);
        tp_shared_release(allocator, node->jumps);
    }
    for (int i = 0; level > 0 && i < 4; i++) {
        tp_node_release(allocator, node->children[i], level - 1);
    }
    tp_shared_release(allocator, node->regions);
    tp_shared_free(allocator, node);
}
