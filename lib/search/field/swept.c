#include "lib/search/field/swept.h"

#include <string.h>

#include "lib/search/marks.h"
#include "lib/search/sweep/links.h"

enum { POSITION_WORK = 12, WANTED_WORK = 200 };

/* Positions are sorted by counting, and dear ground takes too many counters. */
enum { FREE_COSTS = 4096, COSTS_PER_POSITION = 4 };

enum { LINK_BITS = 4, SELF_LINK = TP_NO_LINK + 1 };
_Static_assert(TP_PLACE_BITS + LINK_BITS <= 32, "a sorted entry is a place and a link");

static int64_t cost_at(const void *sweep, tp_point at) {
    return tp_sweep_g(sweep, at);
}

/* Marks each source that costs what it started with. */
static void mark_own_links(const tp_field_query *query, const tp_sweep *sweep, bool in_blocks) {
    const tp_field_options *options = query->options;
    for (uint32_t i = 0; i < options->source_count; i++) {
        tp_point at = options->sources[i];
        if (!tp_model_inside(&query->model, at) ||
            tp_sweep_g(sweep, at) != tp_source_cost(options, i)) {
            continue;
        }
        if (in_blocks) {
            const tp_block *home = sweep->grid[tp_home_cell(sweep, at)];
            home->links[at.y - home->corner.y][at.x - home->corner.x] = SELF_LINK;
        } else {
            tp_mark_once(&query->model, TP_MARK_SEEN, at);
        }
    }
}

TP_INLINE tp_field_tile tile_at(const tp_field_query *query, const tp_sweep *sweep, tp_point at,
                                int32_t cost, uint32_t link) {
    if (TP_RARELY(link >= TP_NO_LINK)) {
        tp_point other =
            link == SELF_LINK ? at : tp_field_portal_link(query, at, cost, cost_at, sweep);
        return (tp_field_tile){at, other, cost};
    }
    return (tp_field_tile){at, tp_offset(at, tp_moves[link]), cost};
}

/* ---- All positions, sorted by counting ---- */

/* Turns `starts` into the place in the list of each cost's first position. */
static void find_starts(const tp_sweep *sweep, tp_certain certain, uint32_t *starts) {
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

static void list_in_order(tp_field_query *query, tp_sweep *sweep, tp_certain certain) {
    tp_scratch *scratch = query->model.scratch;
    uint32_t budget = (uint32_t)query->options->max_steps;
    uint32_t most = certain.count < budget ? certain.count : budget;
    if (!tp_scratch_proceed(scratch, (uint64_t)certain.count * POSITION_WORK)) {
        return;
    }
    uint32_t *ends =
        tp_scratch_buffer(scratch, TP_BUFFER_QUEUE, ((size_t)certain.highest + 1) * sizeof *ends);
    uint32_t *sorted = tp_scratch_buffer(scratch, TP_BUFFER_RUNS, certain.count * sizeof *sorted);
    tp_field_tile *tiles = tp_scratch_buffer(scratch, TP_BUFFER_RESULT, most * sizeof *tiles);
    if (!ends || !sorted || !tiles || !tp_sweep_find_links(sweep)) {
        return;
    }
    mark_own_links(query, sweep, true);
    find_starts(sweep, certain, ends);
    sort_positions(sweep, certain.highest, ends, sorted);
    uint32_t wanted = query->wanted;
    uint32_t count = 0;
    uint32_t steps = 0;
    for (int32_t cost = 0; steps < most && count < wanted; steps++) {
        while (steps == ends[cost]) {
            cost++;
        }
        tp_point at = tp_place_point(sorted[steps] >> LINK_BITS);
        if (wanted == UINT32_MAX || tp_is_marked(&query->model, TP_MARK_WANTED, at)) {
            tiles[count++] = tile_at(query, sweep, at, cost, sorted[steps] % (1 << LINK_BITS));
        }
    }
    bool complete = steps == certain.count || count == wanted;
    *query->result =
        (tp_field_result){.status = complete ? TP_STATUS_COMPLETE : TP_STATUS_EXHAUSTED,
                          .steps = (int32_t)steps,
                          .count = count,
                          .tiles = tiles};
}

/* ---- Those of `only` alone, when the budget is no obstacle ---- */

static uint32_t link_at(const tp_field_query *query, const tp_sweep *sweep, tp_point at,
                        int32_t cost) {
    const tp_model *model = &query->model;
    if (tp_is_marked(model, TP_MARK_SEEN, at)) {
        return SELF_LINK;
    }
    tp_exits exits = tp_model_exits(model, at);
    for (uint32_t moves = exits.moves; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point other = tp_offset(at, tp_moves[move]);
        int32_t added = tp_model_move_cost(model, exits, move, sweep->backwards ? other : at);
        if (tp_sweep_g(sweep, other) == cost - added) {
            return (uint32_t)move;
        }
    }
    return TP_NO_LINK;
}

/* The positions that cost as much as `last`, and come after it. */
static uint32_t count_ties_after(const tp_sweep *sweep, tp_field_tile last) {
    uint32_t count = 0;
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        for (int32_t y = 0; block->has_g && y < TP_BLOCK_STRIDE; y++) {
            uint32_t first = tp_place((tp_point){block->corner.x, block->corner.y + y});
            for (uint32_t x = 0; x < TP_BLOCK_STRIDE; x++) {
                count += (block->inside->g[y][x] == (int32_t)last.cost) &
                         (first + x > tp_place(last.at));
            }
        }
    }
    return count;
}

