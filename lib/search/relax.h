/* The cell value and the neighbour test that astar and fields share. */
#ifndef TP_SEARCH_RELAX_H
#define TP_SEARCH_RELAX_H

#include "lib/base/tuned.h"
#include "lib/movement/portals.h"
#include "lib/search/cells.h"

#if TP_HAS_TUNED
#include <immintrin.h>
#endif

/* A value is g, then whether it was reached by a portal, then whether the position is still open,
 * then the move back to its parent. */
enum { TP_BACK_MASK = 7, TP_STILL_OPEN = 8, TP_BY_PORTAL = 16, TP_G_SHIFT = 5 };

_Static_assert((uint64_t)TP_LIMIT_STEPS *TP_DEAREST_HOP + TP_LIMIT_SOURCE_COST < TP_NO_VALUE >>
                   TP_G_SHIFT,
               "a value holds the dearest route that a budget allows");

static inline uint64_t tp_open_value(uint64_t g, int32_t back) {
    return g << TP_G_SHIFT | TP_STILL_OPEN | (uint32_t)back;
}

/* The low bits of a frontier item are the position. */
static inline tp_point tp_item_point(uint64_t item) {
    return tp_place_point((uint32_t)item);
}

/* A bit for each neighbour that may have no value below that of a move from `at`, with a cost of 1.
 * Most have, and this rules them out without a branch each. */
TP_INLINE uint32_t tp_improvable(const tp_cells *table, tp_point at, uint64_t value) {
    uint32_t home = tp_cells_home(table, at);
    uint64_t tag = tp_cell_tag(at);
    uint32_t improvable = 0;
#pragma GCC unroll 8
    for (int32_t move = TP_MOVE_COUNT - 1; move >= 0; move--) {
        tp_point by = tp_moves[move];
        uint64_t cell = table->cells[(home + tp_cells_home(table, by)) & table->mask];
        uint64_t own_tag = tag + ((uint64_t)(by.y * TP_LIMIT_SIDE + by.x) << TP_VALUE_BITS);
        uint64_t offered = value + ((uint64_t)tp_move_cost(move) << TP_G_SHIFT);
        improvable = improvable * 2 + (offered < (cell ^ own_tag));
    }
    return improvable;
}

#if TP_HAS_TUNED
/* The same, a row of neighbours at a time. Cells past the table's end are empty, so pass the test.
 */
TP_TUNED static inline uint32_t tp_improvable_tuned(const tp_cells *table, tp_point at,
                                                    uint64_t value) {
    const int64_t step = (int64_t)TP_NO_VALUE;
    const int64_t side = TP_ORTHOGONAL_COST << TP_G_SHIFT;
    const int64_t corner = TP_DIAGONAL_COST << TP_G_SHIFT;
    /* The top bits are flipped, as the comparison is signed. */
    __m256i tags = _mm256_set1_epi64x((int64_t)(tp_cell_tag(at) ^ (uint64_t)INT64_MIN));
    __m256i offered = _mm256_set1_epi64x((int64_t)value + INT64_MIN);
    uint32_t home = tp_cells_home(table, at) - 1;
    uint32_t around = 0;
#pragma GCC unroll 3
    for (int32_t dy = -1; dy <= 1; dy++) {
        uint32_t first = (home + (uint32_t)dy * table->row_stride) & table->mask;
        int64_t row = dy * TP_LIMIT_SIDE * step;
        __m256i cells = _mm256_loadu_si256((const __m256i *)&table->cells[first]);
        __m256i own = _mm256_add_epi64(tags, _mm256_setr_epi64x(row - step, row, row + step, 0));
        __m256i costs = dy ? _mm256_setr_epi64x(corner, side, corner, 0) : _mm256_set1_epi64x(side);
        __m256i better =
            _mm256_cmpgt_epi64(_mm256_xor_si256(cells, own), _mm256_add_epi64(offered, costs));
        around |= ((uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(better)) & 7) << (3 * dy + 3);
    }
    return tp_allowed_moves(around, TP_DIAGONAL_ALWAYS);
}
#else
#define tp_improvable_tuned tp_improvable
#endif

#endif
