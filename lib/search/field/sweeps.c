/* A field by sweeps: settles blocks in order of cost until enough positions are certain, then sorts
 * those by counting. */
#include <string.h>

#include "lib/base/tuned.h"
#include "lib/search/field/field.h"
#include "lib/search/sweep/links.h"
#include "lib/search/ticks.h"

enum { VISIT_WORK = 500, COUNT_WORK = 40, POSITION_WORK = 12 };

/* Narrow passages take too many visits for what they list, and dear ground too many counters. */
enum { FREE_VISITS = 32, STEPS_PER_VISIT = 24, FREE_COSTS = 4096, COSTS_PER_POSITION = 4 };

enum { HOME_POSITIONS = TP_BLOCK_STRIDE * TP_BLOCK_STRIDE, LINK_BITS = 4 };
_Static_assert(TP_PLACE_BITS + LINK_BITS <= 32, "a sorted entry is a place and a link");

/* The positions that cost up to some limit. */
typedef struct tally {
    uint32_t count;
    int32_t highest;
} tally;

static tally count_up_to(const tp_sweep *sweep, int32_t limit) {
    tally found = {0, 0};
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        for (int32_t y = 0; block->has_g && y < TP_BLOCK_STRIDE; y++) {
            for (int32_t x = 0; x < TP_PATCH; x++) {
                int32_t g = block->inside->g[y][x];
                int32_t counts = (g <= limit) & (x < TP_BLOCK_STRIDE);
                found.count += (uint32_t)counts;
                found.highest = tp_max(found.highest, g & -counts);
            }
        }
    }
    tp_scratch_spend(sweep->model->scratch, (uint64_t)sweep->inside_count * COUNT_WORK);
    return found;
}

/* Sweeps until all of the field is certain, or more of it than the budget. False if it gives up. */
static bool settle(const tp_field_options *options, tp_sweep *sweep, tally *certain) {
    uint32_t budget = (uint32_t)options->max_steps;
    int32_t max_cost =
        options->max_cost < TP_UNREACHED ? (int32_t)options->max_cost : TP_UNREACHED - 1;
    uint32_t next_count = budget / HOME_POSITIONS;
    uint32_t visits = 0;
    for (tp_block *block; (block = tp_sweep_peek(sweep)) && block->key <= max_cost;) {
        if (sweep->inside_count > next_count) {
            *certain = count_up_to(sweep, block->key - 1);
            if (certain->count > budget) {
                return true;
            }
            next_count = sweep->inside_count + sweep->inside_count / 16 +
                         (budget - certain->count) / HOME_POSITIONS;
        }
        if (++visits + sweep->ticks / TP_TICKS_PER_STEP > FREE_VISITS + budget / STEPS_PER_VISIT ||
            block->base > TP_HIGHEST_BASE ||
            !tp_scratch_proceed(sweep->model->scratch, VISIT_WORK)) {
            return false;
        }
        tp_sweep_visit(sweep, block);
    }
    *certain = count_up_to(sweep, max_cost);
    return true;
}

/* Turns `starts` into the place in the list of each cost's first position. */
static void find_starts(const tp_sweep *sweep, tally certain, uint32_t *starts) {
    memset(starts, 0, ((size_t)certain.highest + 1) * sizeof *starts);
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        for (int32_t y = 0; block->has_g && y < TP_BLOCK_STRIDE; y++) {
            for (int32_t x = 0; x < TP_BLOCK_STRIDE; x++) {
                int32_t g = block->inside->g[y][x];
                if (g <= certain.highest) {
                    starts[g]++;
                }
            }
        }
    }
    uint32_t before = 0;
    for (int32_t cost = 0; cost <= certain.highest; cost++) {
        before += starts[cost];
        starts[cost] = before - starts[cost];
    }
}