static void list_wanted(tp_field_query *query, const tp_sweep *sweep, tp_certain certain) {
    const tp_model *model = &query->model;
    const tp_listing *listing = query->options->listing;
    uint64_t *keys =
        tp_scratch_buffer(model->scratch, TP_BUFFER_RUNS, listing->only_count * sizeof *keys);
    tp_field_tile *tiles =
        tp_scratch_buffer(model->scratch, TP_BUFFER_RESULT, query->wanted * sizeof *tiles);
    if (!keys || !tiles ||
        !tp_scratch_proceed(model->scratch, (uint64_t)listing->only_count * WANTED_WORK)) {
        return;
    }
    uint32_t key_count = 0;
    for (uint32_t i = 0; i < listing->only_count; i++) {
        tp_point at = listing->only[i];
        if (tp_model_inside(model, at) && tp_sweep_g(sweep, at) <= certain.highest) {
            keys[key_count++] = (uint64_t)tp_sweep_g(sweep, at) << TP_PLACE_BITS | tp_place(at);
        }
    }
    tp_sort_words(keys, key_count);
    mark_own_links(query, sweep, false);
    uint32_t count = 0;
    for (uint32_t i = 0; i < key_count && count < query->wanted; i++) {
        tp_point at = tp_place_point((uint32_t)keys[i]);
        int32_t cost = (int32_t)(keys[i] >> TP_PLACE_BITS);
        if (i == 0 || keys[i] != keys[i - 1]) {
            tiles[count++] = tile_at(query, sweep, at, cost, link_at(query, sweep, at, cost));
        }
    }
    uint32_t spared = count == query->wanted ? count_ties_after(sweep, tiles[count - 1]) : 0;
    *query->result = (tp_field_result){.status = TP_STATUS_COMPLETE,
                                       .steps = (int32_t)(certain.count - spared),
                                       .count = count,
                                       .tiles = tiles};
}

bool tp_list_swept(tp_field_query *query, tp_sweep *sweep, tp_certain certain) {
    if (query->wanted != UINT32_MAX && certain.count <= (uint32_t)query->options->max_steps) {
        list_wanted(query, sweep, certain);
        return true;
    }
    bool pays = (uint32_t)certain.highest < FREE_COSTS + certain.count * COSTS_PER_POSITION;
    if (pays) {
        list_in_order(query, sweep, certain);
    }
    return pays;
}
