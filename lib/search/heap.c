#include "lib/search/heap.h"

static inline bool before(tp_pair a, tp_pair b) {
    return a.major < b.major + (a.minor < b.minor);
}

static inline void lift(tp_pair *pairs, size_t hole, tp_pair pair) {
    while (hole > 0 && before(pair, pairs[(hole - 1) / 2])) {
        pairs[hole] = pairs[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    pairs[hole] = pair;
}

void tp_heap_push(tp_heap *heap, tp_pair pair) {
    tp_pair *pairs =
        tp_scratch_buffer(heap->scratch, TP_BUFFER_HEAP, ((size_t)heap->count + 1) * sizeof pair);
    if (pairs) {
        heap->pairs = pairs;
        lift(pairs, heap->count++, pair);
    }
}

/* The hole sinks all the way, which needs no branch, and the last pair rises from there. */
tp_pair tp_heap_pop(tp_heap *heap) {
    tp_pair *pairs = heap->pairs;
    tp_pair lowest = pairs[0];
    size_t last = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += before(pairs[child + 1], pairs[child]);
        pairs[hole] = pairs[child];
        hole = child;
    }
    lift(pairs, hole, pairs[last]);
    return lowest;
}
