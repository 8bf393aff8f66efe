/* `shortest` by sweeps: visits blocks until the cheapest target is certain, then traces back. */
#include <string.h>

#include "lib/search/orders/targets.h"
#include "lib/search/shortest/attempt.h"
#include "lib/search/sweep/route.h"

enum { TARGET_TICKS = 8, TARGETS_PER_TICK = 4, VISIT_WORK = 200 };

static void mark_targets(tp_sweep *sweep, tp_points targets) {
    enum { BYTES = TP_PATCH * sizeof(uint16_t) };
    for (uint32_t i = 0; i < targets.count; i++) {
        tp_point at = targets.points[i];
        tp_block *block = tp_sweep_home(sweep, at);
        if (block && !block->targets) {
            uint16_t *rows = tp_scratch_take(sweep->model->scratch, BYTES);
            block->targets = rows ? memset(rows, 0, BYTES) : NULL;
        }
        if (block && block->targets) {
            block->targets[at.y - block->corner.y] |= (uint16_t)tp_bit(at.x - block->corner.x);
        }
        sweep->ticks += TARGET_TICKS;
    }
}

/* The lowest (g, index) of any target so far. */
typedef struct best_target {
    int32_t g;
    tp_point at;
} best_target;

static void note_targets(tp_sweep *sweep, const tp_block *block, best_target *best) {
    uint32_t count = 0;
    for (int32_t y = 0; y < TP_PATCH; y++) {
        for (uint32_t row = block->targets[y]; row; row &= row - 1, count++) {
            int32_t g = block->inside->g[y][tp_lowest_bit(row)];
            tp_point at = tp_offset(block->corner, (tp_point){tp_lowest_bit(row), y});
            if (g < best->g || (g == best->g && tp_place(at) < tp_place(best->at))) {
                *best = (best_target){g, at};
            }
        }
    }
    sweep->ticks += count / TARGETS_PER_TICK;
}

/* A trace shows a queued block by the cheapest position that has come into it. */
static tp_point entry_of(const tp_block *block) {
    for (int32_t side = 0; side < TP_SIDES; side++) {
        for (int32_t i = 0; tp_has_bit(block->due, side) && i < TP_PATCH; i++) {
            if (block->seams[side][i] == block->base) {
                return tp_offset(block->corner, tp_seam_offset(side, i));
            }
        }
    }
    int32_t i = 0;
    while (block->inside->g[i / TP_PATCH][i % TP_PATCH] != block->base) {
        i++;
    }
    return tp_offset(block->corner, (tp_point){i % TP_PATCH, i / TP_PATCH});
}

static void visit_and_trace(tp_attempt *attempt, tp_sweep *sweep, tp_block *block) {
    tp_point at = entry_of(block);
    tp_trace_take(attempt->search, at, block->base, tp_guide_peek(&attempt->guide, at));
    for (uint32_t queued = tp_sweep_visit(sweep, block); queued; queued &= queued - 1) {
        const tp_block *next = tp_sweep_home(sweep, tp_corner_beside(block, tp_lowest_bit(queued)));
        at = entry_of(next);
        tp_trace_open(attempt->search, at, next->base, tp_guide_peek(&attempt->guide, at));
    }
}

static bool charge(tp_attempt *attempt, tp_sweep *sweep, uint32_t steps) {
    uint32_t ticks = sweep->ticks + tp_attempt_take_goal_ticks(attempt);
    sweep->ticks = 0;
    tp_scratch_spend(attempt->search->scratch, (uint64_t)steps * VISIT_WORK);
    return tp_charge(attempt->search, steps, ticks);
}

/* Goes on until every key is above the target's cost, for any route as cheap may win a tie. */
static tp_outcome visit_blocks(tp_attempt *attempt, tp_sweep *sweep, best_target *best) {
    tp_search *search = attempt->search;
    int32_t max_cost =
        attempt->max_cost < TP_UNREACHED ? (int32_t)attempt->max_cost : TP_UNREACHED - 1;
    tp_block *block;
    while ((block = tp_sweep_peek(sweep)) && block->key <= tp_min(best->g, max_cost)) {
        if (block->base > TP_HIGHEST_BASE) {
            return TP_HAND_OVER;
        }
        if (!charge(attempt, sweep, 1)) {
            return TP_OUT_OF_STEPS;
        }
        if (search->options->trace) {
            visit_and_trace(attempt, sweep, block);
        } else {
            tp_sweep_visit(sweep, block);
        }
        if (!block->has_g || (attempt->tests_targets &&
                              !tp_test_targets(search, block, tp_min(best->g, max_cost)))) {
            return TP_OUT_OF_STEPS;
        }
        if (block->targets) {
            note_targets(sweep, block, best);
        }
        if (search->result->steps >= attempt->next_probe && best->g == TP_UNREACHED) {
            tp_outcome outcome = tp_attempt_probe(attempt);
            if (outcome != TP_GOING_ON) {
                return outcome;
            }
        }
    }
    if (best->g <= max_cost) {
        return TP_REACHED;
    }
    /* A heuristic leaves out what leads away from the targets, unless the queue ran dry on foot. */
    bool all_seen = !attempt->guide.goals || (!block && !search->joined.uses_portals);
    return all_seen ? TP_ALL_SEEN : TP_START_ENCLOSED;
}

static tp_point first_listed(const tp_attempt *attempt, const tp_sweep *sweep, best_target best) {
    for (uint32_t i = 0; i < attempt->targets.count; i++) {
        if (tp_sweep_g(sweep, attempt->targets.points[i]) == best.g) {
            return attempt->targets.points[i];
        }
    }
    return best.at;
}

tp_outcome tp_sweep_search(tp_attempt *attempt) {
    tp_search *search = attempt->search;
    const tp_guide *guide = &attempt->guide;
    tp_sweep sweep;
    if (!tp_sweep_begin(&sweep, guide, false, guide->joined || !guide->goals)) {
        return TP_OUT_OF_STEPS;
    }
    mark_targets(&sweep, attempt->targets);
    tp_sweep_seed(&sweep, search->options->from, 0);
    best_target best = {.g = TP_UNREACHED};
    tp_outcome outcome = visit_blocks(attempt, &sweep, &best);
    if (!tp_scratch_proceed(search->scratch, 0)) {
        outcome = TP_OUT_OF_STEPS;
    } else if (outcome == TP_REACHED) {
        tp_sweep_give_route(&sweep, search, first_listed(attempt, &sweep, best));
    } else if (search->options->partial &&
               (tp_sweep_find_closest(&sweep, search) || outcome == TP_ALL_SEEN)) {
        tp_sweep_give_route(&sweep, search, search->closest.at);
    }
    outcome = charge(attempt, &sweep, 0) ? outcome : TP_OUT_OF_STEPS;
    tp_sweep_end(&sweep);
    return outcome;
}
