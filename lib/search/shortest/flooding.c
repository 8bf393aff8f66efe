#include "lib/search/shortest/flooding.h"

#include "lib/search/marks.h"
#include "lib/search/ticks.h"

enum { WINDOW_TICKS = 48, CHUNK_TICKS = 8, ROW_TICKS = 1 };

/* Marks open positions in a row of the chunk that holds `at`, and queues it if any is new. */
static void seed(tp_flooding *run, tp_point at, uint64_t positions) {
    const tp_model *model = &run->search->model;
    uint64_t *marks = positions ? tp_marks(model, TP_MARK_SEEN, at) : NULL;
    if (!marks || !(positions & ~marks[at.y & 63])) {
        return;
    }
    marks[at.y & 63] |= positions;
    tp_chunk_marks *chunk = tp_chunk_marks_at(model, at);
    tp_point corner = {at.x & ~63, at.y & ~63};
    if (!chunk->entered) {
        chunk->entered = true;
        run->entered[run->entered_count++] = corner;
    }
    if (!chunk->due_rows) {
        run->waiting[run->waiting_count++] = corner;
    }
    chunk->due_rows |= tp_bit(at.y);
}

/* Whether diagonal moves join what orthogonal ones do not. */
static bool squeezes(const tp_flooding *run) {
    return run->search->model.diagonal == TP_DIAGONAL_ALWAYS;
}

static uint64_t neighbours_below(const tp_flooding *run, uint64_t row) {
    return squeezes(run) ? row | row << 1 | row >> 1 : row;
}

/* Spreads the marks along each row that is due, and makes its neighbours due where they gain, until
 * none is. Returns the number of rows that it took. */
static uint32_t fill_chunk(const tp_flooding *run, uint64_t *marks, const uint64_t *open,
                           uint64_t due) {
    uint32_t taken = 0;
    for (; due; taken++) {
        int32_t y = tp_lowest_bit(due);
        due &= due - 1;
        marks[y] = tp_spread_down(tp_spread_up(marks[y], open[y]), open[y]);
        uint64_t reached = neighbours_below(run, marks[y]);
        for (int32_t next = y - 1; next <= y + 1; next += 2) {
            if ((uint32_t)next < TP_CHUNK && reached & open[next] & ~marks[next]) {
                marks[next] |= reached & open[next];
                due |= tp_bit(next);
            }
        }
    }
    return taken;
}

static void seed_neighbours(tp_flooding *run, tp_point corner, const uint64_t *marks,
                            const tp_window *window) {
    seed(run, (tp_point){corner.x, corner.y - 1},
         neighbours_below(run, marks[0]) & window->open[0]);
    seed(run, (tp_point){corner.x, corner.y + TP_CHUNK},
         neighbours_below(run, marks[63]) & window->open[TP_WINDOW - 1]);
    int32_t spread = squeezes(run);
    for (int32_t y = -spread; y < TP_CHUNK + spread; y++) {
        uint64_t near = 0;
        for (int32_t row = tp_max(y - spread, 0); row <= tp_min(y + spread, 63); row++) {
            near |= marks[row];
        }
        uint64_t sides = window->sides[y + 1];
        if (near & sides & 1) {
            seed(run, (tp_point){corner.x - 1, corner.y + y}, tp_bit(63));
        }
        if ((near >> 63) & (sides >> 1)) {
            seed(run, (tp_point){corner.x + TP_CHUNK, corner.y + y}, tp_bit(0));
        }
    }
}

/* Returns the number of portals that it looked at. */
static uint32_t seed_portals(tp_flooding *run, tp_point corner, const uint64_t *marks) {
    const tp_model *model = &run->search->model;
    if (!tp_chunk_has_portals(model->map->portals, run->near_end, corner)) {
        return 0;
    }
    tp_portal_range band = tp_portals_between(model->map->portals, run->near_end, tp_place(corner),
                                              tp_place(tp_offset(corner, (tp_point){63, 63})));
    for (const uint64_t *entry = band.next; entry != band.end; entry++) {
        tp_point near = tp_near_end(*entry);
        tp_point far = tp_far_end(*entry);
        if ((near.x & ~63) == corner.x && tp_has_bit(marks[near.y & 63], near.x) &&
            tp_model_open(model, far)) {
            seed(run, far, tp_bit(far.x));
        }
    }
    return (uint32_t)(band.end - band.next);
}

bool tp_flooding_advance(tp_flooding *flooding) {
    const tp_model *model = &flooding->search->model;
    tp_point corner = flooding->waiting[--flooding->waiting_count];
    tp_chunk_marks *chunk = tp_chunk_marks_at(model, corner);
    uint32_t ticks = tp_model_slot_at(model, corner)->window ? 0 : WINDOW_TICKS;
    const tp_window *window = tp_model_window(model, corner);
    uint64_t *marks = tp_marks(model, TP_MARK_SEEN, corner);
    if (!marks) {
        return false;
    }
    uint64_t due = chunk->due_rows;
    chunk->due_rows = 0;
    ticks += fill_chunk(flooding, marks, &window->open[1], due) * ROW_TICKS;
    seed_neighbours(flooding, corner, marks, window);
    ticks += seed_portals(flooding, corner, marks);
    return tp_charge(flooding->search, 1, ticks);
}

bool tp_flooding_begin(tp_flooding *flooding, tp_search *search, tp_points seeds, tp_end near_end) {
    tp_point *lists =
        tp_scratch_buffer(search->scratch, TP_BUFFER_FLOOD, 2 * TP_SLOT_COUNT * sizeof *lists);
    *flooding = (tp_flooding){.search = search, .near_end = near_end, .waiting = lists};
    if (!lists) {
        return false;
    }
    flooding->entered = lists + TP_SLOT_COUNT;
    for (uint32_t i = 0; i < seeds.count; i++) {
        seed(flooding, seeds.points[i], tp_bit(seeds.points[i].x));
    }
    return tp_charge(search, 0, seeds.count + flooding->entered_count * CHUNK_TICKS);
}

void tp_flooding_end(tp_flooding *flooding, bool seal) {
    const tp_model *model = &flooding->search->model;
    for (uint32_t i = 0; i < flooding->entered_count; i++) {
        tp_chunk_marks *chunk = tp_chunk_marks_at(model, flooding->entered[i]);
        uint64_t *sealed = seal ? tp_marks(model, TP_MARK_SEALED, flooding->entered[i]) : NULL;
        for (int32_t y = 0; sealed && y < TP_CHUNK; y++) {
            sealed[y] |= chunk->sets[TP_MARK_SEEN][y];
        }
        chunk->sets[TP_MARK_SEEN] = NULL;
        chunk->entered = false;
        chunk->due_rows = 0;
    }
}
