/* Relaxes every move inside a block, a row at a time, until none improves anything.
 *
 * It works on *values*: TP_TOP_VALUE less how far a position's g is above a base, and 0 for
 * unreached. Higher is better, so relaxing is a subtraction and a maximum, and a mask forbids a
 * move. */
#ifndef TP_SEARCH_SWEEP_PASSES_H
#define TP_SEARCH_SWEEP_PASSES_H

#include "lib/movement/patch.h"
#include "lib/search/sweep/vector.h"

/* A closed position costs so much that no value survives entering it. */
enum { TP_WALL_COST = 2340, TP_TOP_VALUE = TP_ORTHOGONAL_COST * TP_WALL_COST };
_Static_assert(TP_DIAGONAL_COST *TP_WALL_COST <= INT16_MAX, "no subtraction overflows");
_Static_assert(TP_TOP_VALUE > 2 * TP_DEAREST_MOVE, "each base gets further than the last");
_Static_assert(sizeof(tp_row) == TP_PATCH * sizeof(int16_t), "a row spans a block");

/* A block as it lies, or transposed. */
typedef struct tp_frame {
    tp_row values[TP_PATCH], costs[TP_PATCH];
} tp_frame;

/* The first two are constant in each copy of the loops. The others are not, as compilers would turn
 * each multiplication by a constant into three slower operations. */
typedef struct tp_pass_rules {
    tp_diagonal diagonal;
    bool backwards;             /* a move costs what the position that it leaves does */
    int16_t straight, slanting; /* the cost of each kind of move, on ground of cost 1 */
} tp_pass_rules;

TP_VECTOR_INLINE tp_vector tp_from_sides(const tp_vector row[TP_ROW_PARTS], int part) {
    tp_vector left = tp_from_left(row, part);
    tp_vector right = tp_from_right(row, part);
    return tp_higher(left, right);
}

/* The best of the two values that reach each position of a row diagonally. A diagonal passes
 * between one position of this row and one of the row before. */
TP_VECTOR_INLINE tp_vector tp_from_diagonals(const tp_vector before[], const tp_vector open[],
                                             tp_vector open_before, int part,
                                             tp_diagonal diagonal) {
    if (diagonal == TP_DIAGONAL_ALWAYS) {
        return tp_from_sides(before, part);
    }
    tp_vector above_open[TP_ROW_PARTS];
    for (int each = 0; each < TP_ROW_PARTS; each++) {
        above_open[each] = before[each] & open[each];
    }
    tp_vector passing = tp_from_sides(above_open, part);
    if (diagonal == TP_DIAGONAL_STRICT) {
        return passing & open_before;
    }
    tp_vector passing_other = tp_from_sides(before, part) & open_before;
    return tp_higher(passing, passing_other);
}

/* One move along the row. Without diagonals, a staircase would else take a pass for each stair. */
TP_VECTOR_INLINE void tp_relax_along(tp_vector row[], const tp_vector costs[],
                                     const tp_vector open[], tp_pass_rules rules) {
    tp_vector leaving[TP_ROW_PARTS];
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        leaving[part] = rules.backwards ? row[part] - costs[part] * rules.straight : row[part];
    }
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        tp_vector offer = tp_from_sides(leaving, part);
        offer = rules.backwards ? offer & open[part] : offer - costs[part] * rules.straight;
        row[part] = tp_higher(row[part], offer);
    }
}

/* Relaxes the moves from row `from`, whose values are in `carried`, into the row beside it. Leaves
 * that row's values in `carried`, and returns the bits that changed. */
TP_VECTOR_INLINE tp_vector tp_relax_row(tp_frame *frame, int from, int to, tp_vector carried[],
                                        tp_pass_rules rules) {
    const tp_vector *costs = frame->costs[to].parts;
    const tp_vector *costs_before = frame->costs[from].parts;
    tp_vector *values = frame->values[to].parts;
    tp_vector open[TP_ROW_PARTS];
    tp_vector slanting[TP_ROW_PARTS];
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        open[part] = costs[part] < TP_WALL_COST;
        slanting[part] =
            rules.backwards ? carried[part] - costs_before[part] * rules.slanting : carried[part];
    }
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        tp_vector paid = rules.backwards ? costs_before[part] : costs[part];
        tp_vector straight = carried[part] - paid * rules.straight;
        straight = rules.backwards ? straight & open[part] : straight;
        carried[part] = tp_higher(values[part], straight);
        if (rules.diagonal != TP_DIAGONAL_NEVER) {
            tp_vector offer = tp_from_diagonals(slanting, open, costs_before[part] < TP_WALL_COST,
                                                part, rules.diagonal);
            offer = rules.backwards ? offer & open[part] : offer - paid * rules.slanting;
            carried[part] = tp_higher(carried[part], offer);
        }
    }
    if (rules.diagonal == TP_DIAGONAL_NEVER) {
        tp_relax_along(carried, costs, open, rules);
    }
    tp_vector changed = {0};
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        changed |= values[part] ^ carried[part];
        values[part] = carried[part];
    }
    return changed;
}

/* A *pass* goes down the frame and up it at once, as each row must wait for the one before. True if
 * it changed anything. */
TP_VECTOR_INLINE bool tp_pass(tp_frame *frame, tp_pass_rules rules) {
    enum { LAST = TP_PATCH - 1 };
    tp_vector down[TP_ROW_PARTS];
    tp_vector up[TP_ROW_PARTS];
    for (int part = 0; part < TP_ROW_PARTS; part++) {
        down[part] = frame->values[0].parts[part];
        up[part] = frame->values[LAST].parts[part];
    }
    tp_vector changed = {0};
    for (int row = 0; row < LAST; row++) {
        changed |= tp_relax_row(frame, row, row + 1, down, rules);
        changed |= tp_relax_row(frame, LAST - row, LAST - row - 1, up, rules);
    }
    return tp_any(changed);
}

/* Whether a move straight up or down would improve anything. These are the only moves that a pass
 * over the other frame does not try. */
TP_VECTOR_INLINE bool tp_has_straight_gain(const tp_frame *frame, tp_pass_rules rules) {
    tp_vector gains = {0};
    for (int row = 1; row < TP_PATCH; row++) {
        for (int part = 0; part < TP_ROW_PARTS; part++) {
            tp_vector upper = frame->values[row - 1].parts[part];
            tp_vector lower = frame->values[row].parts[part];
            tp_vector upper_cost = frame->costs[row - 1].parts[part];
            tp_vector lower_cost = frame->costs[row].parts[part];
            tp_vector down = upper - (rules.backwards ? upper_cost : lower_cost) * rules.straight;
            tp_vector up = lower - (rules.backwards ? lower_cost : upper_cost) * rules.straight;
            if (rules.backwards) {
                down &= lower_cost < TP_WALL_COST;
                up &= upper_cost < TP_WALL_COST;
            }
            gains |= (down > lower) | (up > upper);
        }
    }
    return tp_any(gains);
}

#endif
