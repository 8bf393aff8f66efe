/* A row of sixteen signed 16-bit numbers, in one vector or two. Arithmetic is the compiler's own.
 * The few other operations are given for each processor, and last in portable C. */
#ifndef TP_SEARCH_SWEEP_VECTOR_H
#define TP_SEARCH_SWEEP_VECTOR_H

#include "lib/base/bits.h"
#include "lib/base/tuned.h"

/* For each part of a row:
 *   tp_higher(a, b)           the greater of each pair
 *   tp_any(a)                 whether any bit is set
 *   tp_greatest(a)            the greatest number, which must not be negative
 *   tp_widen(a, half)         the first or second half, as 32-bit numbers; none may be negative
 *   tp_narrow(first, second)  the reverse, for any numbers, which saturate
 *   tp_lower_wide(a, b)       the lesser of each pair of 32-bit numbers
 *   tp_load_bytes(bytes)      a number from each byte
 *   tp_zip_low(a, b)          a0 b0 a1 b1 a2 b2 a3 b3, within each eight numbers
 *   tp_zip_high(a, b)         a4 b4 a5 b5 a6 b6 a7 b7, likewise
 *   tp_from_left(row, part)   each number's left neighbour in the row, or 0
 *   tp_from_right(row, part)  its right neighbour, or 0 */

#if defined(TP_VECTOR_AVX2)
#define TP_VECTOR_INLINE TP_TUNED TP_INLINE
#define TP_VECTOR_WIDTH 16
#else
#define TP_VECTOR_INLINE TP_INLINE
#define TP_VECTOR_WIDTH 8
#endif

#define TP_ROW_PARTS (16 / TP_VECTOR_WIDTH)

/* Vectors pass only between static functions, so how a processor without them would does not
 * matter. */
#pragma GCC diagnostic ignored "-Wpsabi"

typedef int16_t tp_vector __attribute__((vector_size(2 * TP_VECTOR_WIDTH)));

typedef struct tp_row {
    tp_vector parts[TP_ROW_PARTS];
} tp_row;

/* Half as many 32-bit numbers. It may stand for any run of int32_t. */
typedef int32_t tp_wide __attribute__((vector_size(sizeof(tp_vector)), aligned(4), may_alias));

#if defined(TP_VECTOR_AVX2)

#include <immintrin.h>
#define TP_PAIRWISE(name, a, b) ((tp_vector)name((__m256i)(a), (__m256i)(b)))
#define tp_higher(a, b) TP_PAIRWISE(_mm256_max_epi16, a, b)
#define tp_zip_low(a, b) TP_PAIRWISE(_mm256_unpacklo_epi16, a, b)
#define tp_zip_high(a, b) TP_PAIRWISE(_mm256_unpackhi_epi16, a, b)
#define tp_any(a) (!_mm256_testz_si256((__m256i)(a), (__m256i)(a)))
#define tp_widen(a, half)                                                                          \
    ((tp_wide)_mm256_cvtepu16_epi32(_mm256_extracti128_si256((__m256i)(a), half)))
#define tp_narrow(a, b)                                                                            \
    ((tp_vector)_mm256_permute4x64_epi64((__m256i)TP_PAIRWISE(_mm256_packs_epi32, a, b), 0xD8))
#define tp_lower_wide(a, b) ((tp_wide)TP_PAIRWISE(_mm256_min_epi32, a, b))
#define tp_load_bytes(bytes)                                                                       \
    ((tp_vector)_mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(bytes))))

TP_VECTOR_INLINE int32_t tp_greatest(tp_vector a) {
    __m256i flipped = (__m256i)(a ^ INT16_MAX);
    __m128i lower =
        _mm_min_epi16(_mm256_castsi256_si128(flipped), _mm256_extracti128_si256(flipped, 1));
    return (int16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(lower)) ^ INT16_MAX;
}

TP_VECTOR_INLINE tp_vector tp_from_left(const tp_vector row[1], int part) {
    __m256i all = (__m256i)row[part];
    return (tp_vector)_mm256_alignr_epi8(all, _mm256_permute2x128_si256(all, all, 0x08), 14);
}

