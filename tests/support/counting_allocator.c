#include "tests/support/counting_allocator.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/property.h"

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *context, size_t size) {
    allocation_counts *counts = context;
    if (++counts->calls == counts->failing_call) {
        return NULL;
    }
    block_header *header = zeroed_array(1, sizeof(block_header) + size);
    header->size = size;
    counts->bytes_held += size;
    /* Nothing may count on fresh memory being clear. */
    return memset(header + 1, 0xA5, size);
}

static void release(void *context, void *memory, size_t size) {
    allocation_counts *counts = context;
    block_header *header = (block_header *)memory - 1;
    EXPECT_EQUAL(size, header->size);
    counts->bytes_held -= size;
    free(header);
}

tp_allocator counting_allocator(allocation_counts *counts) {
    return (tp_allocator){allocate, release, counts};
}

void fail_allocation(allocation_counts *counts, size_t nth) {
    counts->failing_call = counts->calls + nth;
}

bool allocation_failed(allocation_counts *counts) {
    bool failed = counts->calls >= counts->failing_call;
    counts->failing_call = 0;
    return failed;
}
