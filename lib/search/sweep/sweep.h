/* The sweep search: exact costs from a set of seeds, a block of positions at a time. It needs no
 * index, so it serves any costs and any unit. docs/shortest.md explains it and its terms. */
#ifndef TP_SEARCH_SWEEP_SWEEP_H
#define TP_SEARCH_SWEEP_SWEEP_H

#include "lib/movement/patch.h"
#include "lib/movement/portals.h"
#include "lib/search/guide.h"
#include "lib/search/heap.h"

/* Neighbouring blocks share an edge, their seam, so that every move lies inside one block. */
enum { TP_BLOCK_STRIDE = TP_PATCH - 1, TP_SIDES = TP_FIRST_DIAGONAL };

#define TP_UNREACHED INT32_MAX

/* A block whose base is above this must not be visited: its g and keys could overflow. */
#define TP_HIGHEST_BASE (INT32_MAX / 2)
_Static_assert(TP_NO_WAY + 2 * INT16_MAX < TP_HIGHEST_BASE,
               "a key is a base, a value and a heuristic, in 32 bits");

typedef struct tp_block_inside {
    int32_t g[TP_PATCH][TP_PATCH];
    tp_patch ground;
    tp_portal_range portals; /* those whose near end is at home here */
} tp_block_inside;

typedef struct tp_block {
    int32_t key;                /* its place in the queue, or TP_UNREACHED if it is not there */
    int32_t base, highest;      /* bounds on the g that have come in since its last visit */
    uint32_t due;               /* a bit for each side on which some have, by the move towards it */
    tp_point corner;            /* its top left position */
    uint32_t cell;              /* in the grid */
    uint16_t *targets;          /* for the caller: NULL at first */
    bool has_g;                 /* `inside->g` is filled in */
    tp_block_inside *inside;    /* NULL until it is seeded or visited */
    uint8_t (*links)[TP_PATCH]; /* see links.h */
    struct tp_block *older;
    int32_t seams[TP_SIDES][TP_PATCH]; /* g along each side, equal to the neighbour's copy */
} tp_block;

typedef struct tp_sweep {
    const tp_model *model;
    const tp_guide *guide;
    bool takes_portals;
    bool backwards; /* g is the cost of going to a seed, not of coming from one */
    int16_t straight_cost, slanting_cost; /* see tp_pass_rules */
    tp_block **grid;                      /* all NULL between searches */
    int32_t across;
    tp_block *newest; /* of all the blocks, each of which names an older one */
    uint32_t inside_count;
    tp_heap queue;
    uint32_t ticks; /* work since this was last cleared: see ticks.h */
} tp_sweep;

/* Here and below, running out of memory is noted in the scratch. tp_sweep_end() is needed if this
 * returns true. */
bool tp_sweep_begin(tp_sweep *sweep, const tp_guide *guide, bool backwards, bool takes_portals);
void tp_sweep_end(tp_sweep *sweep);

/* Offers an open position a g, unless the guide knows that it leads nowhere. */
void tp_sweep_seed(tp_sweep *sweep, tp_point at, int32_t g);

/* The queued block with the lowest key, or NULL. Every position whose g + h is below that key has
 * its exact g, in every block that holds it. */
tp_block *tp_sweep_peek(tp_sweep *sweep);

/* Visits the block that tp_sweep_peek() gave. Returns a bit for each side whose neighbour it
 * queued. */
uint32_t tp_sweep_visit(tp_sweep *sweep, tp_block *block);

/* ---- Blocks ---- */

/* A position's *home* is the block in which it is not on the right or bottom edge. */
static inline uint32_t tp_home_cell(const tp_sweep *sweep, tp_point at) {
    return (uint32_t)at.y / TP_BLOCK_STRIDE * (uint32_t)sweep->across +
           (uint32_t)at.x / TP_BLOCK_STRIDE;
}

/* The home of a position of the map, made if need be; NULL without memory. */
tp_block *tp_sweep_home(tp_sweep *sweep, tp_point at);

/* The lowest g that the position's home has for it. */
static inline int32_t tp_sweep_g(const tp_sweep *sweep, tp_point at) {
    const tp_block *home = sweep->grid[tp_home_cell(sweep, at)];
    return home && home->has_g ? home->inside->g[at.y - home->corner.y][at.x - home->corner.x]
                               : TP_UNREACHED;
}

/* The corner of the next block, towards one side. */
static inline tp_point tp_corner_beside(const tp_block *block, int32_t side) {
    return (tp_point){block->corner.x + tp_moves[side].x * TP_BLOCK_STRIDE,
                      block->corner.y + tp_moves[side].y * TP_BLOCK_STRIDE};
}

/* The ith position along a side, from the block's corner. */
static inline tp_point tp_seam_offset(int32_t side, int32_t i) {
    int32_t edge = side >= TP_RIGHT ? TP_BLOCK_STRIDE : 0;
    return side == TP_UP || side == TP_DOWN ? (tp_point){i, edge} : (tp_point){edge, i};
}

/* ---- For visit.h ---- */

/* Notes g from `lowest` to `highest` that have come in, and queues the block at `key` if that is
 * sooner than it was. */
void tp_sweep_queue(tp_sweep *sweep, tp_block *block, int32_t key, int32_t lowest, int32_t highest);

/* Queues the block again for its g of `first` and more, if it has any. */
void tp_sweep_queue_rest(tp_sweep *sweep, tp_block *block, int32_t first);

uint32_t tp_visit_block(tp_sweep *sweep, tp_block *block);
uint32_t tp_visit_block_avx2(tp_sweep *sweep, tp_block *block);

#endif
