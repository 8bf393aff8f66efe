/* The open set of a search whose order is fixed: lowest rank first, then lowest item.
 *
 * When ranks never fall, later ones wait unsorted in buckets, and only the items of the current
 * rank are kept in order. Otherwise everything goes through one heap. */
#ifndef TP_SEARCH_FRONTIER_H
#define TP_SEARCH_FRONTIER_H

#include "lib/search/buckets.h"
#include "lib/search/heap.h"

typedef struct tp_frontier {
    tp_buckets later;
    uint64_t *current; /* a binary heap from index 1 */
    uint32_t current_count, current_capacity;
    tp_heap any_order;
} tp_frontier;

static inline bool tp_frontier_begin(tp_frontier *open, tp_scratch *scratch, uint64_t rank) {
    open->current = NULL;
    open->current_count = open->current_capacity = 0;
    open->any_order = (tp_heap){.scratch = scratch};
    return tp_buckets_begin(&open->later, scratch, rank);
}

/* Makes room for `more` pushes, and for any rank's items to become current. */
static inline bool tp_frontier_reserve(tp_frontier *open, uint32_t more) {
    uint32_t needed = open->current_count + open->later.pushed - open->later.popped + more + 2;
    if (TP_RARELY(needed > open->current_capacity)) {
        open->current_capacity = 2 * needed;
        open->current = tp_scratch_buffer(open->later.scratch, TP_BUFFER_NEAR_HEAP,
                                          open->current_capacity * sizeof *open->current);
    }
    return open->current && tp_buckets_reserve(&open->later, more);
}

TP_INLINE void tp_frontier_lift(uint64_t *items, size_t hole, uint64_t item) {
    /* items[0] stays 0, which ends the climb. */
    for (; item < items[hole / 2]; hole /= 2) {
        items[hole] = items[hole / 2];
    }
    items[hole] = item;
}

/* `rising` is the same throughout a search. It promises ranks from the last one taken to less than
 * TP_BUCKETS above it. */
TP_INLINE void tp_frontier_push(tp_frontier *open, bool rising, uint64_t rank, uint64_t item) {
    if (!rising) {
        tp_heap_push(&open->any_order, (tp_pair){rank, item});
    } else if (rank == open->later.rank) {
        tp_frontier_lift(open->current, ++open->current_count, item);
    } else {
        tp_buckets_push(&open->later, rank, item);
    }
}

/* False when the set is empty. Items that `is_live` turns down may be dropped. */
TP_INLINE bool tp_frontier_pop(tp_frontier *open, bool rising, uint64_t *item,
                               bool (*is_live)(const void *context, uint64_t item),
                               const void *context) {
    if (!rising) {
        if (open->any_order.count == 0) {
            return false;
        }
        *item = tp_heap_pop(&open->any_order).minor;
        return true;
    }
    uint64_t *items = open->current;
    while (open->current_count == 0) {
        if (tp_buckets_empty(&open->later)) {
            return false;
        }
        open->later.rank = tp_buckets_lowest(&open->later);
        while (tp_buckets_has_current(&open->later)) {
            uint64_t waiting = tp_buckets_pop(&open->later);
            if (is_live(context, waiting)) {
                tp_frontier_lift(items, ++open->current_count, waiting);
            }
        }
    }
    *item = items[1];
    size_t last = open->current_count--;
    size_t hole = 1;
    for (size_t child = 2; child < last; child = 2 * hole) {
        child += items[child + 1] < items[child];
        items[hole] = items[child];
        hole = child;
    }
    tp_frontier_lift(items, hole, items[last]);
    return true;
}

#endif
