/* The blocks and their queue. visit.h does the work inside a block. */
#include "lib/search/sweep/sweep.h"

#include "lib/base/check.h"
#include "lib/base/tuned.h"

enum {
    REST_TICKS = 24,
    LARGE_UNIT_TICKS = 6,
    PORTALS_PER_TICK = 2,
    HOP_TICKS = 12,
    SEED_TICKS = 24
};

bool tp_sweep_begin(tp_sweep *sweep, const tp_guide *guide, bool backwards, bool takes_portals) {
    const tp_model *model = guide->model;
    const tp_map_facts *facts = &model->map->facts;
    int32_t across = (facts->width - 1) / TP_BLOCK_STRIDE + 1;
    int32_t down = (facts->height - 1) / TP_BLOCK_STRIDE + 1;
    *sweep = (tp_sweep){
        .model = model,
        .guide = guide,
        .takes_portals = takes_portals && model->map->portals,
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

static tp_portal_range portals_at_home(tp_sweep *sweep, tp_point corner) {
    const tp_portals *portals = sweep->model->map->portals;
    const tp_map_facts *facts = &sweep->model->map->facts;
    tp_end near = sweep->backwards ? TP_TO_END : TP_FROM_END;
    tp_point last = {tp_min(corner.x + TP_BLOCK_STRIDE, facts->width) - 1,
                     tp_min(corner.y + TP_BLOCK_STRIDE, facts->height) - 1};
    tp_portal_range band = tp_portals_between(portals, near, tp_place(corner), tp_place(last));
    sweep->ticks += HOP_TICKS + (uint32_t)(band.end - band.next) / PORTALS_PER_TICK;
    size_t count = 0;
    for (const uint64_t *entry = band.next; entry != band.end; entry++) {
        count += tp_within(tp_near_end(*entry).x, corner.x, last.x);
    }
    uint64_t *own = count ? tp_scratch_take(sweep->model->scratch, count * sizeof *own) : NULL;
    tp_portal_range found = {own, own};
    for (const uint64_t *entry = band.next; own && entry != band.end; entry++) {
        if (tp_within(tp_near_end(*entry).x, corner.x, last.x)) {
            *own++ = *entry;
            found.end = own;
        }
    }
    return found;
}

static bool load_inside(tp_sweep *sweep, tp_block *block) {
    if (block->inside) {
        return true;
    }
    block->inside = tp_scratch_take(sweep->model->scratch, sizeof *block->inside);
    if (block->inside) {
        tp_model_read_patch(sweep->model, block->corner, &block->inside->ground);
        block->inside->portals = sweep->takes_portals ? portals_at_home(sweep, block->corner)
                                                      : (tp_portal_range){NULL, NULL};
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
    int32_t h = g < tp_sweep_g(sweep, at) ? tp_guide_at(sweep->guide, at) : TP_NO_WAY;
    tp_block *block = h != TP_NO_WAY ? tp_sweep_home(sweep, at) : NULL;
    if (!block || !load_inside(sweep, block)) {
        return;
    }
    if (!block->has_g) {
        fill_unreached(block->inside->g, TP_PATCH);
        block->has_g = true;
        sweep->ticks += SEED_TICKS;
    }
    block->inside->g[at.y - block->corner.y][at.x - block->corner.x] = g;
    tp_sweep_queue(sweep, block, g + h, g, g);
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
        /* With portals, the block may lie in several zones. */
        enum { HALF = TP_PATCH / 2 };
        const tp_guide *guide = sweep->guide;
        tp_point middle = tp_offset(block->corner, (tp_point){HALF, HALF});
        int32_t h = guide->joined
                        ? 0
                        : tp_guide_at(guide, middle) - tp_manhattan(HALF, HALF) * guide->scale;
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

static uint32_t visit_by_processor(tp_sweep *sweep, tp_block *block) {
#if TP_HAS_TUNED
    if (TP_RUN_TUNED) {
        return tp_visit_block_avx2(sweep, block);
    }
#endif
    return tp_visit_block(sweep, block);
}

static void take_portals(tp_sweep *sweep, const tp_block *block, int32_t base) {
    for (const uint64_t *entry = block->inside->portals.next; entry != block->inside->portals.end;
         entry++, sweep->ticks++) {
        int32_t g = tp_sweep_g(sweep, tp_near_end(*entry));
        tp_portal_range one = {entry, entry + 1};
        tp_hop hop;
        /* A g below the visit's base has been passed on before. */
        if (g >= base && g < TP_UNREACHED && tp_next_hop(sweep->model, &one, &hop)) {
            tp_sweep_seed(sweep, hop.far, g + hop.cost);
            sweep->ticks += HOP_TICKS;
        }
    }
}

uint32_t tp_sweep_visit(tp_sweep *sweep, tp_block *block) {
    tp_heap_pop(&sweep->queue);
    block->key = TP_UNREACHED;
    if (!load_inside(sweep, block)) {
        return 0;
    }
    int32_t base = block->base;
    uint32_t queued = visit_by_processor(sweep, block);
    take_portals(sweep, block, base);
    return queued;
}
