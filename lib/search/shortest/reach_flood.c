/* Floods the terrain from the start a word at a time, and a chunk at a time. */
#include "lib/search/shortest/jump.h"
#include "lib/search/shortest/reach.h"

enum { WINDOW_TICKS = 96 };

typedef struct flood {
    tp_search *search;
    tp_reach *reach;
    bool squeezes; /* diagonal moves join what orthogonal ones do not */
    tp_point *waiting;
    uint32_t waiting_count, ticks;
} flood;

/* Marks open positions in a row of the chunk that holds `at`, and queues it if any is new. */
static void seed(flood *run, tp_point at, uint64_t positions) {
    const tp_terrain *terrain = &run->search->terrain;
    if (!positions) {
        return;
    }
    tp_terrain_slot *slot = tp_terrain_slot_at(terrain, at);
    run->ticks += !slot->marks && slot->altered ? WINDOW_TICKS : 0;
    uint64_t *marks = tp_terrain_marks(terrain, at);
    if (!marks || !(positions & ~marks[at.y & 63])) {
        return;
    }
    marks[at.y & 63] |= positions;
    if (!slot->queued) {
        slot->queued = true;
        run->waiting[run->waiting_count++] = (tp_point){at.x & ~63, at.y & ~63};
    }
}

static uint64_t neighbours_below(const flood *run, uint64_t row) {
    return run->squeezes ? row | row << 1 | row >> 1 : row;
}

/* One pass down the chunk and back. The first also spreads the seeds along their rows. */
static bool pass_over(const flood *run, uint64_t *marks, const uint64_t *open, bool first) {
    bool grew = false;
    for (int32_t i = 0; i < 2 * TP_CHUNK; i++) {
        int32_t y = i < TP_CHUNK ? i : 2 * TP_CHUNK - 1 - i;
        uint64_t beside = (y > 0 ? marks[y - 1] : 0) | (y < 63 ? marks[y + 1] : 0);
        uint64_t row = marks[y] | (neighbours_below(run, beside) & open[y]);
        if (row != marks[y] || (first && i < TP_CHUNK && row)) {
            marks[y] = tp_spread_down(tp_spread_up(row, open[y]), open[y]);
            grew = true;
        }
    }
    return grew;
}

static void seed_neighbours(flood *run, tp_point corner, const uint64_t *marks,
                            const tp_window *window) {
    seed(run, (tp_point){corner.x, corner.y - 1},
         neighbours_below(run, marks[0]) & window->open[0]);
    seed(run, (tp_point){corner.x, corner.y + TP_CHUNK},
         neighbours_below(run, marks[63]) & window->open[TP_WINDOW - 1]);
    int32_t spread = run->squeezes;
    for (int32_t y = -spread; y < TP_CHUNK + spread; y++) {
        uint64_t near = 0;
        for (int32_t row = tp_max(y - spread, 0); row <= tp_min(y + spread, 63); row++) {
            near |= marks[row];
        }
        uint64_t sides = window->sides[y + 1];
        seed(run, (tp_point){corner.x - 1, corner.y + y}, (near & sides & 1) << 63);
        seed(run, (tp_point){corner.x + TP_CHUNK, corner.y + y}, (near >> 63) & (sides >> 1));
    }
}

static bool flood_chunk(flood *run, tp_point corner) {
    const tp_terrain *terrain = &run->search->terrain;
    tp_terrain_slot *slot = tp_terrain_slot_at(terrain, corner);
    const tp_window *window = tp_terrain_window(terrain, corner);
    slot->queued = false;
    tp_reach *reach = run->reach;
    reach->low = (tp_point){tp_min(reach->low.x, corner.x), tp_min(reach->low.y, corner.y)};
    reach->high =
        (tp_point){tp_max(reach->high.x, corner.x + 63), tp_max(reach->high.y, corner.y + 63)};
    for (bool first = true; pass_over(run, slot->marks, &window->open[1], first); first = false) {
        if (!tp_shortest_charge(run->search, 1, 0)) {
            return false;
        }
    }
    seed_neighbours(run, corner, slot->marks, window);
    uint32_t ticks = run->ticks;
    run->ticks = 0;
    return tp_shortest_charge(run->search, 2, ticks);
}

bool tp_reach_flood(tp_search *search, tp_reach *reach) {
    tp_point from = search->options->from;
    *reach = (tp_reach){.flooded = true, .low = from, .high = from};
    flood run = {
        .search = search,
        .reach = reach,
        .squeezes = search->terrain.diagonal == TP_DIAGONAL_ALWAYS,
        .waiting = tp_scratch_buffer(search->scratch, TP_BUFFER_QUEUE, TP_SLOT_COUNT * sizeof from),
    };
    if (!run.waiting) {
        return false;
    }
    seed(&run, from, tp_bit(from.x));
    while (run.waiting_count) {
        if (!flood_chunk(&run, run.waiting[--run.waiting_count])) {
            return false;
        }
    }
    return tp_scratch_proceed(search->scratch, 0);
}
