/* An allocator that counts what is held, checks each release, and can fail on demand. */
#ifndef TESTS_SUPPORT_COUNTING_ALLOCATOR_H
#define TESTS_SUPPORT_COUNTING_ALLOCATOR_H

#include <tilepath.h>

typedef struct allocation_counts {
    size_t bytes_held;
    size_t calls;
    size_t failing_call; /* the value of `calls` at which one allocation fails; 0 for none */
} allocation_counts;

tp_allocator counting_allocator(allocation_counts *counts);

/* Makes the `nth` allocation from now fail, counting from 1. */
void fail_allocation(allocation_counts *counts, size_t nth);

/* Whether that allocation was reached. None fails after this. */
bool allocation_failed(allocation_counts *counts);

#endif
