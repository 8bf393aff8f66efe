/* A visit to a block: turn its g into values, settle them, and hand what improved to the
 * neighbours. It is compiled once for each width of vector, by visit.c and visit_avx2.c. */
#ifndef TP_SEARCH_SWEEP_VISIT_H
#define TP_SEARCH_SWEEP_VISIT_H

#include <string.h>

#include "lib/search/sweep/passes.h"
#include "lib/search/sweep/sweep.h"

enum { TP_PASS_TICKS = 6 };

typedef struct tp_visit {
    tp_frame frames[2]; /* the second is transposed */
    int32_t limit;      /* the g whose value is 0 */
} tp_visit;

/* One part of a row of g, as values. A g below the base reads as the base. That is too high, but
 * its moves were tried long ago. */
TP_VECTOR_INLINE tp_vector tp_values_of(const int32_t *g, int part, int32_t limit) {
    const tp_wide *halves = (const tp_wide *)g + 2 * part;
    tp_vector none = {0};
    tp_vector values = tp_narrow(limit - halves[0], limit - halves[1]);
    return tp_lower(tp_higher(values, none), none + TP_TOP_VALUE);
}

TP_VECTOR_INLINE tp_wide tp_g_of(tp_wide values, int32_t limit) {
    return (limit - values) | ((values == 0) & TP_UNREACHED);
}

/* Writes values over one part of a row of g, or with `merge` only where they are better. */
TP_VECTOR_INLINE void tp_store_values(int32_t *g, int part, tp_vector values, int32_t limit,
                                      bool merge) {
    tp_wide *halves = (tp_wide *)g + 2 * part;
    tp_wide first = tp_g_of(tp_widen(values, 0), limit);
    tp_wide second = tp_g_of(tp_widen(values, 1), limit);
    halves[0] = merge ? tp_lower_wide(halves[0], first) : first;
    halves[1] = merge ? tp_lower_wide(halves[1], second) : second;
}

/* 0 to 15 across a row. */
TP_VECTOR_INLINE tp_vector tp_columns(int part) {
    static const uint8_t columns[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return tp_load_bytes(&columns[part * TP_VECTOR_WIDTH]);
}

TP_VECTOR_INLINE tp_row *tp_edge(tp_visit *visit, int32_t side) {
    tp_frame *frame = &visit->frames[side == TP_LEFT || side == TP_RIGHT];
    return &frame->values[side >= TP_RIGHT ? TP_BLOCK_STRIDE : 0];
}

TP_VECTOR_INLINE void tp_load_frames(tp_visit *restrict visit, const tp_block *restrict block) {
    static const int16_t bits[TP_PATCH] = {0x1,    0x2,    0x4,    0x8,      0x10,  0x20,
                                           0x40,   0x80,   0x100,  0x200,    0x400, 0x800,
                                           0x1000, 0x2000, 0x4000, INT16_MIN};
    tp_row column_bits;
    memcpy(&column_bits, bits, sizeof bits);
    const tp_block_inside *inside = block->inside;
    tp_frame *frame = &visit->frames[0];
#pragma GCC unroll 16
    for (int y = 0; y < TP_PATCH; y++) {
        for (int part = 0; part < TP_ROW_PARTS; part++) {
            tp_vector closed = (column_bits.parts[part] & (int16_t)inside->ground.open[y]) == 0;
            tp_vector costs = tp_load_bytes(&inside->ground.costs[y][part * TP_VECTOR_WIDTH]);
            frame->costs[y].parts[part] = tp_higher(costs, closed & TP_WALL_COST);
            frame->values[y].parts[part] =
                block->has_g ? tp_values_of(inside->g[y], part, visit->limit) : (tp_vector){0};
        }
    }
    tp_transpose_rows(visit->frames[1].costs, frame->costs);
}

/* Merges two opposite seams, if either is due. True if so. */
TP_VECTOR_INLINE bool tp_merge_seams(tp_visit *visit, const tp_block *block, int32_t side) {
    const int32_t sides[2] = {side, tp_reverse_move(side)};
    if (!(block->due & (1U << sides[0] | 1U << sides[1]))) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        tp_vector *edge = tp_edge(visit, sides[i])->parts;
        for (int part = 0; part < TP_ROW_PARTS; part++) {
            tp_vector seam = tp_values_of(block->seams[sides[i]], part, visit->limit);
            edge[part] = tp_higher(edge[part], seam);
        }
    }
    return true;
}

