/* Word-wide helpers. Bit i of a row is the tile i from the left. */
#ifndef TP_BASE_BITS_H
#define TP_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

/* For code that is written once and specialised by constant arguments. Instrumented or unoptimised,
 * all those copies would only be slow to compile. */
#if defined(__OPTIMIZE__) && !defined(TP_INSTRUMENTED)
#define TP_INLINE static inline __attribute__((always_inline))
#else
#define TP_INLINE static inline
#endif
#define TP_RARELY(condition) __builtin_expect(!!(condition), 0)

#define TP_ALL_BITS UINT64_MAX

/* `word` must not be 0 in these two. */
static inline int32_t tp_lowest_bit(uint64_t word) {
    return __builtin_ctzll(word);
}

static inline int32_t tp_highest_bit(uint64_t word) {
    return 63 ^ __builtin_clzll(word);
}

static inline int32_t tp_count_bits(uint64_t word) {
    return __builtin_popcountll(word);
}

/* These four take the place modulo 64, so a map coordinate will do. */
static inline uint64_t tp_bit(int32_t place) {
    return (uint64_t)1 << (place & 63);
}

static inline bool tp_has_bit(uint64_t word, int32_t place) {
    return (word >> (place & 63)) & 1;
}

static inline uint64_t tp_bits_from(int32_t place) {
    return TP_ALL_BITS << (place & 63);
}

static inline uint64_t tp_bits_through(int32_t place) {
    return TP_ALL_BITS >> (~place & 63);
}

static inline int32_t tp_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t tp_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t tp_clamp(int32_t value, int32_t lowest, int32_t highest) {
    return tp_min(tp_max(value, lowest), highest);
}

static inline int32_t tp_abs(int32_t value) {
    return value < 0 ? -value : value;
}

/* Spreads `seeds` towards higher bits, for as long as `through` is set. */
static inline uint64_t tp_spread_up(uint64_t seeds, uint64_t through) {
    uint64_t first = (seeds << 1) & through;
    return seeds | first | (((through + first) ^ through) & through);
}

static inline uint64_t tp_spread_down(uint64_t seeds, uint64_t through) {
    for (int shift = 1; shift < 64; shift *= 2) {
        seeds |= (seeds >> shift) & through;
        through &= through >> shift;
    }
    return seeds;
}

static inline uint64_t tp_reverse_bits(uint64_t word) {
    word = __builtin_bswap64(word);
    word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | ((word >> 4) & 0x0F0F0F0F0F0F0F0F);
    word = (word & 0x3333333333333333) << 2 | ((word >> 2) & 0x3333333333333333);
    return (word & 0x5555555555555555) << 1 | ((word >> 1) & 0x5555555555555555);
}

static inline uint64_t tp_rotate_down(uint64_t word, int32_t places) {
    return word >> (places & 63) | word << (-places & 63);
}

/* Swaps rows and columns of a 64 x 64 bit matrix. */
void tp_transpose(uint64_t rows[64]);

/* Rounded down. */
uint32_t tp_square_root(uint64_t value);

#endif
