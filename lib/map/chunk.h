/* Making and comparing chunks. */
#ifndef TP_MAP_CHUNK_H
#define TP_MAP_CHUNK_H

#include "lib/map/map.h"

/* A chunk's content while it can still change. It holds a reference to `costs`. */
typedef struct tp_draft {
    uint64_t solid[TP_CHUNK], opaque[TP_CHUNK];
    tp_costs *costs;
    bool owns_costs; /* nothing else sees them, so they may be written */
} tp_draft;

void tp_draft_begin(tp_draft *draft, const tp_chunk *from);

/* Makes `costs` writable. False without memory. */
bool tp_draft_own_costs(tp_draft *draft, const tp_allocator *allocator);

/* The chunk, or NULL without memory. It is `likely` itself, which may be NULL, if that has the same
 * content. The caller still releases the draft's costs. */
tp_chunk *tp_draft_freeze(tp_draft *draft, const tp_allocator *allocator, tp_chunk *likely);

void tp_chunk_release(const tp_allocator *allocator, tp_chunk *chunk);

bool tp_chunks_equal(const tp_chunk *a, const tp_chunk *b);

/* The tiles of a row whose costs differ. */
uint64_t tp_chunks_cost_difference(const tp_chunk *a, const tp_chunk *b, int32_t row);

#endif