/* Passes over the two frames in turn until they agree and no move gains. Returns the count. */
TP_VECTOR_INLINE uint32_t tp_settle(tp_visit *visit, const tp_block *block, tp_pass_rules rules) {
    tp_frame *frames = visit->frames;
    uint32_t passes = 0;
    if (tp_merge_seams(visit, block, TP_UP)) {
        tp_pass(&frames[0], rules);
        passes++;
    }
    tp_transpose_rows(frames[1].values, frames[0].values);
    bool merged = tp_merge_seams(visit, block, TP_LEFT);
    for (int turn = 1;; turn ^= 1, merged = false) {
        passes++;
        if (!tp_pass(&frames[turn], rules) && !merged &&
            !tp_has_straight_gain(&frames[turn ^ 1], rules)) {
            return passes;
        }
        tp_transpose_rows(frames[turn ^ 1].values, frames[turn].values);
    }
}

TP_VECTOR_INLINE uint32_t tp_settle_by_rule(const tp_sweep *sweep, tp_visit *visit,
                                            const tp_block *block, bool backwards) {
    tp_pass_rules rules = {
        .backwards = backwards, .straight = sweep->straight_cost, .slanting = sweep->slanting_cost};
    switch (sweep->model->diagonal) {
    case TP_DIAGONAL_STRICT:
        rules.diagonal = TP_DIAGONAL_STRICT;
        return tp_settle(visit, block, rules);
    case TP_DIAGONAL_LOOSE:
        rules.diagonal = TP_DIAGONAL_LOOSE;
        return tp_settle(visit, block, rules);
    case TP_DIAGONAL_ALWAYS:
        rules.diagonal = TP_DIAGONAL_ALWAYS;
        return tp_settle(visit, block, rules);
    default:
        rules.diagonal = TP_DIAGONAL_NEVER;
        return tp_settle(visit, block, rules);
    }
}

/* True if a value is so low that a move from it may have been lost below 0. */
TP_VECTOR_INLINE bool tp_store_frame(const tp_visit *restrict visit, tp_block *restrict block) {
    tp_block_inside *inside = block->inside;
    bool merge = block->has_g;
    tp_vector low = {0};
    for (int y = 0; y < TP_PATCH; y++) {
        for (int part = 0; part < TP_ROW_PARTS; part++) {
            tp_vector values = visit->frames[0].values[y].parts[part];
            tp_store_values(inside->g[y], part, values, visit->limit, merge);
            low |= values & (values <= TP_DEAREST_MOVE);
        }
    }
    block->has_g = true;
    return tp_any(low);
}

enum { TP_MOST_SEAM_RISE = TP_BLOCK_STRIDE * TP_ORTHOGONAL_COST * TP_HIGHEST_SCALE };
_Static_assert(TP_TOP_VALUE + 2 * TP_MOST_SEAM_RISE <= INT16_MAX, "a value less a rise fits");

/* The heuristic at the start of a seam, and how much it rises from there. That is exact for one
 * goal, and otherwise a bound taken from the seam's two ends. */
