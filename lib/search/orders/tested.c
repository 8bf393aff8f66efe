/* Tests positions for being targets, a block at a time. */
#include <string.h>

#include "lib/search/orders/targets.h"
#include "lib/search/ticks.h"

enum { GOALS_PER_TICK = 6, NEAR_GOAL_TICKS = 4 };

/* A block's `targets` is the start of this. */
typedef struct tests {
    uint16_t targets[TP_PATCH];
    uint16_t unknown[TP_PATCH]; /* in the shape of some goal, which may or may not be in sight */
    uint16_t goal_count;
    uint16_t goals[]; /* those whose shapes meet the block */
} tests;

int32_t tp_first_goal_in_range(const tp_search *search, tp_point at) {
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (tp_in_range(&search->range, at, search->goals.points[i])) {
            return (int32_t)i;
        }
    }
    return -1;
}

/* Adds the positions of a block that are in a goal's shape. False if there are none. */
static bool cover(const tp_search *search, tp_point corner, tp_point goal,
                  uint16_t covered[TP_PATCH]) {
    const tp_order_range *range = &search->range;
    tp_span rows = tp_range_rows(range, goal);
    tp_span widest = tp_range_columns(range, goal, goal.y);
    rows = (tp_span){tp_max(rows.first, corner.y), tp_min(rows.last, corner.y + TP_PATCH - 1)};
    if (rows.first > rows.last || widest.last < corner.x || widest.first >= corner.x + TP_PATCH) {
        return false;
    }
    bool any = false;
    for (int32_t y = rows.first; y <= rows.last; y++) {
        tp_span row = tp_range_columns(range, goal, y);
        int32_t first = tp_max(row.first - corner.x, 0);
        int32_t last = tp_min(row.last - corner.x, TP_PATCH - 1);
        if (first <= last) {
            covered[y - corner.y] |= (uint16_t)(tp_bits_from(first) & tp_bits_through(last));
            any = true;
        }
    }
    tp_scratch_count_ticks(search->scratch, NEAR_GOAL_TICKS);
    return any;
}

static tests *begin_tests(const tp_search *search, const tp_block *block) {
    const tp_orders *orders = search->orders;
    uint16_t covered[TP_PATCH] = {0};
    uint16_t near[TP_LIMIT_GOALS];
    uint16_t count = 0;
    for (uint32_t i = 0; i < search->goals.count; i++) {
        near[count] = (uint16_t)i;
        bool meets = cover(search, block->corner, search->goals.points[i], covered);
        count = (uint16_t)(count + (meets && orders->in_sight));
    }
    tp_scratch_count_ticks(search->scratch, search->goals.count / GOALS_PER_TICK);
    tests *made = tp_scratch_take(search->scratch, sizeof *made + count * sizeof *near);
    if (!made) {
        return NULL;
    }
    for (int32_t y = 0; y < TP_PATCH; y++) {
        /* The last row and column are at home in the next blocks. */
        uint16_t own = y < TP_BLOCK_STRIDE ? block->inside->ground.open[y] & (UINT16_MAX >> 1) : 0;
        made->unknown[y] = orders->in_sight ? covered[y] & own : 0;
        made->targets[y] =
            (uint16_t)((orders->flee ? ~covered[y] : covered[y]) & own & ~made->unknown[y]);
    }
    made->goal_count = count;
    memcpy(made->goals, near, count * sizeof *near);
    return made;
}

static bool test_position(tp_search *search, tests *known, tp_point at) {
    bool in_range = false;
    for (uint32_t i = 0; !in_range && i < known->goal_count; i++) {
        in_range = tp_in_range(&search->range, at, search->goals.points[known->goals[i]]);
        tp_scratch_count_ticks(search->scratch, i % GOALS_PER_TICK == 0);
        if (search->scratch->ticks >= TP_TICKS_PER_STEP * TP_TICKS_PER_STEP &&
            !tp_charge(search, 0, 0)) {
            return false;
        }
    }
    int32_t x = at.x % TP_BLOCK_STRIDE;
    int32_t y = at.y % TP_BLOCK_STRIDE;
    known->unknown[y] &= (uint16_t)~tp_bit(x);
    known->targets[y] |= (uint16_t)(in_range != search->orders->flee ? tp_bit(x) : 0);
    return true;
}

bool tp_test_targets(tp_search *search, tp_block *block, int32_t highest_g) {
    tests *known = block->targets ? (tests *)block->targets : begin_tests(search, block);
    if (!known) {
        return false;
    }
    block->targets = known->targets;
    for (int32_t y = 0; y < TP_PATCH; y++) {
        for (uint32_t row = known->unknown[y]; row; row &= row - 1) {
            int32_t x = tp_lowest_bit(row);
            int32_t g = block->inside->g[y][x];
            if (g > highest_g || g == TP_UNREACHED) {
                continue;
            }
            if (!test_position(search, known, tp_offset(block->corner, (tp_point){x, y}))) {
                return false;
            }
            highest_g = tp_has_bit(known->targets[y], x) ? g : highest_g;
        }
    }
    return true;
}