TP_VECTOR_INLINE tp_vector tp_from_right(const tp_vector row[1], int part) {
    __m256i all = (__m256i)row[part];
    return (tp_vector)_mm256_alignr_epi8(_mm256_permute2x128_si256(all, all, 0x81), all, 2);
}

#else /* tp_slide(a, b, n) is eight numbers from the nth of a on, running into b. */

#if defined(__SSE2__) && !defined(TP_PORTABLE)

#include <emmintrin.h>
#define TP_PAIRWISE(name, a, b) ((tp_vector)name((__m128i)(a), (__m128i)(b)))
#define tp_higher(a, b) TP_PAIRWISE(_mm_max_epi16, a, b)
#define tp_zip_low(a, b) TP_PAIRWISE(_mm_unpacklo_epi16, a, b)
#define tp_zip_high(a, b) TP_PAIRWISE(_mm_unpackhi_epi16, a, b)
#define tp_any(a) (_mm_movemask_epi8((__m128i)((a) != 0)) != 0)
#define tp_widen(a, half) ((tp_wide)((half) ? tp_zip_high(a, (a)&0) : tp_zip_low(a, (a)&0)))
#define tp_narrow(a, b) TP_PAIRWISE(_mm_packs_epi32, a, b)
#define tp_lower_wide(a, b) ((tp_wide)((b) ^ (((a) ^ (b)) & ((a) < (b)))))
#define tp_load_bytes(bytes)                                                                       \
    TP_PAIRWISE(_mm_unpacklo_epi8, _mm_loadl_epi64((const __m128i *)(bytes)), _mm_setzero_si128())
#define tp_slide(a, b, n)                                                                          \
    ((tp_vector)(_mm_srli_si128((__m128i)(a), 2 * (n)) |                                           \
                 _mm_slli_si128((__m128i)(b), 16 - 2 * (n))))

#elif defined(__AARCH64EL__) && !defined(TP_PORTABLE)

#include <arm_neon.h>
#define TP_PAIRWISE(name, a, b) ((tp_vector)name((int16x8_t)(a), (int16x8_t)(b)))
#define tp_higher(a, b) TP_PAIRWISE(vmaxq_s16, a, b)
#define tp_zip_low(a, b) TP_PAIRWISE(vzip1q_s16, a, b)
#define tp_zip_high(a, b) TP_PAIRWISE(vzip2q_s16, a, b)
#define tp_any(a) (vmaxvq_u16((uint16x8_t)(a)) != 0)
#define tp_widen(a, half) ((tp_wide)((half) ? tp_zip_high(a, (a)&0) : tp_zip_low(a, (a)&0)))
#define tp_narrow(a, b) ((tp_vector)vqmovn_high_s32(vqmovn_s32((int32x4_t)(a)), (int32x4_t)(b)))
#define tp_lower_wide(a, b) ((tp_wide)vminq_s32((int32x4_t)(a), (int32x4_t)(b)))
#define tp_load_bytes(bytes) ((tp_vector)vmovl_u8(vld1_u8(bytes)))
#define tp_slide(a, b, n) ((tp_vector)vextq_s16((int16x8_t)(a), (int16x8_t)(b), n))

#elif defined(__wasm_simd128__) && !defined(TP_PORTABLE)

