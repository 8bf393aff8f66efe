/* A binary heap of pairs, lowest first. */
#ifndef TP_SEARCH_HEAP_H
#define TP_SEARCH_HEAP_H

#include "lib/base/scratch.h"

typedef struct tp_pair {
    uint64_t major, minor;
} tp_pair;

/* It uses TP_BUFFER_HEAP, so a query has one at a time. Start it as {scratch}. */
typedef struct tp_heap {
    tp_scratch *scratch;
    tp_pair *pairs;
    uint32_t count;
} tp_heap;

/* Without memory, the pair is dropped and the scratch says so. */
void tp_heap_push(tp_heap *heap, tp_pair pair);
tp_pair tp_heap_pop(tp_heap *heap);

#endif
