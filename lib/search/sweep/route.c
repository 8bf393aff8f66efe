#include "lib/search/sweep/route.h"

enum { POSITION_TICKS = 1, CLOSEST_TICKS = 16 };

/* The blocks that hold a position and have been visited: up to four, at a corner. */
typedef struct holders {
    const tp_block *blocks[4];
    int count;
} holders;

static holders holders_of(const tp_sweep *sweep, tp_point at) {
    int32_t columns = at.x > 0 && at.x % TP_BLOCK_STRIDE == 0 ? 2 : 1;
    int32_t rows = at.y > 0 && at.y % TP_BLOCK_STRIDE == 0 ? 2 : 1;
    tp_block *const *home = &sweep->grid[tp_home_cell(sweep, at)];
    holders found = {.count = 0};
    for (int32_t up = 0; up < rows; up++) {
        for (int32_t left = 0; left < columns; left++) {
            const tp_block *block = home[-up * sweep->across - left];
            if (block && block->has_g) {
                found.blocks[found.count++] = block;
            }
        }
    }
    return found;
}

static tp_point within(const tp_block *block, tp_point at) {
    return (tp_point){at.x - block->corner.x, at.y - block->corner.y};
}

static bool is_off_seams(const tp_block *block, tp_point at) {
    at = within(block, at);
    return (uint32_t)(at.x - 1) < TP_BLOCK_STRIDE - 1 && (uint32_t)(at.y - 1) < TP_BLOCK_STRIDE - 1;
}

/* The first move back that accounts for `g`, or TP_MOVE_COUNT if the block has none. Before the
 * sweep has finished, a neighbour may have become cheaper still. */
TP_INLINE int32_t first_move_back(const tp_model *model, const tp_block *block, tp_point at,
                                  int32_t g, int32_t cost) {
    const tp_block_inside *inside = block->inside;
    at = within(block, at);
    for (uint32_t moves = tp_patch_moves(model, &inside->ground, at); moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point before = tp_offset(at, tp_moves[move]);
        if (inside->g[before.y][before.x] <= g - tp_move_cost(move) * cost) {
            return move;
        }
    }
    return TP_MOVE_COUNT;
}

/* The first portal into a position that accounts for `g`, where no move does. */
static tp_stretch hop_back(tp_sweep *sweep, tp_point at, int32_t g) {
    tp_portal_range portals = tp_model_portals(sweep->model, TP_TO_END, at);
    tp_hop hop = {.far = at};
    while (tp_next_hop(sweep->model, &portals, &hop) && tp_sweep_g(sweep, hop.far) > g - hop.cost) {
        sweep->ticks += POSITION_TICKS;
    }
    return (tp_stretch){{hop.far.x - at.x, hop.far.y - at.y}, 1, hop.cost};
}

TP_INLINE tp_stretch step_back_from(tp_sweep *sweep, const holders *around, tp_point at) {
    int32_t g = TP_UNREACHED;
    int32_t cost = 0;
    for (int i = 0; i < around->count; i++) {
        const tp_block *block = around->blocks[i];
        tp_point own = within(block, at);
        g = tp_min(g, block->inside->g[own.y][own.x]);
        cost = block->inside->ground.costs[own.y][own.x];
    }
    int32_t move = TP_MOVE_COUNT;
    for (int i = 0; i < around->count; i++) {
        move = tp_min(move, first_move_back(sweep->model, around->blocks[i], at, g, cost));
    }
    return TP_RARELY(move == TP_MOVE_COUNT)
               ? hop_back(sweep, at, g)
               : (tp_stretch){tp_moves[move], 1, tp_move_cost(move) * cost};
}

void tp_sweep_give_route(tp_sweep *sweep, tp_search *search, tp_point end) {
    tp_route_begin(search, end);
    holders around = {.count = 0};
    tp_stretch run = {.count = 0};
    for (tp_point at = end; !tp_same_point(at, search->options->from);) {
        if (around.count != 1 || !is_off_seams(around.blocks[0], at)) {
            around = holders_of(sweep, at);
        }
        tp_stretch step = step_back_from(sweep, &around, at);
        if (tp_same_point(step.step_back, run.step_back) && step.cost_each == run.cost_each) {
            run.count++;
        } else {
            tp_route_step_back(search, run.step_back, run.count, run.cost_each);
            run = step;
        }
        at = tp_offset(at, step.step_back);
    }
    tp_route_step_back(search, run.step_back, run.count, run.cost_each);
    tp_route_finish(search);
    sweep->ticks += search->result->length * POSITION_TICKS;
}

/* No position of a block is farther than this from its middle. */
enum { HALF = TP_PATCH / 2, BLOCK_REACH = HALF * TP_DIAGONAL_COST };

static int32_t middle_distance(tp_search *search, const tp_block *block) {
    return tp_search_shortfall(search, tp_offset(block->corner, (tp_point){HALF, HALF}));
}

static bool consider_block(tp_search *search, const tp_block *block) {
    bool closer = false;
    for (int32_t y = 0; y < TP_PATCH; y++) {
        for (int32_t x = 0; x < TP_PATCH; x++) {
            if (block->inside->g[y][x] == TP_UNREACHED) {
                continue;
            }
            tp_point at = tp_offset(block->corner, (tp_point){x, y});
            int32_t excess = tp_search_shortfall(search, at) - search->closest.shortfall;
            if (excess <= 0) {
                closer |= tp_search_consider(search, at, block->inside->g[y][x]);
            } else {
                x += (excess - 1) / TP_ORTHOGONAL_COST;
            }
        }
    }
    return closer;
}

bool tp_sweep_find_closest(tp_sweep *sweep, tp_search *search) {
    const tp_block *likeliest = NULL;
    int32_t lowest = INT32_MAX;
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        int32_t distance = block->has_g ? middle_distance(search, block) : INT32_MAX;
        likeliest = distance < lowest ? block : likeliest;
        lowest = tp_min(lowest, distance);
        sweep->ticks++;
    }
    bool closer = likeliest && consider_block(search, likeliest);
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        if (block->has_g && block != likeliest &&
            middle_distance(search, block) - BLOCK_REACH <= search->closest.shortfall) {
            closer |= consider_block(search, block);
            sweep->ticks += CLOSEST_TICKS;
        }
    }
    return closer;
}
