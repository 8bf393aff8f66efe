/* Lists the targets of small ranges. */
#include "lib/movement/portals.h"
#include "lib/search/marks.h"
#include "lib/search/orders/targets.h"
#include "lib/search/ticks.h"
#include "lib/sight/view.h"

enum { MOST_LISTED_AREA = 12288 };
enum { ROW_TICKS = 1, POSITIONS_PER_TICK = 3, VIEW_ROW_TICKS = 6, CHUNK_TICKS = 64 };

bool tp_targets_can_be_listed(const tp_search *search) {
    int64_t side = 2 * search->orders->within + search->model.unit_size;
    return !search->orders->flee && side * side * search->goals.count <= MOST_LISTED_AREA;
}

/* Where lines are the same both ways, one view from the goal saves a line from each position. */
static bool is_in_sight(const tp_search *search, const tp_view *view, tp_point at, tp_point goal) {
    const tp_order_range *range = &search->range;
    tp_point tile = {tp_nearest_covered(range, at.x, goal.x),
                     tp_nearest_covered(range, at.y, goal.y)};
    return !view || tp_view_has(view, view->walls, tile) ? tp_in_range(range, at, goal)
                                                         : tp_view_has(view, view->seen, tile);
}

static bool mark_range(tp_search *search, tp_point goal, uint64_t chunks[TP_MAX_CHUNKS_ACROSS]) {
    const tp_model *model = &search->model;
    const tp_orders *orders = search->orders;
    const tp_map_facts *facts = &model->map->facts;
    tp_view view;
    tp_observer eye = {.from = goal, .radius = orders->within, .shape = orders->shape};
    bool viewed = orders->in_sight && orders->sight_mode != TP_SIGHT_BRESENHAM &&
                  tp_view_from(&view, model->base, model->scratch, &eye, orders->sight_mode);
    tp_span rows = tp_range_rows(&search->range, goal);
    uint32_t ticks = 0;
    for (int32_t y = tp_max(rows.first, 0);
         y <= tp_min(rows.last, facts->height - model->unit_size); y++) {
        tp_span row = tp_range_columns(&search->range, goal, y);
        row = (tp_span){tp_max(row.first, 0), tp_min(row.last, facts->width - model->unit_size)};
        for (tp_point at = {row.first, y}; at.x <= row.last; at.x++) {
            if (tp_model_open(model, at) &&
                (!orders->in_sight || is_in_sight(search, viewed ? &view : NULL, at, goal))) {
                tp_mark_once(model, TP_MARK_WANTED, at);
                chunks[y >> TP_CHUNK_SHIFT] |= tp_bit(at.x >> TP_CHUNK_SHIFT);
            }
        }
        ticks += (viewed ? VIEW_ROW_TICKS : ROW_TICKS) +
                 (uint32_t)(tp_max(row.last - row.first, 0) * model->size / POSITIONS_PER_TICK);
    }
    return tp_charge(search, 0, ticks);
}

/* The targets in a chunk's row that a move or a portal may enter from outside the targets. */
static uint64_t border_of(const tp_model *model, tp_point first, const uint64_t *targets) {
    const uint64_t *open = &tp_model_window(model, first)->open[1];
    int32_t y = first.y & 63;
    uint64_t others = 0;
    for (int32_t row = y - 1; row <= y + 1; row++) {
        others |= open[row] & ~((uint32_t)row < TP_CHUNK ? targets[row] : 0);
    }
    uint64_t border = others | others << 1 | others >> 1 | tp_bit(0) | tp_bit(63);
    if (targets[y] && tp_chunk_has_portals(model->map->portals, TP_TO_END, first)) {
        tp_portal_range portals = tp_portals_between(
            model->map->portals, TP_TO_END, tp_place(first), tp_place(first) + TP_CHUNK - 1);
        for (; portals.next != portals.end; portals.next++) {
            border |= tp_bit(tp_near_end(*portals.next).x);
        }
    }
    return border & targets[y];
}

bool tp_list_targets(tp_search *search, tp_point **targets, uint32_t *count) {
    const tp_model *model = &search->model;
    uint64_t chunks[TP_MAX_CHUNKS_ACROSS] = {0};
    *targets = tp_scratch_buffer(search->scratch, TP_BUFFER_CANDIDATES,
                                 MOST_LISTED_AREA * sizeof **targets);
    bool going = *targets != NULL;
    for (uint32_t i = 0; going && i < search->goals.count; i++) {
        going = mark_range(search, search->goals.points[i], chunks);
    }
    *count = 0;
    uint32_t ticks = 0;
    for (int32_t y = 0; going && y < model->map->facts.height; y++) {
        for (uint64_t left = chunks[y >> TP_CHUNK_SHIFT]; left; left &= left - 1) {
            tp_point first = {tp_lowest_bit(left) * TP_CHUNK, y};
            const uint64_t *marks = tp_chunk_marks_at(model, first)->sets[TP_MARK_WANTED];
            uint64_t border = marks[y & 63] ? border_of(model, first, marks) : 0;
            for (; border; border &= border - 1) {
                (*targets)[(*count)++] = (tp_point){first.x + tp_lowest_bit(border), y};
            }
            ticks += y % TP_CHUNK == 0 ? CHUNK_TICKS : 0;
        }
    }
    return going && tp_charge(search, 0, ticks);
}
