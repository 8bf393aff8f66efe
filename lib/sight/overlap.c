/* The tiles under a box or a point of the world. */
#include "lib/map/world.h"
#include "lib/sight/sight.h"

enum { WORK_PER_ROW = 20, WORK_PER_LISTED = 6 };

tp_overlap_options tp_overlap_defaults(void) {
    return (tp_overlap_options){.list = true, .max_steps = TP_MAX_STEPS};
}

static bool valid_world(int64_t coordinate) {
    return tp_within(coordinate, -TP_LIMIT_WORLD_COORDINATE, TP_LIMIT_WORLD_COORDINATE);
}

/* Counts the solid tiles from `first` to `last`, and lists them if given `tiles`. */
static uint32_t find_solid(const tp_map *map, tp_point first, tp_point last,
                           tp_overlap_tile *tiles) {
    uint32_t count = 0;
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x = (x | 63) + 1) {
            const tp_chunk *chunk = tp_map_chunk(map, x >> TP_CHUNK_SHIFT, y >> TP_CHUNK_SHIFT);
            uint64_t solid =
                chunk->solid[y & 63] & tp_bits_from(x) & tp_bits_through(tp_min(x | 63, last.x));
            if (!tiles) {
                count += (uint32_t)tp_count_bits(solid);
                continue;
            }
            for (; solid; solid &= solid - 1) {
                tp_point at = {(x & ~63) + tp_lowest_bit(solid), y};
                tiles[count++] = (tp_overlap_tile){at, tp_tile_bounds(&map->facts, at)};
            }
        }
    }
    return count;
}

tp_error tp_overlap(const tp_map *map, tp_scratch *scratch, const tp_overlap_options *options,
                    tp_overlap_result *result) {
    if (!map || !scratch || !options || !result || !valid_world(options->box.min_x) ||
        !valid_world(options->box.min_y) || !valid_world(options->box.max_x) ||
        !valid_world(options->box.max_y) || !tp_valid_budget(options->max_steps) ||
        !TP_UNUSED(options->reserved)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_box box = options->box;
    *result = (tp_overlap_result){.status = TP_STATUS_COMPLETE};
    if (box.max_x <= box.min_x || box.max_y <= box.min_y) {
        return TP_OK;
    }
    tp_point first = tp_world_to_tile(&map->facts, box.min_x, box.min_y);
    tp_point last = tp_world_to_tile(&map->facts, box.max_x - 1, box.max_y - 1);
    int64_t rows = (int64_t)last.y - first.y + 1;
    int64_t price = rows * ((int64_t)last.x - first.x + 1);
    if (price > options->max_steps) {
        result->status = TP_STATUS_EXHAUSTED;
        result->needed = tp_capped_price(price);
        return TP_OK;
    }
    if (!tp_scratch_spend(scratch, (uint64_t)(rows + price / TP_CHUNK) * WORK_PER_ROW)) {
        return TP_ERROR_WORK_LIMIT;
    }
    result->steps = (int32_t)price;
    result->count = find_solid(map, first, last, NULL);
    if (!options->list) {
        return TP_OK;
    }
    if (!tp_scratch_spend(scratch, (uint64_t)result->count * WORK_PER_LISTED)) {
        return TP_ERROR_WORK_LIMIT;
    }
    tp_overlap_tile *tiles =
        tp_scratch_buffer(scratch, TP_BUFFER_RESULT, result->count * sizeof(tp_overlap_tile));
    if (!tiles) {
        return TP_ERROR_MEMORY;
    }
    find_solid(map, first, last, tiles);
    result->tiles = tiles;
    return TP_OK;
}

tp_error tp_tile_at(const tp_map *map, tp_point at, tp_space space, tp_tile_result *result) {
    if (!map || !result || !tp_within(space, TP_SPACE_TILES, TP_SPACE_WORLD) ||
        !tp_point_within(at, tp_coordinate_limit(space))) {
        return TP_ERROR_ARGUMENT;
    }
    if (space == TP_SPACE_WORLD) {
        at = tp_world_to_tile(&map->facts, at.x, at.y);
    }
    const tp_chunk *chunk = tp_map_chunk(map, at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT);
    tp_tile tile = tp_chunk_tile(chunk, at.x, at.y);
    tp_box bounds = tp_tile_bounds(&map->facts, at);
    *result = (tp_tile_result){.tile = at,
                               .solid = tile & TP_TILE_SOLID,
                               .opaque = tile & TP_TILE_OPAQUE,
                               .cost = TP_TILE_COST(tile),
                               .center_x = bounds.min_x + map->facts.tile_size / 2,
                               .center_y = bounds.min_y + map->facts.tile_size / 2,
                               .bounds = bounds,
                               .kind = tp_chunk_kind(chunk, at.x, at.y)};
    return TP_OK;
}
