/* The eight moves, and distances. */
#ifndef TP_MOVEMENT_MOVES_H
#define TP_MOVEMENT_MOVES_H

#include <tilepath.h>

#include "lib/base/bits.h"
#include "lib/map/place.h"

/* In move order. */
enum { TP_UP, TP_LEFT, TP_RIGHT, TP_DOWN, TP_FIRST_DIAGONAL, TP_MOVE_COUNT = 8 };
enum { TP_ORTHOGONAL_COST = 10, TP_DIAGONAL_COST = 14 };
enum { TP_ORTHOGONAL_MOVES = 0x0F, TP_DEAREST_MOVE = TP_DIAGONAL_COST * TP_LIMIT_COST };

static const tp_point tp_moves[TP_MOVE_COUNT] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                                 {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static inline int32_t tp_reverse_move(int32_t move) {
    return move ^ 3;
}

static inline int32_t tp_move_cost(int32_t move) {
    return TP_ORTHOGONAL_COST + (move & TP_FIRST_DIAGONAL);
}

/* The move by an offset of at most 1 each way, other than none. */
static inline int32_t tp_move_by(int32_t dx, int32_t dy) {
    static const uint8_t by_offset[3][3] = {{4, 0, 5}, {1, 0, 2}, {6, 3, 7}};
    return by_offset[dy + 1][dx + 1];
}

static inline tp_point tp_offset(tp_point from, tp_point by) {
    return (tp_point){from.x + by.x, from.y + by.y};
}

static inline bool tp_same_point(tp_point a, tp_point b) {
    return a.x == b.x && a.y == b.y;
}

extern const uint8_t tp_strict_moves[512];

/* A bit for each move allowed from the middle of `around`, as tp_window_around() gives it. */
TP_INLINE uint32_t tp_allowed_moves(uint32_t around, tp_diagonal diagonal) {
    enum { ABOVE_AND_BELOW = 0202, LEFT_AND_RIGHT = 0050 };
    uint32_t strict = tp_strict_moves[around];
    if (diagonal == TP_DIAGONAL_STRICT) {
        return strict;
    }
    /* A looser rule is the strict one with the positions passed between taken as open. */
    uint32_t diagonals = 0;
    if (diagonal == TP_DIAGONAL_LOOSE) {
        diagonals =
            tp_strict_moves[around | ABOVE_AND_BELOW] | tp_strict_moves[around | LEFT_AND_RIGHT];
    } else if (diagonal == TP_DIAGONAL_ALWAYS) {
        diagonals = tp_strict_moves[around | ABOVE_AND_BELOW | LEFT_AND_RIGHT];
    }
    return (strict & TP_ORTHOGONAL_MOVES) | (diagonals & ~(uint32_t)TP_ORTHOGONAL_MOVES);
}

/* `dx` and `dy` are not negative in these two. */
static inline int32_t tp_octile(int32_t dx, int32_t dy) {
    return 4 * (dx + dy) + 6 * tp_max(dx, dy);
}

static inline int32_t tp_manhattan(int32_t dx, int32_t dy) {
    return TP_ORTHOGONAL_COST * (dx + dy);
}

#endif
