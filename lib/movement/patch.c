#include "lib/movement/patch.h"

#include <string.h>

enum { SPAN = 32 }; /* of the tiles that are read, each way */
_Static_assert(TP_PATCH + TP_LIMIT_UNIT_SIZE - 1 <= SPAN, "the largest unit's tiles fit the span");

/* The rows under a patch that lie in one row of chunks. */
typedef struct band {
    const uint64_t *closed[2]; /* of the left and the right chunk */
    const tp_costs *costs[2];
    bool split; /* they are not the same chunk */
    int32_t x, y, rows;
} band;

static void read_closed(uint32_t *closed, band from) {
    const uint64_t *left = &from.closed[0][from.y];
    const uint64_t *right = &from.closed[1][from.y];
    for (int32_t row = 0; row < from.rows; row++) {
        closed[row] = (uint32_t)(left[row] >> from.x | right[row] << 1 << (63 - from.x));
    }
}

static void copy_costs(uint8_t (*costs)[2 * SPAN], int32_t to, const tp_costs *source, int32_t x,
                       band from) {
    for (int32_t row = 0; row < from.rows; row++) {
        if (source) {
            memcpy(&costs[row][to], tp_costs_from(source, x, from.y + row), SPAN);
        } else {
            memset(&costs[row][to], 1, SPAN);
        }
    }
}

static void read_costs(uint8_t (*costs)[2 * SPAN], band from) {
    copy_costs(costs, 0, from.costs[0], from.x, from);
    if (from.split) {
        copy_costs(costs, TP_CHUNK - from.x, from.costs[1], 0, from);
    }
}

/* Each of these two makes an entry stand for the `size` x `size` tiles from it on. The span that it
 * covers doubles with each pass. */
static void spread_closed(uint32_t *closed, int32_t size) {
    int32_t rows = TP_PATCH + size - 1;
    for (int32_t covered = 1; covered < size; covered *= 2) {
        int32_t reach = tp_min(covered, size - covered);
        rows -= reach;
        for (int32_t row = 0; row < rows; row++) {
            uint32_t both = closed[row] | closed[row + reach];
            closed[row] = both | both >> reach;
        }
    }
}

static void take_higher(uint8_t *to, const uint8_t *other) {
    uint8_t higher[SPAN];
    for (int32_t x = 0; x < SPAN; x++) {
        higher[x] = to[x] > other[x] ? to[x] : other[x];
    }
    memcpy(to, higher, SPAN);
}

static void spread_costs(uint8_t (*costs)[2 * SPAN], int32_t size) {
    int32_t rows = TP_PATCH + size - 1;
    for (int32_t covered = 1; covered < size; covered *= 2) {
        int32_t reach = tp_min(covered, size - covered);
        rows -= reach;
        for (int32_t row = 0; row < rows; row++) {
            take_higher(costs[row], costs[row + reach]);
        }
        for (int32_t row = 0; row < rows; row++) {
            take_higher(costs[row], &costs[row][reach]);
        }
    }
}

static band band_at(const tp_model *model, tp_point at, int32_t rows) {
    tp_point last = {at.x + TP_PATCH + model->size - 2, at.y};
    tp_model_slot *left = tp_model_slot_at(model, at);
    tp_model_slot *right = tp_model_slot_at(model, last);
    return (band){{tp_closed_tiles(left), tp_closed_tiles(right)},
                  {tp_slot_costs(model, left), tp_slot_costs(model, right)},
                  left != right,
                  at.x & 63,
                  at.y & 63,
                  rows};
}

void tp_model_read_patch(const tp_model *model, tp_point corner, tp_patch *patch) {
    int32_t rows = TP_PATCH + model->size - 1;
    band upper = band_at(model, corner, tp_min(rows, TP_CHUNK - (corner.y & 63)));
    band lower = upper;
    lower.rows = 0;
    if (upper.rows < rows) {
        lower = band_at(model, (tp_point){corner.x, corner.y + upper.rows}, rows - upper.rows);
    }
    uint32_t closed[SPAN] = {0};
    read_closed(closed, upper);
    read_closed(&closed[upper.rows], lower);
    spread_closed(closed, model->size);
    for (int32_t row = 0; row < TP_PATCH; row++) {
        patch->open[row] = (uint16_t)~closed[row];
    }
    if (!upper.costs[0] && !upper.costs[1] && !lower.costs[0] && !lower.costs[1]) {
        memset(patch->costs, 1, sizeof patch->costs);
        return;
    }
    uint8_t costs[SPAN][2 * SPAN]; /* copies of a fixed width spill into the second half */
    read_costs(costs, upper);
    read_costs(&costs[upper.rows], lower);
    spread_costs(costs, model->size);
    for (int32_t row = 0; row < TP_PATCH; row++) {
        memcpy(patch->costs[row], costs[row], TP_PATCH);
    }
}
