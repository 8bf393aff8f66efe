/* The blocks and their queue. visit.h does the work inside a block. */
#include "lib/search/sweep/sweep.h"

#include "lib/base/tuned.h"

enum { REST_TICKS = 24, LARGE_UNIT_TICKS = 6 };

bool tp_sweep_begin(tp_sweep *sweep, const tp_model *model, tp_goals *guide, bool backwards) {
    const tp_map_facts *facts = &model->map->facts;
    int32_t across = (facts->width - 1) / TP_BLOCK_STRIDE + 1;
    int32_t down = (facts->height - 1) / TP_BLOCK_STRIDE + 1;
    *sweep = (tp_sweep){
        .model = model,
        .guide = guide,
        .scale = guide ? tp_min(model->lowest_cost, TP_HIGHEST_SCALE) : 0,
        .backwards = backwards,
        .straight_cost = TP_ORTHOGONAL_COST,
        .slanting_cost = TP_DIAGONAL_COST,
        .grid = tp_scratch_buffer(model->scratch, TP_BUFFER_BLOCKS,
                                  (size_t)across * (size_t)down * sizeof(tp_block *)),
        .across = across,
        .queue = {.scratch = model->scratch},
    };
    return sweep->grid != NULL;
}

void tp_sweep_end(tp_sweep *sweep) {
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        sweep->grid[block->cell] = NULL;
    }
}

static void fill_unreached(int32_t (*rows)[TP_PATCH], int count) {
    for (int row = 0; row < count; row++) {
        for (int i = 0; i < TP_PATCH; i++) {
            rows[row][i] = TP_UNREACHED;
        }
    }
}

tp_block *tp_sweep_home(tp_sweep *sweep, tp_point at) {
    uint32_t cell = tp_home_cell(sweep, at);
    if (sweep->grid[cell]) {
        return sweep->grid[cell];
    }
    tp_block *block = tp_scratch_take(sweep->model->scratch, sizeof *block);
    if (!block) {
        return NULL;
    }
    block->key = block->base = TP_UNREACHED;
    block->highest = 0;
    block->due = 0;
    block->targets = NULL;
    block->corner = (tp_point){at.x - at.x % TP_BLOCK_STRIDE, at.y - at.y % TP_BLOCK_STRIDE};
    block->cell = cell;
    block->has_g = false;
    block->inside = NULL;
    block->older = sweep->newest;
    fill_unreached(block->seams, TP_SIDES);
    sweep->newest = sweep->grid[cell] = block;
    return block;
}

static bool load_inside(tp_sweep *sweep, tp_block *block) {
    if (block->inside) {
        return true;
    }
    block->inside = tp_scratch_take(sweep->model->scratch, sizeof *block->inside);
    if (block->inside) {
        tp_model_read_patch(sweep->model, block->corner, &block->inside->ground);
        sweep->inside_count++;
        sweep->ticks += LARGE_UNIT_TICKS * (uint32_t)tp_highest_bit((uint64_t)sweep->model->size);
    }
    return block->inside != NULL;
}

void tp_sweep_queue(tp_sweep *sweep, tp_block *block, int32_t key, int32_t lowest,
                    int32_t highest) {
    block->base = tp_min(block->base, lowest);
    block->highest = tp_max(block->highest, highest);
    if (key < block->key) {
        block->key = key;
        tp_heap_push(&sweep->queue, (tp_pair){(uint64_t)key, block->cell});
    }
}

void tp_sweep_seed(tp_sweep *sweep, tp_point at, int32_t g) {
    tp_block *block = g < tp_sweep_g(sweep, at) ? tp_sweep_home(sweep, at) : NULL;
    if (!block || !load_inside(sweep, block)) {
        return;
    }
    if (!block->has_g) {
        fill_unreached(block->inside->g, TP_PATCH);
        block->has_g = true;
    }
    block->inside->g[at.y - block->corner.y][at.x - block->corner.x] = g;
    tp_sweep_queue(sweep, block, g + tp_sweep_estimate(sweep, at), g, g);
}

void tp_sweep_queue_rest(tp_sweep *sweep, tp_block *block, int32_t first) {
    int32_t(*g)[TP_PATCH] = block->inside->g;
    for (int32_t side = 0; side < TP_SIDES; side++) {
        for (int32_t i = 0; i < TP_PATCH; i++) {
            tp_point at = tp_seam_offset(side, i);
            g[at.y][at.x] = tp_min(g[at.y][at.x], block->seams[side][i]);
        }
    }
    int32_t lowest = TP_UNREACHED;
    int32_t highest = 0;
    for (int32_t y = 0; y < TP_PATCH; y++) {
        for (int32_t x = 0; x < TP_PATCH; x++) {
            lowest = tp_min(lowest, g[y][x] >= first ? g[y][x] : TP_UNREACHED);
            highest = tp_max(highest, g[y][x] < TP_UNREACHED ? g[y][x] : 0);
        }
    }
    sweep->ticks += REST_TICKS;
    if (lowest < TP_UNREACHED) {
        enum { HALF = TP_PATCH / 2 };
        int32_t h = tp_sweep_estimate(sweep, tp_offset(block->corner, (tp_point){HALF, HALF})) -
                    tp_manhattan(HALF, HALF) * sweep->scale;
        tp_sweep_queue(sweep, block, lowest + tp_max(h, 0), lowest, highest);
    }
}

tp_block *tp_sweep_peek(tp_sweep *sweep) {
    while (sweep->queue.count) {
        tp_pair first = sweep->queue.pairs[0];
        tp_block *block = sweep->grid[first.minor];
        if (first.major == (uint64_t)block->key) {
            return block;
        }
        tp_heap_pop(&sweep->queue);
    }
    return NULL;
}

uint32_t tp_sweep_visit(tp_sweep *sweep, tp_block *block) {
    tp_heap_pop(&sweep->queue);
    block->key = TP_UNREACHED;
    if (!load_inside(sweep, block)) {
        return 0;
    }
#if TP_HAS_TUNED
    if (TP_RUN_TUNED) {
        return tp_visit_block_avx2(sweep, block);
    }
#endif
    return tp_visit_block(sweep, block);
}
