/* Making and comparing chunks. */
#ifndef TP_MAP_CHUNK_H
#define TP_MAP_CHUNK_H

#include "lib/map/map.h"

/* A draft's reference to its costs or its kinds. */
typedef struct tp_draft_bytes {
    tp_bytes *bytes; /* NULL while all are `usual` */
    uint8_t usual;
    bool owned; /* nothing else sees them, so they may be written */
} tp_draft_bytes;

/* A chunk's content while it can still change. */
typedef struct tp_draft {
    uint64_t solid[TP_CHUNK], opaque[TP_CHUNK];
    tp_draft_bytes costs, kinds;
} tp_draft;

void tp_draft_begin(tp_draft *draft, const tp_chunk *from);
void tp_draft_end(tp_draft *draft, const tp_allocator *allocator);

/* These two write `count` bytes of a row. False without memory. */
bool tp_draft_fill(tp_draft_bytes *plane, const tp_allocator *allocator, tp_point at, int32_t count,
                   uint8_t value);
bool tp_draft_copy(tp_draft_bytes *plane, const tp_allocator *allocator, int32_t y, int32_t count,
                   const uint8_t *values);

/* The chunk, or NULL without memory. It is `likely` itself, which may be NULL, if that has the same
 * content. The caller still ends the draft. */
tp_chunk *tp_draft_freeze(tp_draft *draft, const tp_allocator *allocator, tp_chunk *likely);

void tp_chunk_release(const tp_allocator *allocator, tp_chunk *chunk);

bool tp_chunks_equal(const tp_chunk *a, const tp_chunk *b);

/* The tiles of a row that differ in solidity or cost, and those that differ in kind. */
uint64_t tp_chunks_movement_difference(const tp_chunk *a, const tp_chunk *b, int32_t row);
uint64_t tp_chunks_kind_difference(const tp_chunk *a, const tp_chunk *b, int32_t row);

#endif
