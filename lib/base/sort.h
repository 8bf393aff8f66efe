/* Sorting and searching words, in place and with no memory. */
#ifndef TP_BASE_SORT_H
#define TP_BASE_SORT_H

#include <stdint.h>

void tp_sort_words(uint64_t *words, uint32_t count);

/* The place of the first of the sorted words that is not below `word`. */
static inline uint32_t tp_lower_bound(const uint64_t *words, uint32_t count, uint64_t word) {
    uint32_t first = 0;
    while (count > 0) {
        uint32_t half = count / 2;
        first += words[first + half] < word ? count - half : 0;
        count = half;
    }
    return first;
}

#endif
