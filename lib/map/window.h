/* Where a unit can stand in one chunk and the ring of positions around it, and at what cost. */
#ifndef TP_MAP_WINDOW_H
#define TP_MAP_WINDOW_H

#include "lib/map/map.h"

#define TP_WINDOW (TP_CHUNK + 2)

/* Both arrays begin with the row above the chunk. */
typedef struct tp_window {
    uint64_t open[TP_WINDOW];
    uint8_t sides[TP_WINDOW + 5]; /* bit 0: the position left of the row is open; bit 1: right */
    bool even;                    /* every position, open or not, is known to cost 1 */
} tp_window;

/* A chunk in the middle of its eight neighbours, by row and column. */
typedef struct tp_surroundings {
    const uint64_t *closed[3][3]; /* the tiles that a unit may not cover */
    const tp_costs *costs[3][3];
} tp_surroundings;

/* The costs of a window's positions; [1][1] is the chunk's first. */
#define TP_COST_STRIDE 96
typedef struct tp_cost_window {
    uint8_t costs[TP_WINDOW][TP_COST_STRIDE];
} tp_cost_window;

void tp_window_build(tp_window *window, const tp_surroundings *around, int32_t unit_size);

void tp_cost_window_build(tp_cost_window *window, const tp_surroundings *around, int32_t unit_size);

bool tp_cost_window_is_even(const tp_cost_window *window);

/* Marks the *rough* positions: the open ones with an open neighbour of another cost. */
void tp_find_rough(uint64_t rough[TP_CHUNK], const tp_window *window, const tp_cost_window *costs);

/* For a position of the chunk, in map coordinates or its own. */
static inline bool tp_window_open(const tp_window *window, tp_point at) {
    return tp_has_bit(window->open[(at.y & 63) + 1], at.x);
}

/* The openness of the 3 x 3 positions around one, in reading order from bit 0. */
TP_INLINE uint32_t tp_window_around(const tp_window *window, int32_t x, int32_t y) {
    x &= 63;
    y &= 63;
    const uint64_t *rows = &window->open[y];
    if (TP_RARELY(x == 0 || x == 63)) {
        uint32_t around = 0;
        for (int32_t row = 0; row < 3; row++) {
            uint64_t sides = window->sides[y + row];
            uint64_t three = x ? rows[row] >> 62 | (sides & 2) << 1 : rows[row] << 1 | (sides & 1);
            around |= (uint32_t)(three & 7) << (3 * row);
        }
        return around;
    }
    return (uint32_t)(((rows[0] >> (x - 1)) & 7) | ((rows[1] >> (x - 1)) & 7) << 3 |
                      ((rows[2] >> (x - 1)) & 7) << 6);
}

#endif
