/* Reading and comparing maps. */
#include "lib/base/check.h"
#include "lib/map/chunk.h"

const tp_map_facts *tp_map_describe(const tp_map *map) {
    return &map->facts;
}

/* Fills whichever of the two arrays is given. */
TP_INLINE tp_error read_area(const tp_map *map, tp_rect area, tp_tile *tiles, uint8_t *kinds) {
    if (!map || (!tiles && !kinds) || area.x < 0 || area.y < 0 ||
        !tp_within(area.width, 0, map->facts.width - area.x) ||
        !tp_within(area.height, 0, map->facts.height - area.y)) {
        return TP_ERROR_ARGUMENT;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width;) {
            const tp_chunk *chunk = tp_map_chunk(map, x >> TP_CHUNK_SHIFT, y >> TP_CHUNK_SHIFT);
            for (int32_t end = tp_min((x | 63) + 1, area.x + area.width); x < end; x++) {
                if (tiles) {
                    *tiles++ = tp_chunk_tile(chunk, x, y);
                } else {
                    *kinds++ = (uint8_t)tp_chunk_kind(chunk, x, y);
                }
            }
        }
    }
    return TP_OK;
}

tp_error tp_map_read(const tp_map *map, tp_rect area, tp_tile *tiles) {
    return read_area(map, area, tiles, NULL);
}

tp_error tp_map_read_kinds(const tp_map *map, tp_rect area, uint8_t *kinds) {
    return read_area(map, area, NULL, kinds);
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
               job->visit(job->context, tp_chunk_area(job->map, square.chunk_x, square.chunk_y));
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
