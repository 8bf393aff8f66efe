#include "lib/base/bits.h"

#include "lib/base/tuned.h"

/* Swaps the off-diagonal quarters of every square whose side is twice `half`. */
TP_INLINE void swap_quarters(uint64_t rows[64], int half, uint64_t low_halves) {
    for (int square = 0; square < 64; square += 2 * half) {
        for (int row = square; row < square + half; row++) {
            uint64_t differing = ((rows[row] >> half) ^ rows[row + half]) & low_halves;
            rows[row] ^= differing << half;
            rows[row + half] ^= differing;
        }
    }
}

static void transpose(uint64_t rows[64]) {
    swap_quarters(rows, 32, 0x00000000FFFFFFFF);
    swap_quarters(rows, 16, 0x0000FFFF0000FFFF);
    swap_quarters(rows, 8, 0x00FF00FF00FF00FF);
    swap_quarters(rows, 4, 0x0F0F0F0F0F0F0F0F);
    swap_quarters(rows, 2, 0x3333333333333333);
    swap_quarters(rows, 1, 0x5555555555555555);
}

TP_TUNED_WHOLE static void transpose_tuned(uint64_t rows[64]) {
    transpose(rows);
}

void tp_transpose(uint64_t rows[64]) {
    (TP_RUN_TUNED ? transpose_tuned : transpose)(rows);
}

uint32_t tp_square_root(uint64_t value) {
    if (value == 0) {
        return 0;
    }
    uint64_t root = 0;
    for (uint64_t bit = tp_bit(tp_highest_bit(value) & ~1); bit; bit >>= 2) {
        uint64_t trial = root + bit;
        uint64_t fits = 0 - (uint64_t)(value >= trial);
        value -= trial & fits;
        root = (root >> 1) + (bit & fits);
    }
    return (uint32_t)root;
}
