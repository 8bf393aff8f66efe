#include "lib/search/buckets.h"

bool tp_buckets_begin(tp_buckets *queue, tp_scratch *scratch, uint64_t rank) {
    *queue = (tp_buckets){.scratch = scratch, .rank = rank};
    queue->tops = tp_scratch_buffer(scratch, TP_BUFFER_BUCKETS, TP_BUCKETS * sizeof *queue->tops);
    return queue->tops && tp_buckets_grow(queue, 1);
}

bool tp_buckets_grow(tp_buckets *queue, uint32_t more) {
    size_t bytes = ((size_t)queue->pushed + more + 1) * sizeof(tp_bucket_entry);
    tp_bucket_entry *entries = tp_scratch_buffer(queue->scratch, TP_BUFFER_QUEUE, bytes);
    if (entries) {
        queue->entries = entries;
        queue->capacity =
            (uint32_t)(queue->scratch->buffers[TP_BUFFER_QUEUE].capacity / sizeof *entries);
    }
    return entries != NULL;
}
