#include "lib/search/sweep/links.h"

#include <string.h>

#include "lib/base/tuned.h"

enum { AREA = TP_PATCH * TP_PATCH, MARGIN = TP_PATCH + 1 };

/* A block as one run of positions, so that each move is a fixed offset and the loops turn into
 * vector instructions. The margins are read, but no move into them is allowed. */
typedef struct flat_block {
    uint32_t g[AREA + 2 * MARGIN], costs[AREA + 2 * MARGIN];
    uint32_t links[AREA];
} flat_block;

static void try_move(flat_block *restrict flat, const uint16_t *restrict allowed, int32_t move,
                     bool backwards) {
    int32_t offset = tp_moves[move].y * TP_PATCH + tp_moves[move].x;
    const uint32_t *g = &flat->g[MARGIN];
    const uint32_t *paid = &flat->costs[MARGIN + (backwards ? offset : 0)];
    uint32_t factor = (uint32_t)tp_move_cost(move);
    for (int32_t y = 0; y < TP_PATCH; y++) {
        uint32_t row = allowed[y];
#pragma GCC unroll 1
        for (int32_t x = 0; x < TP_PATCH; x++) {
            int32_t i = y * TP_PATCH + x;
            uint32_t fits = (g[i + offset] + factor * paid[i] == g[i]) & (row >> x);
            flat->links[i] = fits ? (uint32_t)move : flat->links[i];
        }
    }
}

static void link_inside(const tp_sweep *sweep, tp_block *block, flat_block *flat) {
    const tp_block_inside *inside = block->inside;
    const uint8_t *costs = (const uint8_t *)&inside->ground.costs;
    memcpy(&flat->g[MARGIN], inside->g, sizeof inside->g);
    for (int32_t i = 0; i < AREA; i++) {
        flat->costs[MARGIN + i] = costs[i];
        flat->links[i] = TP_NO_LINK;
    }
    for (int32_t move = TP_MOVE_COUNT - 1; move >= 0; move--) {
        uint16_t allowed[TP_PATCH];
        tp_patch_allowing(sweep->model, &inside->ground, move, allowed);
        try_move(flat, allowed, move, sweep->backwards);
    }
    uint8_t *links = (uint8_t *)block->links;
    for (int32_t i = 0; i < AREA; i++) {
        links[i] = (uint8_t)flat->links[i];
    }
}

static void take_earlier(uint8_t *link, uint8_t other) {
    *link = other < *link ? other : *link;
}

static const tp_block *linked_before(const tp_sweep *sweep, const tp_block *block, int32_t left,
                                     int32_t up) {
    if (block->corner.x < left || block->corner.y < up) {
        return NULL;
    }
    const tp_block *other = sweep->grid[(int32_t)block->cell - up * sweep->across - left];
    return other && other->has_g ? other : NULL;
}

/* The moves from a block's top and left edges that leave it lie in its neighbours. */
static void link_across_seams(const tp_sweep *sweep, tp_block *block) {
    const tp_block *left = linked_before(sweep, block, 1, 0);
    const tp_block *above = linked_before(sweep, block, 0, 1);
    const tp_block *corner = linked_before(sweep, block, 1, 1);
    for (int32_t i = 0; left && i < TP_BLOCK_STRIDE; i++) {
        take_earlier(&block->links[i][0], left->links[i][TP_BLOCK_STRIDE]);
    }
    for (int32_t i = 0; above && i < TP_BLOCK_STRIDE; i++) {
        take_earlier(&block->links[0][i], above->links[TP_BLOCK_STRIDE][i]);
    }
    if (corner) {
        take_earlier(&block->links[0][0], corner->links[TP_BLOCK_STRIDE][TP_BLOCK_STRIDE]);
    }
}

static bool find_links(tp_sweep *sweep) {
    flat_block flat = {.g = {0}};
    for (tp_block *block = sweep->newest; block; block = block->older) {
        if (block->has_g) {
            block->links = tp_scratch_take(sweep->model->scratch, AREA);
            if (!block->links) {
                return false;
            }
            link_inside(sweep, block, &flat);
        }
    }
    for (tp_block *block = sweep->newest; block; block = block->older) {
        if (block->has_g) {
            link_across_seams(sweep, block);
        }
    }
    return true;
}

TP_TUNED_WHOLE static bool find_links_tuned(tp_sweep *sweep) {
    return find_links(sweep);
}

bool tp_sweep_find_links(tp_sweep *sweep) {
    return TP_RUN_TUNED ? find_links_tuned(sweep) : find_links(sweep);
}
