#include "lib/map/window.h"

#include <string.h>

#include "lib/base/tuned.h"

/* The rows of tiles that the largest unit can cover from a window's positions. */
enum { TILE_ROWS = TP_WINDOW + TP_LIMIT_UNIT_SIZE - 1 };

/* How far a span of `covered` tiles grows next: doubling reaches any size in four passes. */
static int32_t next_reach(int32_t covered, int32_t unit_size) {
    return tp_min(covered, unit_size - covered);
}

static void read_rows(uint64_t *restrict low, uint64_t *restrict high,
                      const uint64_t *const band[3], int32_t first, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        low[i] = band[0][first + i] >> 63 | band[1][first + i] << 1;
        high[i] = band[1][first + i] >> 63 | band[2][first + i] << 1;
    }
}

static void build_window(tp_window *window, const tp_surroundings *around, int32_t unit_size) {
    /* Closed tiles from one left of the chunk: 64 in `low`, and those after in `high`. */
    uint64_t low[TILE_ROWS] = {0};
    uint64_t high[TILE_ROWS] = {0};
    int32_t rows = TP_WINDOW + unit_size - 1;
    read_rows(low, high, around->closed[0], TP_CHUNK - 1, 1);
    read_rows(&low[1], &high[1], around->closed[1], 0, TP_CHUNK);
    read_rows(&low[1 + TP_CHUNK], &high[1 + TP_CHUNK], around->closed[2], 0, unit_size);
    for (int32_t covered = 1; covered < unit_size; covered *= 2) {
        int32_t reach = next_reach(covered, unit_size);
        rows -= reach;
        for (int32_t row = 0; row < rows; row++) {
            uint64_t first = low[row] | low[row + reach];
            uint64_t rest = high[row] | high[row + reach];
            low[row] = first | first >> reach | rest << (64 - reach);
            high[row] = rest | rest >> reach;
        }
    }
    memset(window->sides, 0, sizeof window->sides);
    for (int32_t row = 0; row < rows; row++) {
        window->open[row] = ~(low[row] >> 1 | high[row] << 63);
        window->sides[row] = (uint8_t)((~low[row] & 1) | (~high[row] & 2));
    }
    window->even = true;
    for (int i = 0; i < 9; i++) {
        window->even &= around->costs[i / 3][i % 3] == NULL;
    }
}

TP_TUNED_WHOLE static void build_window_tuned(tp_window *window, const tp_surroundings *around,
                                              int32_t unit_size) {
    build_window(window, around, unit_size);
}

void tp_window_build(tp_window *window, const tp_surroundings *around, int32_t unit_size) {
    (TP_RUN_TUNED ? build_window_tuned : build_window)(window, around, unit_size);
}

TP_INLINE void copy_costs(uint8_t *to, const tp_costs *from, int32_t x, int32_t y, size_t count) {
    if (from) {
        memcpy(to, &from->tiles[y][x], count);
    } else {
        memset(to, 1, count);
    }
}

static inline uint8_t higher(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static void take_higher(uint8_t *restrict to, const uint8_t *restrict from, int32_t offset,
                        int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        to[i] = higher(from[i], from[i + offset]);
    }
}

void tp_cost_window_build(tp_cost_window *window, const tp_surroundings *around,
                          int32_t unit_size) {
    /* Rows are filtered as one run of bytes: what spills over their ends is never read. */
    uint8_t tiles[(TILE_ROWS + 1) * TP_COST_STRIDE] = {0};
    uint8_t across[TILE_ROWS * TP_COST_STRIDE] = {0};
    int32_t rows = TP_WINDOW + unit_size - 1;
    uint8_t *line = tiles;
    for (int32_t row = 0; row < rows; row++, line += TP_COST_STRIDE) {
        const tp_costs *const *band = around->costs[(row + 63) >> TP_CHUNK_SHIFT];
        int32_t y = (row + 63) & 63;
        copy_costs(line, band[0], 63, y, 1);
        copy_costs(line + 1, band[1], 0, y, TP_CHUNK);
        copy_costs(line + 1 + TP_CHUNK, band[2], 0, y, TP_COST_STRIDE - 1 - TP_CHUNK);
    }
    for (int32_t covered = 1; covered < unit_size; covered *= 2) {
        int32_t reach = next_reach(covered, unit_size);
        take_higher(across, tiles, reach, rows * TP_COST_STRIDE);
        rows -= reach;
        take_higher(tiles, across, reach * TP_COST_STRIDE, rows * TP_COST_STRIDE);
    }
    memcpy(window->costs, tiles, sizeof window->costs);
}

bool tp_cost_window_is_even(const tp_cost_window *window) {
    bool even = true;
    for (int32_t row = 0; even && row < TP_WINDOW; row++) {
        const uint8_t *costs = window->costs[row];
        even = costs[0] == 1 && memcmp(costs, costs + 1, TP_WINDOW - 1) == 0;
    }
    return even;
}

/* Bit x is set where the two runs of 64 costs differ. */
static uint64_t differences(const uint8_t *a, const uint8_t *b) {
    const uint64_t low_sevens = 0x7F7F7F7F7F7F7F7F;
    uint64_t bits = 0;
    for (int x = 0; x < TP_CHUNK; x += 8) {
        uint64_t left;
        uint64_t right;
        memcpy(&left, a + x, sizeof left);
        memcpy(&right, b + x, sizeof right);
        uint64_t bytes = left ^ right;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        bytes = __builtin_bswap64(bytes);
#endif
        uint64_t tops = (((bytes & low_sevens) + low_sevens) | bytes) & ~low_sevens;
        bits |= (tops * 0x0002040810204081 >> 56) << x;
    }
    return bits;
}

void tp_find_rough(uint64_t rough[TP_CHUNK], const tp_window *window, const tp_cost_window *costs) {
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        const uint8_t *own = &costs->costs[y + 1][1];
        uint64_t found = 0;
        for (int32_t row = y; row < y + 3; row++) {
            uint64_t middle = window->open[row];
            uint64_t sides = window->sides[row];
            const uint64_t open[3] = {middle << 1 | (sides & 1), middle,
                                      middle >> 1 | (sides & 2) << 62};
            for (int32_t column = 0; column < 3; column++) {
                const uint8_t *other = &costs->costs[row][column];
                if (memcmp(own, other, TP_CHUNK) != 0) {
                    found |= open[column] & differences(own, other);
                }
            }
        }
        rough[y] = found & window->open[y + 1];
    }
}
