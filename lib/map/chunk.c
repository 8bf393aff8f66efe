#include "lib/map/chunk.h"

#include <string.h>

#define ALL_8                                                                                      \
    TP_ALL_BITS, TP_ALL_BITS, TP_ALL_BITS, TP_ALL_BITS, TP_ALL_BITS, TP_ALL_BITS, TP_ALL_BITS,     \
        TP_ALL_BITS

const tp_chunk tp_rock_chunk = {
    .opaque = tp_rock_chunk.solid,
    .solid = {ALL_8, ALL_8, ALL_8, ALL_8, ALL_8, ALL_8, ALL_8, ALL_8},
};

void tp_draft_begin(tp_draft *draft, const tp_chunk *from) {
    memcpy(draft->solid, from->solid, TP_PLANE_BYTES);
    memcpy(draft->opaque, from->opaque, TP_PLANE_BYTES);
    draft->costs = tp_shared_retain(from->costs);
    draft->owns_costs = false;
}

bool tp_draft_own_costs(tp_draft *draft, const tp_allocator *allocator) {
    if (draft->owns_costs) {
        return true;
    }
    tp_costs *costs = tp_shared_create(allocator, sizeof *costs);
    if (!costs) {
        return false;
    }
    if (draft->costs) {
        memcpy(costs->tiles, draft->costs->tiles, sizeof costs->tiles);
    } else {
        memset(costs->tiles, 1, sizeof costs->tiles);
    }
    tp_shared_release(allocator, draft->costs);
    draft->costs = costs;
    draft->owns_costs = true;
    return true;
}

/* Costs that are all 1 are dropped, so that equal content always takes the same form. */
static void settle_costs(tp_draft *draft, const tp_allocator *allocator) {
    uint8_t lowest = TP_LIMIT_COST;
    uint8_t highest = 1;
    for (int y = 0; y < TP_CHUNK; y++) {
        for (int x = 0; x < TP_CHUNK; x++) {
            uint8_t cost = draft->costs->tiles[y][x];
            lowest = cost < lowest ? cost : lowest;
            highest = cost > highest ? cost : highest;
        }
    }
    draft->costs->lowest = lowest;
    draft->costs->highest = highest;
    draft->owns_costs = false;
    if (highest == 1) {
        tp_shared_release(allocator, draft->costs);
        draft->costs = NULL;
    }
}

static bool has_content(const tp_chunk *chunk, const uint64_t *solid, const uint64_t *opaque,
                        const tp_costs *costs) {
    return memcmp(chunk->solid, solid, TP_PLANE_BYTES) == 0 &&
           memcmp(chunk->opaque, opaque, TP_PLANE_BYTES) == 0 &&
           (chunk->costs == costs ||
            (chunk->costs && costs &&
             memcmp(chunk->costs->tiles, costs->tiles, sizeof costs->tiles) == 0));
}

tp_chunk *tp_draft_freeze(tp_draft *draft, const tp_allocator *allocator, tp_chunk *likely) {
    if (draft->owns_costs) {
        settle_costs(draft, allocator);
    }
    if (likely && has_content(likely, draft->solid, draft->opaque, draft->costs)) {
        return tp_shared_retain(likely);
    }
    bool own_opaque = memcmp(draft->solid, draft->opaque, TP_PLANE_BYTES) != 0;
    tp_chunk *chunk =
        tp_shared_create(allocator, sizeof *chunk + (own_opaque ? TP_PLANE_BYTES : 0));
    if (!chunk) {
        return NULL;
    }
    memcpy(chunk->solid, draft->solid, TP_PLANE_BYTES);
    chunk->opaque =
        own_opaque ? memcpy(chunk->own_opaque, draft->opaque, TP_PLANE_BYTES) : chunk->solid;
    chunk->costs = tp_shared_retain(draft->costs);
    return chunk;
}

void tp_chunk_release(const tp_allocator *allocator, tp_chunk *chunk) {
    if (tp_shared_drop(chunk)) {
        tp_shared_release(allocator, chunk->costs);
        tp_shared_free(allocator, chunk);
    }
}

bool tp_chunks_equal(const tp_chunk *a, const tp_chunk *b) {
    return a == b || has_content(a, b->solid, b->opaque, b->costs);
}

uint64_t tp_chunks_cost_difference(const tp_chunk *a, const tp_chunk *b, int32_t row) {
    if (a->costs == b->costs ||
        (a->costs && b->costs &&
         memcmp(a->costs->tiles[row], b->costs->tiles[row], TP_CHUNK) == 0)) {
        return 0;
    }
    uint64_t differing = 0;
    for (int32_t x = 0; x < TP_CHUNK; x++) {
        differing |= (uint64_t)(tp_chunk_cost(a, x, row) != tp_chunk_cost(b, x, row)) << x;
    }
    return differing;
}
