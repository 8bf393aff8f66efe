/* A square of positions read from the model all at once, for searches that work on whole rows. */
#ifndef TP_MOVEMENT_PATCH_H
#define TP_MOVEMENT_PATCH_H

#include <string.h>

#include "lib/movement/model.h"

#define TP_PATCH 16

typedef struct tp_patch {
    uint8_t costs[TP_PATCH][TP_PATCH]; /* meaningless where closed */
    uint16_t open[TP_PATCH];
} tp_patch;

/* `corner` is the top left position, and a tile of the map. */
void tp_model_read_patch(const tp_model *model, tp_point corner, tp_patch *patch);

/* The moves from one of the patch's positions to its others. */
static inline uint32_t tp_patch_moves(const tp_model *model, const tp_patch *patch, tp_point at) {
    uint32_t above = at.y > 0 ? patch->open[at.y - 1] : 0;
    uint32_t level = patch->open[at.y];
    uint32_t below = at.y < TP_PATCH - 1 ? patch->open[at.y + 1] : 0;
    uint32_t around =
        (above << 1 >> at.x & 7) | (level << 1 >> at.x & 7) << 3 | (below << 1 >> at.x & 7) << 6;
    return tp_allowed_moves(around, model->diagonal);
}

/* The same the other way round: the positions, by row, from which one move is allowed. */
static inline void tp_patch_allowing(const tp_model *model, const tp_patch *patch, int32_t move,
                                     uint16_t rows[TP_PATCH]) {
    tp_point by = tp_moves[move];
    tp_diagonal rule = move < TP_FIRST_DIAGONAL ? TP_DIAGONAL_ALWAYS : model->diagonal;
    uint16_t open[TP_PATCH + 2] = {0};
    memcpy(&open[1], patch->open, sizeof patch->open);
    for (int32_t y = 0; y < TP_PATCH; y++) {
        uint32_t upright = open[y + 1 + by.y];
        uint32_t level = (uint32_t)open[y + 1] << 1 >> (1 + by.x);
        uint32_t passes = rule == TP_DIAGONAL_STRICT  ? upright & level
                          : rule == TP_DIAGONAL_LOOSE ? upright | level
                          : rule == TP_DIAGONAL_NEVER ? 0
                                                      : UINT32_MAX;
        rows[y] = (uint16_t)(upright << 1 >> (1 + by.x) & passes);
    }
}

#endif
