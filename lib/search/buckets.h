/* A queue for ranks that never fall: a ring of stacks, one a rank, with a bit for each that is in
 * use. It holds ranks less than TP_BUCKETS above the current one. */
#ifndef TP_SEARCH_BUCKETS_H
#define TP_SEARCH_BUCKETS_H

#include "lib/base/scratch.h"

#define TP_BUCKETS 4096

typedef struct tp_bucket_entry {
    uint64_t item;
    uint32_t next; /* 0 ends a stack */
} tp_bucket_entry;

typedef struct tp_buckets {
    tp_scratch *scratch;
    uint32_t *tops; /* meaningless where not in use, so never cleared */
    tp_bucket_entry *entries;
    uint32_t pushed, popped, capacity;
    uint64_t rank;
    uint64_t in_use[TP_BUCKETS / 64];
} tp_buckets;

/* These two return false without memory. */
bool tp_buckets_begin(tp_buckets *queue, tp_scratch *scratch, uint64_t rank);
bool tp_buckets_grow(tp_buckets *queue, uint32_t more);

static inline bool tp_buckets_reserve(tp_buckets *queue, uint32_t more) {
    return !TP_RARELY(queue->pushed + more >= queue->capacity) || tp_buckets_grow(queue, more);
}

static inline bool tp_buckets_empty(const tp_buckets *queue) {
    return queue->pushed == queue->popped;
}

TP_INLINE void tp_buckets_push(tp_buckets *queue, uint64_t rank, uint64_t item) {
    uint32_t bucket = rank % TP_BUCKETS;
    uint32_t entry = ++queue->pushed;
    queue->entries[entry].item = item;
    uint64_t *in_use = &queue->in_use[bucket / 64];
    queue->entries[entry].next =
        queue->tops[bucket] & (0 - (uint32_t)tp_has_bit(*in_use, (int32_t)bucket));
    *in_use |= tp_bit((int32_t)bucket);
    queue->tops[bucket] = entry;
}

/* The queue must not be empty. */
TP_INLINE uint64_t tp_buckets_lowest(const tp_buckets *queue) {
    uint64_t rank = queue->rank;
    uint64_t ahead = queue->in_use[rank % TP_BUCKETS / 64] >> (rank % 64);
    while (!ahead) {
        rank = (rank | 63) + 1;
        ahead = queue->in_use[rank % TP_BUCKETS / 64];
    }
    return rank + (uint64_t)tp_lowest_bit(ahead);
}

/* Empties the current rank, which must have an item, and returns a cursor for tp_buckets_next(). */
static inline uint32_t tp_buckets_take_all(tp_buckets *queue) {
    uint32_t bucket = queue->rank % TP_BUCKETS;
    queue->in_use[bucket / 64] ^= tp_bit((int32_t)bucket);
    return queue->tops[bucket];
}

/* The cursor is 0 after the last item. */
static inline uint64_t tp_buckets_next(tp_buckets *queue, uint32_t *cursor) {
    tp_bucket_entry entry = queue->entries[*cursor];
    *cursor = entry.next;
    queue->popped++;
    return entry.item;
}

/* Takes the newest item of the current rank, which must have one. */
TP_INLINE uint64_t tp_buckets_pop(tp_buckets *queue) {
    uint32_t bucket = queue->rank % TP_BUCKETS;
    tp_bucket_entry entry = queue->entries[queue->tops[bucket]];
    queue->tops[bucket] = entry.next;
    queue->in_use[bucket / 64] ^= (uint64_t)(entry.next == 0) << (bucket % 64);
    queue->popped++;
    return entry.item;
}

#endif
