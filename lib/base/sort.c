#include "lib/base/sort.h"

static void sink(uint64_t *heap, uint32_t count, uint32_t hole, uint64_t word) {
    for (uint32_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= word) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = word;
}

/* A heapsort, as qsort() may call malloc(). */
void tp_sort_words(uint64_t *words, uint32_t count) {
    for (uint32_t i = count / 2; i-- > 0;) {
        sink(words, count, i, words[i]);
    }
    while (count-- > 1) {
        uint64_t last = words[count];
        words[count] = words[0];
        sink(words, count, 0, last);
    }
}