#include <wasm_simd128.h>
#define tp_higher(a, b) ((tp_vector)wasm_i16x8_max((v128_t)(a), (v128_t)(b)))
#define tp_zip_low(a, b) __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define tp_zip_high(a, b) __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define tp_any(a) wasm_v128_any_true((v128_t)(a))
#define tp_widen(a, half) ((tp_wide)((half) ? tp_zip_high(a, (a)&0) : tp_zip_low(a, (a)&0)))
#define tp_narrow(a, b) ((tp_vector)wasm_i16x8_narrow_i32x4((v128_t)(a), (v128_t)(b)))
#define tp_lower_wide(a, b) ((tp_wide)wasm_i32x4_min((v128_t)(a), (v128_t)(b)))
#define tp_load_bytes(bytes) ((tp_vector)wasm_u16x8_load8x8(bytes))
#define tp_slide(a, b, n)                                                                          \
    __builtin_shufflevector(a, b, n, (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7)

#else

TP_INLINE tp_vector tp_higher(tp_vector a, tp_vector b) {
    tp_vector first = a > b;
    return (a & first) | (b & ~first);
}

TP_INLINE tp_vector tp_zip_low(tp_vector a, tp_vector b) {
    return (tp_vector){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
}

TP_INLINE tp_vector tp_zip_high(tp_vector a, tp_vector b) {
    return (tp_vector){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}

TP_INLINE bool tp_any(tp_vector a) {
    return a[0] | a[1] | a[2] | a[3] | a[4] | a[5] | a[6] | a[7];
}

TP_INLINE tp_wide tp_widen(tp_vector a, int half) {
    return (tp_wide){a[4 * half], a[4 * half + 1], a[4 * half + 2], a[4 * half + 3]};
}

TP_INLINE tp_vector tp_narrow(tp_wide first, tp_wide second) {
    tp_vector narrow = {0};
    for (int i = 0; i < 8; i++) {
        narrow[i] = (int16_t)tp_clamp(i < 4 ? first[i & 3] : second[i & 3], INT16_MIN, INT16_MAX);
    }
    return narrow;
}

TP_INLINE tp_wide tp_lower_wide(tp_wide a, tp_wide b) {
    return b ^ ((a ^ b) & (a < b));
}

TP_INLINE tp_vector tp_load_bytes(const uint8_t *b) {
    return (tp_vector){b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]};
}

TP_INLINE tp_vector tp_slide(tp_vector a, tp_vector b, int n) {
    tp_vector slid = a;
    for (int i = 0; i < 8; i++) {
        slid[i] = (int16_t)(i + n < 8 ? a[(i + n) & 7] : b[(i + n) & 7]);
    }
    return slid;
}

#endif

TP_INLINE int32_t tp_greatest(tp_vector a) {
    a = tp_higher(a, tp_slide(a, a, 4));
    a = tp_higher(a, tp_slide(a, a, 2));
    return tp_max(a[0], a[1]);
}

TP_INLINE tp_vector tp_from_left(const tp_vector row[2], int part) {
    tp_vector left = part ? row[0] : (tp_vector){0};
    return tp_slide(left, row[part], 7);
}

TP_INLINE tp_vector tp_from_right(const tp_vector row[2], int part) {
    tp_vector right = part ? (tp_vector){0} : row[1];
    return tp_slide(row[part], right, 1);
}

#endif

TP_VECTOR_INLINE tp_vector tp_lower(tp_vector a, tp_vector b) {
    return ~tp_higher(~a, ~b);
}

/* Three perfect shuffles transpose a square of eight numbers each way. */
TP_VECTOR_INLINE void tp_transpose_eight(tp_vector rows[8]) {
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        const tp_vector shuffled[8] = {tp_zip_low(rows[0], rows[4]), tp_zip_high(rows[0], rows[4]),
                                       tp_zip_low(rows[1], rows[5]), tp_zip_high(rows[1], rows[5]),
                                       tp_zip_low(rows[2], rows[6]), tp_zip_high(rows[2], rows[6]),
                                       tp_zip_low(rows[3], rows[7]), tp_zip_high(rows[3], rows[7])};
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            rows[i] = shuffled[i];
        }
    }
}

/* What goes into one part of the transposed rows: eight numbers from `rows[i]` or, in a wide
 * vector, from that and the row eight below. */
TP_VECTOR_INLINE tp_vector tp_gather_half(const tp_row *rows, int i, int half) {
#if defined(TP_VECTOR_AVX2)
    return (tp_vector)_mm256_loadu2_m128i((const __m128i *)&rows[i + 8] + half,
                                          (const __m128i *)&rows[i] + half);
#else
    return rows[i].parts[half];
#endif
}

TP_VECTOR_INLINE void tp_transpose_rows(tp_row *restrict to, const tp_row *restrict from) {
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        for (int half = 0; half < 2; half++) {
            tp_vector square[8];
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++) {
                square[i] = tp_gather_half(from, 8 * part + i, half);
            }
            tp_transpose_eight(square);
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++) {
                to[8 * half + i].parts[part] = square[i];
            }
        }
    }
}

#endif