TP_VECTOR_INLINE int32_t tp_estimate_seam(const tp_guide *guide, const tp_block *block,
                                          int32_t side, const tp_row *gains, tp_row *rise) {
    tp_point first = tp_offset(block->corner, tp_seam_offset(side, 0));
    bool level = side == TP_UP || side == TP_DOWN;
    int16_t slope = (int16_t)(TP_ORTHOGONAL_COST * guide->scale);
    if (tp_guide_is_plain(guide)) {
        tp_goals *goal = guide->goals;
        int32_t along = level ? first.x - goal->low.x : first.y - goal->low.y;
        int32_t apart = tp_abs(level ? first.y - goal->low.y : first.x - goal->low.x);
        int16_t saved = (int16_t)(goal->metric == TP_HEURISTIC_OCTILE ? 6 * guide->scale : 0);
        for (int part = 0; part < TP_ROW_PARTS; part++) {
            tp_vector ahead = tp_columns(part) + (int16_t)along;
            ahead = tp_higher(ahead, -ahead);
            tp_vector slanting = tp_lower(ahead, (tp_vector){0} + (int16_t)apart);
            rise->parts[part] = (ahead - (int16_t)tp_abs(along)) * slope -
                                (slanting - (int16_t)tp_min(tp_abs(along), apart)) * saved;
        }
        return tp_goals_distance(goal, first) * guide->scale;
    }
    uint32_t reached = 0;
    for (int i = 0; guide->joined && i < TP_PATCH; i++) {
        reached |= (uint32_t)(gains->parts[i / TP_VECTOR_WIDTH][i % TP_VECTOR_WIDTH] != 0) << i;
    }
    int32_t ends[2];
    tp_guide_ends(guide, first, (tp_point){level, !level}, TP_PATCH, reached, ends);
    int16_t in_all = (int16_t)(ends[1] - ends[0]);
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        tp_vector columns = tp_columns(part);
        rise->parts[part] =
            tp_higher(-columns * slope, in_all - (TP_BLOCK_STRIDE - columns) * slope);
    }
    return ends[0];
}

/* Gives the neighbour the seam if any of it improved. True if so. */
TP_VECTOR_INLINE bool tp_share_seam(tp_sweep *sweep, tp_visit *visit, tp_block *block,
                                    int32_t side) {
    int32_t *seam = block->seams[side];
    tp_row gains;
    tp_vector best = {0};
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        tp_vector edge = tp_edge(visit, side)->parts[part];
        gains.parts[part] = edge & (edge > tp_values_of(seam, part, visit->limit));
        best = tp_higher(best, gains.parts[part]);
    }
    tp_point corner = tp_corner_beside(block, side);
    tp_block *neighbour =
        tp_any(best) && (corner.x | corner.y) >= 0 ? tp_sweep_home(sweep, corner) : NULL;
    if (!neighbour) {
        return false;
    }
    tp_row rise;
    int32_t h = tp_estimate_seam(sweep->guide, block, side, &gains, &rise);
    tp_vector soonest = {0};
    tp_vector worst = {0};
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        tp_vector gain = gains.parts[part];
        soonest = tp_higher(soonest, (gain + TP_MOST_SEAM_RISE - rise.parts[part]) & (gain > 0));
        worst = tp_higher(worst, (TP_TOP_VALUE - gain) & (gain > 0));
        tp_store_values(seam, part, gain, visit->limit, true);
    }
    memcpy(neighbour->seams[tp_reverse_move(side)], seam, sizeof block->seams[side]);
    neighbour->due |= 1U << tp_reverse_move(side);
    int32_t key = visit->limit + h + TP_MOST_SEAM_RISE - tp_greatest(soonest);
    tp_sweep_queue(sweep, neighbour, tp_max(key, 0), visit->limit - tp_greatest(best),
                   visit->limit - TP_TOP_VALUE + tp_greatest(worst));
    return true;
}

TP_VECTOR_INLINE uint32_t tp_visit_whole(tp_sweep *sweep, tp_block *block) {
    tp_visit visit;
    visit.limit = block->base + TP_TOP_VALUE;
    tp_load_frames(&visit, block);
    uint32_t passes = sweep->backwards ? tp_settle_by_rule(sweep, &visit, block, true)
                                       : tp_settle_by_rule(sweep, &visit, block, false);
    sweep->ticks += passes * TP_PASS_TICKS;

    /* Values span too little for the dearest ground. What lies beyond gets a visit of its own. */
    int32_t unfinished = visit.limit - TP_DEAREST_MOVE;
    bool has_rest = tp_store_frame(&visit, block) || block->highest >= unfinished;
    block->base = TP_UNREACHED;
    block->highest = 0;
    block->due = 0;
    uint32_t queued = 0;
#pragma GCC unroll 4
    for (int32_t side = 0; side < TP_SIDES; side++) {
        queued |= (uint32_t)tp_share_seam(sweep, &visit, block, side) << side;
    }
    if (TP_RARELY(has_rest)) {
        tp_sweep_queue_rest(sweep, block, unfinished);
    }
    return queued;
}

#endif
