/* The open set of a search whose order is fixed: lowest rank first, then lowest item.
 *
 * When ranks never fall, later ones wait unsorted in buckets. Items of the current rank mostly
 * arrive close to their turn, so they are kept in a sorted stack, and only the others in a heap.
 * When ranks can fall, everything goes through the heap. */
#ifndef TP_SEARCH_FRONTIER_H
#define TP_SEARCH_FRONTIER_H

#include "lib/movement/moves.h"
#include "lib/search/buckets.h"
#include "lib/search/heap.h"

enum { TP_STACK_CAPACITY = 1024, TP_STACK_REACH = 24 };

_Static_assert(TP_DEAREST_MOVE + 2 * TP_ORTHOGONAL_COST < TP_BUCKETS,
               "one move, with what it adds to a heuristic, must stay within the buckets");

typedef struct tp_frontier {
    tp_buckets later;
    tp_heap heap;
    size_t top;                        /* the lowest item's place */
    uint64_t stack[TP_STACK_CAPACITY]; /* the bottom TP_STACK_REACH are sentinels of UINT64_MAX */
} tp_frontier;

static inline bool tp_frontier_begin(tp_frontier *open, tp_scratch *scratch, uint64_t rank) {
    open->heap = (tp_heap){.scratch = scratch};
    open->top = TP_STACK_REACH - 1;
    for (size_t i = 0; i < TP_STACK_REACH; i++) {
        open->stack[i] = UINT64_MAX;
    }
    return tp_buckets_begin(&open->later, scratch, rank);
}

static inline bool tp_frontier_reserve(tp_frontier *open, uint32_t more) {
    return tp_buckets_reserve(&open->later, more);
}

TP_INLINE void tp_frontier_add_current(tp_frontier *open, uint64_t item) {
    uint64_t *hole = &open->stack[open->top + 1];
    if (TP_RARELY(open->top + 1 == TP_STACK_CAPACITY || item > hole[-TP_STACK_REACH])) {
        tp_heap_push(&open->heap, (tp_pair){0, item});
        return;
    }
    for (; item > hole[-1]; hole--) {
        hole[0] = hole[-1];
    }
    *hole = item;
    open->top++;
}

/* `rising` is the same throughout a search. It promises ranks from the last one taken to less than
 * TP_BUCKETS above it. */
TP_INLINE void tp_frontier_push(tp_frontier *open, bool rising, uint64_t rank, uint64_t item) {
    if (!rising) {
        tp_heap_push(&open->heap, (tp_pair){rank, item});
    } else if (rank == open->later.rank) {
        tp_frontier_add_current(open, item);
    } else {
        tp_buckets_push(&open->later, rank, item);
    }
}

/* False when the set is empty. An item that `is_live` turns down as it leaves its bucket is
 * dropped. */
TP_INLINE bool tp_frontier_pop(tp_frontier *open, uint64_t *item,
                               bool (*is_live)(const void *context, uint64_t item),
                               const void *context) {
    while (open->top < TP_STACK_REACH && open->heap.count == 0) {
        if (tp_buckets_empty(&open->later)) {
            return false;
        }
        open->later.rank = tp_buckets_lowest(&open->later);
        for (uint32_t next = tp_buckets_take_all(&open->later); next;) {
            uint64_t waiting = tp_buckets_next(&open->later, &next);
            if (is_live(context, waiting)) {
                tp_frontier_add_current(open, waiting);
            }
        }
    }
    if (open->heap.count && open->heap.pairs[0].minor < open->stack[open->top]) {
        *item = tp_heap_pop(&open->heap).minor;
    } else {
        *item = open->stack[open->top--];
    }
    return true;
}

#endif
