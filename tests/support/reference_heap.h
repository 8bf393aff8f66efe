/* A plain binary heap. Start it from all zeroes, and free `keys` at the end. */
#ifndef TESTS_SUPPORT_REFERENCE_HEAP_H
#define TESTS_SUPPORT_REFERENCE_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ref_key {
    int64_t first, second;
    int32_t index;
} ref_key;

typedef struct ref_heap {
    ref_key *keys;
    size_t count, capacity;
} ref_heap;

static inline bool ref_key_less(ref_key a, ref_key b) {
    if (a.first != b.first) {
        return a.first < b.first;
    }
    return a.second != b.second ? a.second < b.second : a.index < b.index;
}

void ref_heap_push(ref_heap *heap, ref_key key);
ref_key ref_heap_pop(ref_heap *heap);

#endif
