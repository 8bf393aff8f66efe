/* The jump search's nodes and queue. Functions here and in scans.h take `plain`, a constant that is
 * true for one target and strict diagonals, with nothing to report, in a plain chunk. That case is
 * compiled apart, with everything else left out. */
#ifndef TP_SEARCH_JUMP_NODES_H
#define TP_SEARCH_JUMP_NODES_H

#include "lib/search/buckets.h"
#include "lib/search/cells.h"
#include "lib/search/heap.h"
#include "lib/search/jump/ground.h"
#include "lib/search/jump/jump.h"

/* A node's value is its g, then the move back from it. A queue item is a copy of the node's cell,
 * or the number of a paused scan, which has no tag. */
enum { TP_JUMP_G_SHIFT = 3, TP_JUMP_BACK_MASK = 7 };
_Static_assert((uint64_t)TP_LIMIT_SIDE *TP_LIMIT_SIDE *TP_DEAREST_MOVE < TP_NO_VALUE >>
                   TP_JUMP_G_SHIFT,
               "a value holds the cost of a route through every tile");

typedef struct tp_jumper {
    tp_attempt *attempt;
    tp_search *search;
    tp_ground ground;
    tp_cells cells;
    tp_point target;     /* the first */
    bool lone;           /* and the only one */
    int32_t scale;       /* of the heuristic: the lowest cost */
    int32_t next_review; /* the step at which to ask again whether to go on */
    tp_heap distant;     /* items too far ahead for the buckets */
    uint32_t paused_count;
    bool reports; /* `trace` or `partial` wants to hear of each node */
    tp_buckets queue;
} tp_jumper;

/* A node's second word names its parent, and the move back from that. */
static inline uint32_t tp_parent_word(tp_point at, int32_t back) {
    return (uint32_t)back << TP_PLACE_BITS | tp_place(at);
}

/* The way back from a node to its parent: `b` steps `back`, then `a` steps `lead_back`. */
typedef struct tp_arrival {
    int32_t b, lead_back, a;
} tp_arrival;

TP_INLINE tp_arrival tp_arrival_at(tp_point at, int32_t back, uint32_t parent_word,
                                   tp_diagonal diagonal) {
    tp_point parent = tp_place_point(parent_word);
    int32_t dx = tp_abs(parent.x - at.x);
    int32_t dy = tp_abs(parent.y - at.y);
    if (back >= TP_FIRST_DIAGONAL) {
        return (tp_arrival){dx, back, 0};
    }
    if (diagonal != TP_DIAGONAL_NEVER) {
        int32_t lead_back = TP_FIRST_DIAGONAL + (parent.x > at.x) + 2 * (parent.y > at.y);
        return (tp_arrival){tp_abs(dx - dy), lead_back, tp_min(dx, dy)};
    }
    return back == TP_LEFT || back == TP_RIGHT
               ? (tp_arrival){dx, TP_DOWN, dy}
               : (tp_arrival){dy, parent.x > at.x ? TP_RIGHT : TP_LEFT, dx};
}

/* Of two arrivals with equal values, the parent word of the one that is first in move order. */
uint32_t tp_break_tie(tp_point at, int32_t back, uint32_t one, uint32_t other,
                      tp_diagonal diagonal);

/* The heuristic, given the distance to the attempt's goals. */
TP_INLINE int32_t tp_jump_bound(const tp_jumper *run, int32_t distance) {
    return tp_max(distance - run->attempt->guide.slack, 0) * run->scale;
}

TP_INLINE int32_t tp_jump_estimate(tp_jumper *run, tp_point at, bool plain) {
    return plain ? tp_octile(tp_abs(at.x - run->target.x), tp_abs(at.y - run->target.y))
                 : tp_jump_bound(run, tp_goals_distance(&run->attempt->goals, at));
}

/* Every f is even, so its half serves as the rank. */
TP_INLINE uint64_t tp_jump_f(const tp_jumper *run) {
    return run->queue.rank * 2;
}

TP_INLINE void tp_jump_enqueue(tp_jumper *run, uint64_t f, uint64_t item) {
    if (TP_RARELY(f / 2 - run->queue.rank >= TP_BUCKETS)) {
        tp_heap_push(&run->distant, (tp_pair){f / 2, item});
    } else {
        tp_buckets_push(&run->queue, f / 2, item);
    }
}

/* Makes room for all that one piece of a scan can add. */
TP_INLINE bool tp_jump_reserve(tp_jumper *run) {
    enum { MOST_ADDED = 2 * TP_CHUNK + 8 };
    return tp_cells_reserve(&run->cells, MOST_ADDED) && tp_buckets_reserve(&run->queue, MOST_ADDED);
}

/* A node is queued again whenever its value improves, since its successors follow from that. */
TP_INLINE void tp_jump_offer(tp_jumper *run, tp_point at, uint64_t g, int32_t back, uint32_t parent,
                             bool plain) {
    enum { OFFER_TICKS = 2 };
    uint32_t slot = tp_cells_find(&run->cells, at);
    uint64_t value = g << TP_JUMP_G_SHIFT | (uint32_t)back;
    uint64_t old = run->cells.cells[slot] ^ tp_cell_tag(at);
    run->ground.ticks += OFFER_TICKS;
    if (value >= old) {
        if (TP_RARELY(value == old)) {
            run->cells.parents[slot] = tp_break_tie(at, back, parent, run->cells.parents[slot],
                                                    run->search->model.diagonal);
        }
        return;
    }
    int32_t h = tp_jump_estimate(run, at, plain);
    tp_cells_store(&run->cells, slot, tp_cell_tag(at) | value);
    run->cells.parents[slot] = parent;
    tp_jump_enqueue(run, g + (uint64_t)h, tp_cell_tag(at) | value);
    if (!plain && run->reports) {
        if (run->search->options->trace) {
            tp_trace_open(run->search, at, (int64_t)g, h);
        }
        if (run->search->options->partial) {
            tp_search_consider(run->search, at, (int64_t)g);
        }
    }
}

#endif
