/* The cell value and the neighbour test that astar and fields share. */
#ifndef TP_SEARCH_RELAX_H
#define TP_SEARCH_RELAX_H

#include "lib/search/cells.h"

/* A value is g, then whether the position is still open, then the move back to its parent. */
enum { TP_BACK_MASK = 7, TP_STILL_OPEN = 8, TP_G_SHIFT = 4 };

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

#endif
