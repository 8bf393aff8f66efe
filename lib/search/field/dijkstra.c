/* Dijkstra from all sources at once. A position's value ends in its link, so that among equal costs
 * the lowest value is the first link in move order. */
#include "lib/search/field/field.h"
#include "lib/search/frontier.h"
#include "lib/search/relax.h"

enum { STEP_WORK = 80 };

typedef struct field {
    const tp_field_options *options;
    tp_model model;
    tp_cells cells;
    tp_frontier open;
} field;

static bool reserve(field *run) {
    return tp_cells_reserve(&run->cells, TP_MOVE_COUNT) &&
           tp_frontier_reserve(&run->open, TP_MOVE_COUNT);
}

TP_INLINE void offer(field *run, tp_point at, uint64_t cost, int32_t link) {
    uint32_t slot = tp_cells_find(&run->cells, at);
    uint64_t old = run->cells.cells[slot] ^ tp_cell_tag(at);
    uint64_t value = tp_open_value(cost, link);
    if (value < old && cost <= (uint64_t)run->options->max_cost) {
        tp_cells_store(&run->cells, slot, tp_cell_tag(at) | value);
        if (cost < old >> TP_G_SHIFT) {
            tp_frontier_push(&run->open, true, cost, tp_place(at));
        }
    }
}

/* An item is out of date if its position has since been offered for less. */
TP_INLINE bool is_current(const void *context, uint64_t item) {
    const field *run = context;
    return tp_cells_value(&run->cells, tp_item_point(item)) >> TP_G_SHIFT == run->open.later.rank;
}

static void expand(field *run, tp_point at, uint64_t cost) {
    const tp_model *model = &run->model;
    bool outwards = run->options->direction == TP_DIRECTION_FROM;
    tp_exits exits = tp_model_exits(model, at);
    int32_t own_cost = outwards || exits.even ? 1 : tp_model_cost(model, at);
    uint32_t moves = exits.moves & tp_improvable(&run->cells, at, tp_open_value(cost, 0));
    for (; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point to = tp_offset(at, tp_moves[move]);
        int32_t added =
            outwards ? tp_model_move_cost(model, exits, move, to) : tp_move_cost(move) * own_cost;
        offer(run, to, cost + (uint64_t)added, tp_reverse_move(move));
    }
}

static void spread(field *run, tp_field_result *result) {
    tp_scratch *scratch = run->model.scratch;
    for (uint32_t i = 0; i < run->options->source_count; i++) {
        if (!reserve(run)) {
            return;
        }
        if (tp_model_open(&run->model, run->options->sources[i])) {
            offer(run, run->options->sources[i], 0, 0);
        }
    }
    uint64_t item;
    while (tp_frontier_pop(&run->open, &item, is_current, run)) {
        if (result->steps == run->options->max_steps) {
            result->status = TP_STATUS_EXHAUSTED;
            return;
        }
        tp_field_tile *tiles =
            tp_scratch_buffer(scratch, TP_BUFFER_RESULT, (result->count + 1) * sizeof *tiles);
        if (!tiles || !reserve(run) || !tp_scratch_proceed(scratch, STEP_WORK)) {
            return;
        }
        tp_point at = tp_item_point(item);
        uint64_t value = tp_cells_value(&run->cells, at);
        uint64_t cost = value >> TP_G_SHIFT;
        tp_point link = cost ? tp_offset(at, tp_moves[value & TP_BACK_MASK]) : at;
        tiles[result->count++] = (tp_field_tile){at, link, (int64_t)cost};
        result->tiles = tiles;
        result->steps++;
        expand(run, at, cost);
    }
}

void tp_field_by_dijkstra(tp_field_query *query) {
    const tp_model *model = &query->model;
    field run;
    run.options = query->options;
    run.model = *model;
    if (tp_cells_begin(&run.cells, model->scratch, model->map) &&
        tp_frontier_begin(&run.open, model->scratch, 0)) {
        spread(&run, query->result);
    }
    tp_cells_end(&run.cells);
}
