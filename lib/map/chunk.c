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
    draft->costs = (tp_draft_bytes){.bytes = tp_shared_retain(from->costs), .usual = 1};
    draft->kinds = (tp_draft_bytes){.bytes = tp_shared_retain(from->kinds), .usual = 0};
}

void tp_draft_end(tp_draft *draft, const tp_allocator *allocator) {
    tp_shared_release(allocator, draft->costs.bytes);
    tp_shared_release(allocator, draft->kinds.bytes);
}

static bool make_writable(tp_draft_bytes *plane, const tp_allocator *allocator) {
    if (plane->bytes && plane->owned) {
        return true;
    }
    tp_bytes *bytes = tp_shared_create(allocator, sizeof *bytes);
    if (!bytes) {
        return false;
    }
    memset(bytes->overhang, 0, sizeof bytes->overhang);
    if (plane->bytes) {
        memcpy(bytes->tiles, plane->bytes->tiles, sizeof bytes->tiles);
    } else {
        memset(bytes->tiles, plane->usual, sizeof bytes->tiles);
    }
    tp_shared_release(allocator, plane->bytes);
    plane->bytes = bytes;
    plane->owned = true;
    return true;
}

bool tp_draft_fill(tp_draft_bytes *plane, const tp_allocator *allocator, tp_point at, int32_t count,
                   uint8_t value) {
    if (!plane->bytes && value == plane->usual) {
        return true;
    }
    if (!make_writable(plane, allocator)) {
        return false;
    }
    memset(&plane->bytes->tiles[at.y & 63][at.x & 63], value, (size_t)count);
    return true;
}

bool tp_draft_copy(tp_draft_bytes *plane, const tp_allocator *allocator, int32_t y, int32_t count,
                   const uint8_t *values) {
    bool same = plane->bytes ? memcmp(plane->bytes->tiles[y], values, (size_t)count) == 0
                             : values[0] == plane->usual &&
                                   memcmp(values, values + 1, (size_t)count - 1) == 0;
    if (same) {
        return true;
    }
    if (!make_writable(plane, allocator)) {
        return false;
    }
    memcpy(plane->bytes->tiles[y], values, (size_t)count);
    return true;
}

/* Drops bytes that are all the usual one, so that equal content always takes the same form. */
static void settle(tp_draft_bytes *plane, const tp_allocator *allocator) {
    if (!plane->owned) {
        return;
    }
    uint8_t lowest = UINT8_MAX;
    uint8_t highest = 0;
    for (int y = 0; y < TP_CHUNK; y++) {
        for (int x = 0; x < TP_CHUNK; x++) {
            uint8_t value = plane->bytes->tiles[y][x];
            lowest = value < lowest ? value : lowest;
            highest = value > highest ? value : highest;
        }
    }
    plane->bytes->lowest = lowest;
    plane->bytes->highest = highest;
    plane->owned = false;
    if (highest == plane->usual) {
        tp_shared_release(allocator, plane->bytes);
        plane->bytes = NULL;
    }
}

static bool same_bytes(const tp_bytes *a, const tp_bytes *b) {
    return a == b || (a && b && memcmp(a->tiles, b->tiles, sizeof a->tiles) == 0);
}

static bool has_content(const tp_chunk *chunk, const uint64_t *solid, const uint64_t *opaque,
                        const tp_costs *costs, const tp_bytes *kinds) {
    return memcmp(chunk->solid, solid, TP_PLANE_BYTES) == 0 &&
           memcmp(chunk->opaque, opaque, TP_PLANE_BYTES) == 0 && same_bytes(chunk->costs, costs) &&
           same_bytes(chunk->kinds, kinds);
}

tp_chunk *tp_draft_freeze(tp_draft *draft, const tp_allocator *allocator, tp_chunk *likely) {
    settle(&draft->costs, allocator);
    settle(&draft->kinds, allocator);
    if (likely &&
        has_content(likely, draft->solid, draft->opaque, draft->costs.bytes, draft->kinds.bytes)) {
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
    chunk->costs = tp_shared_retain(draft->costs.bytes);
    chunk->kinds = tp_shared_retain(draft->kinds.bytes);
    return chunk;
}

void tp_chunk_release(const tp_allocator *allocator, tp_chunk *chunk) {
    if (tp_shared_drop(chunk)) {
        tp_shared_release(allocator, chunk->costs);
        tp_shared_release(allocator, chunk->kinds);
        tp_shared_free(allocator, chunk);
    }
}

bool tp_chunks_equal(const tp_chunk *a, const tp_chunk *b) {
    return a == b || has_content(a, b->solid, b->opaque, b->costs, b->kinds);
}

static uint64_t difference(const tp_bytes *a, const tp_bytes *b, uint8_t usual, int32_t row) {
    if (a == b || (a && b && memcmp(a->tiles[row], b->tiles[row], TP_CHUNK) == 0)) {
        return 0;
    }
    uint64_t differing = 0;
    for (int32_t x = 0; x < TP_CHUNK; x++) {
        differing |= (uint64_t)((a ? a->tiles[row][x] : usual) != (b ? b->tiles[row][x] : usual))
                     << x;
    }
    return differing;
}

uint64_t tp_chunks_movement_difference(const tp_chunk *a, const tp_chunk *b, int32_t row) {
    return (a->solid[row] ^ b->solid[row]) | difference(a->costs, b->costs, 1, row);
}

uint64_t tp_chunks_kind_difference(const tp_chunk *a, const tp_chunk *b, int32_t row) {
    return difference(a->kinds, b->kinds, 0, row);
}
