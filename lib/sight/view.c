#include "lib/sight/view.h"

#include <string.h>

bool tp_view_area(const tp_map *map, const tp_view_range *range, tp_rect *area) {
    tp_point from = range->from;
    if (range->size == 0 || !tp_can_see_map(map, from)) {
        return false;
    }
    int32_t left = tp_min(range->columns.first, 0);
    int32_t top = tp_min(range->rows.first, 0);
    *area = (tp_rect){from.x + left, from.y + top, tp_max(range->columns.last, 0) - left + 1,
                      tp_max(range->rows.last, 0) - top + 1};
    return true;
}

static void load_walls(const tp_view *view, const tp_map *map, tp_stopped_by stopped_by) {
    tp_rect area = view->area;
    int32_t first_chunk = area.x >> TP_CHUNK_SHIFT;
    int32_t last_chunk = (area.x + area.width - 1) >> TP_CHUNK_SHIFT;
    for (int32_t row = 0, count = 0; row < area.height; row += count) {
        int32_t chunk_y = (area.y + row) >> TP_CHUNK_SHIFT;
        int32_t skipped = (area.y + row) & 63;
        count = tp_min(TP_CHUNK - skipped, area.height - row);
        const uint64_t *right = tp_wall_rows(map, stopped_by, first_chunk, chunk_y) + skipped;
        for (int32_t word = 0; word < view->words; word++) {
            const uint64_t *left = right;
            if (first_chunk + word < last_chunk) {
                right = tp_wall_rows(map, stopped_by, first_chunk + word + 1, chunk_y) + skipped;
            }
            uint64_t *restrict walls = &view->walls[word * area.height + row];
            for (int32_t i = 0; i < count; i++) {
                walls[i] = tp_bits_across(left[i], right[i], area.x);
            }
        }
    }
}

bool tp_view_load(tp_view *view, const tp_map *map, tp_scratch *scratch, const tp_sight *sight,
                  tp_point from, tp_rect area) {
    int32_t words = (area.width + 63) / 64;
    size_t plane = (size_t)words * (size_t)area.height;
    size_t planes = sight->blocked_count > 0 ? 3 : 2;
    uint64_t *seen = tp_scratch_buffer(scratch, TP_BUFFER_VIEW, planes * plane * sizeof(uint64_t));
    if (!seen) {
        return false;
    }
    *view = (tp_view){.area = area,
                      .eye = {from.x - area.x, from.y - area.y},
                      .words = words,
                      .seen = seen,
                      .walls = seen + plane,
                      .stops = seen + (planes - 1) * plane};
    memset(seen, 0, plane * sizeof(uint64_t));
    load_walls(view, map, sight->stopped_by);
    if (view->stops != view->walls) {
        memcpy(view->stops, view->walls, plane * sizeof(uint64_t));
    }
    return true;
}

/* The columns from `first` to `last` that fall in one word. */
static uint64_t columns_in_word(int32_t word, int32_t first, int32_t last) {
    first = tp_max(first, word * 64);
    last = tp_min(last, word * 64 + 63);
    return first <= last ? tp_bits_from(first) & tp_bits_through(last) : 0;
}

static uint64_t range_in_word(const tp_view *view, const tp_view_range *range, int32_t word,
                              int32_t row) {
    int32_t dy = row - view->eye.y;
    if (!tp_within(dy, range->rows.first, range->rows.last)) {
        return 0;
    }
    tp_span span = tp_view_range_row(range, tp_abs(dy));
    return columns_in_word(word, view->eye.x + span.first, view->eye.x + span.last);
}

static void keep_to_range(const tp_view *view, const tp_view_range *range) {
    for (int32_t word = 0; word < view->words; word++) {
        for (int32_t row = 0; row < view->area.height; row++) {
            view->seen[word * view->area.height + row] &= range_in_word(view, range, word, row);
        }
    }
}

/* The tiles that are seen and are not walls, in `row` and in the next row towards the eye. */
static uint64_t lit_floor(const tp_view *view, int32_t word, int32_t row) {
    if (word < 0 || word >= view->words) {
        return 0;
    }
    int32_t at = word * view->area.height + row;
    int32_t nearer = at + (row < view->eye.y) - (row > view->eye.y);
    return (view->seen[at] & ~view->walls[at]) | (view->seen[nearer] & ~view->walls[nearer]);
}

static void show_walls_by_floor(const tp_view *view) {
    for (int32_t word = 0; word < view->words; word++) {
        uint64_t left_of_eye = columns_in_word(word, 0, view->eye.x - 1);
        uint64_t right_of_eye = columns_in_word(word, view->eye.x + 1, INT32_MAX);
        for (int32_t row = 0; row < view->area.height; row++) {
            uint64_t floor = lit_floor(view, word, row);
            uint64_t from_left = floor << 1 | lit_floor(view, word - 1, row) >> 63;
            uint64_t from_right = floor >> 1 | lit_floor(view, word + 1, row) << 63;
            uint64_t touched = floor | (from_left & right_of_eye) | (from_right & left_of_eye);
            int32_t at = word * view->area.height + row;
            view->seen[at] |= touched & view->walls[at];
        }
    }
}

void tp_view_finish(tp_view *view, const tp_view_range *range, tp_sight_mode mode,
                    bool show_walls) {
    int32_t plane = view->words * view->area.height;
    if (!show_walls || mode == TP_SIGHT_SUPERCOVER) {
        uint64_t *restrict seen = view->seen;
        for (int32_t i = 0; i < plane; i++) {
            seen[i] &= ~view->walls[i];
        }
    }
    if (range->facing != TP_FACING_NONE) {
        keep_to_range(view, range);
    }
    if (show_walls) {
        /* The observer's own tile counts, even for a cone, whose range leaves it out. */
        int32_t own = (view->eye.x >> 6) * view->area.height + view->eye.y;
        view->seen[own] |= tp_bit(view->eye.x) & ~view->walls[own];
        show_walls_by_floor(view);
    }
    if (show_walls || mode != TP_SIGHT_SUPERCOVER) {
        keep_to_range(view, range);
    }
}

bool tp_view_from(tp_view *view, const tp_map *map, tp_scratch *scratch,
                  const tp_observer *observer, tp_sight_mode mode) {
    const tp_sight sight = {.mode = mode};
    tp_view_range range;
    tp_view_range_measure(map, observer, &range);
    tp_rect area;
    if (!tp_view_area(map, &range, &area) ||
        !tp_view_load(view, map, scratch, &sight, observer->from, area) ||
        !tp_view_cast(view, scratch, &range, mode, false)) {
        return false;
    }
    tp_view_finish(view, &range, mode, false);
    return true;
}