/* Deals one row of blocks out to the list, in order of index. */
static void sort_band(tp_block *const *band, int32_t count, int32_t highest, uint32_t *next,
                      uint32_t *sorted) {
    for (int32_t y = 0; y < TP_BLOCK_STRIDE; y++) {
        for (int32_t i = 0; i < count; i++) {
            const tp_block *block = band[i];
            if (!block || !block->has_g) {
                continue;
            }
            uint32_t place = tp_place((tp_point){block->corner.x, block->corner.y + y});
            for (uint32_t x = 0; x < TP_BLOCK_STRIDE; x++) {
                int32_t g = block->inside->g[y][x];
                if (g <= highest) {
                    sorted[next[g]++] = (place + x) << LINK_BITS | block->links[y][x];
                }
            }
        }
    }
}

static void sort_positions(const tp_sweep *sweep, int32_t highest, uint32_t *next,
                           uint32_t *sorted) {
    tp_point low = {INT32_MAX, INT32_MAX};
    tp_point high = {-1, -1};
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        low = (tp_point){tp_min(low.x, block->corner.x), tp_min(low.y, block->corner.y)};
        high = (tp_point){tp_max(high.x, block->corner.x), tp_max(high.y, block->corner.y)};
    }
    for (int32_t y = low.y; y <= high.y; y += TP_BLOCK_STRIDE) {
        sort_band(&sweep->grid[tp_home_cell(sweep, (tp_point){low.x, y})],
                  (high.x - low.x) / TP_BLOCK_STRIDE + 1, highest, next, sorted);
    }
}

static void list_positions(tp_field_query *query, tp_sweep *sweep, tally certain) {
    tp_scratch *scratch = query->model.scratch;
    uint32_t budget = (uint32_t)query->options->max_steps;
    uint32_t count = certain.count < budget ? certain.count : budget;
    if (!tp_scratch_proceed(scratch, (uint64_t)certain.count * POSITION_WORK)) {
        return;
    }
    uint32_t *ends =
        tp_scratch_buffer(scratch, TP_BUFFER_QUEUE, ((size_t)certain.highest + 1) * sizeof *ends);
    uint32_t *sorted = tp_scratch_buffer(scratch, TP_BUFFER_RUNS, certain.count * sizeof *sorted);
    tp_field_tile *tiles = tp_scratch_buffer(scratch, TP_BUFFER_RESULT, count * sizeof *tiles);
    if (!ends || !sorted || !tiles || !tp_sweep_find_links(sweep)) {
        return;
    }
    find_starts(sweep, certain, ends);
    sort_positions(sweep, certain.highest, ends, sorted);
    for (uint32_t i = 0, cost = 0; i < count; i++) {
        while (i == ends[cost]) {
            cost++;
        }
        tp_point at = tp_place_point(sorted[i] >> LINK_BITS);
        uint32_t link = sorted[i] % (1 << LINK_BITS);
        tiles[i] =
            (tp_field_tile){at, link == TP_NO_LINK ? at : tp_offset(at, tp_moves[link]), cost};
    }
    *query->result = (tp_field_result){.status = certain.count > budget ? TP_STATUS_EXHAUSTED
                                                                        : TP_STATUS_COMPLETE,
                                       .steps = (int32_t)count,
                                       .count = count,
                                       .tiles = tiles};
}

static bool by_sweeps(tp_field_query *query) {
    const tp_field_options *options = query->options;
    tp_sweep sweep;
    if (!tp_sweep_begin(&sweep, &query->model, NULL, options->direction == TP_DIRECTION_TO)) {
        return false;
    }
    for (uint32_t i = 0; i < options->source_count; i++) {
        if (tp_model_open(&query->model, options->sources[i])) {
            tp_sweep_seed(&sweep, options->sources[i], 0);
        }
    }
    tally certain;
    bool pays = settle(options, &sweep, &certain) &&
                (uint32_t)certain.highest < FREE_COSTS + certain.count * COSTS_PER_POSITION;
    if (pays) {
        list_positions(query, &sweep, certain);
    }
    tp_sweep_end(&sweep);
    return pays;
}

TP_TUNED_WHOLE static bool by_sweeps_tuned(tp_field_query *query) {
    return by_sweeps(query);
}

bool tp_field_by_sweeps(tp_field_query *query) {
    return TP_RUN_TUNED ? by_sweeps_tuned(query) : by_sweeps(query);
}
