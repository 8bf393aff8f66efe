/* Dijkstra from all sources at once. A position's value ends in its link, so that among equal costs
 * the lowest value is the link that comes first: itself, the moves in order, and then a portal. */
#include "lib/search/field/field.h"
#include "lib/search/frontier.h"
#include "lib/search/marks.h"
#include "lib/search/relax.h"

enum { STEP_WORK = 80 };

typedef struct field {
    const tp_field_query *query;
    uint64_t max_cost;
    bool rising; /* no cost jumps further than the buckets reach */
    tp_cells cells;
    tp_frontier open;
} field;

static bool reserve(field *run) {
    return tp_cells_reserve(&run->cells, TP_MOVE_COUNT) &&
           tp_frontier_reserve(&run->open, TP_MOVE_COUNT);
}

TP_INLINE void offer(field *run, tp_point at, uint64_t value) {
    uint32_t slot = tp_cells_find(&run->cells, at);
    uint64_t old = run->cells.cells[slot] ^ tp_cell_tag(at);
    uint64_t cost = value >> TP_G_SHIFT;
    if (value < old && cost <= run->max_cost) {
        tp_cells_store(&run->cells, slot, tp_cell_tag(at) | value);
        if (cost < old >> TP_G_SHIFT) {
            tp_frontier_push(&run->open, run->rising, cost, cost << TP_PLACE_BITS | tp_place(at));
        }
    }
}

TP_INLINE int64_t cost_at(const void *context, tp_point at) {
    const field *run = context;
    return (int64_t)(tp_cells_value(&run->cells, at) >> TP_G_SHIFT);
}

/* An item is out of date if its position has since been offered for less. */
TP_INLINE bool is_current(const void *context, uint64_t item) {
    return cost_at(context, tp_item_point(item)) == (int64_t)(item >> TP_PLACE_BITS);
}

static void expand(field *run, tp_point at, uint64_t cost) {
    const tp_model *model = &run->query->model;
    const tp_field_options *options = run->query->options;
    bool outwards = options->direction == TP_DIRECTION_FROM;
    tp_exits exits = tp_model_exits(model, at);
    int32_t own_cost = outwards || exits.even ? 1 : tp_model_cost(model, at);
    uint32_t moves = exits.moves & tp_improvable(&run->cells, at, tp_open_value(cost, 0));
    for (; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point to = tp_offset(at, tp_moves[move]);
        int32_t added =
            outwards ? tp_model_move_cost(model, exits, move, to) : tp_move_cost(move) * own_cost;
        offer(run, to, tp_open_value(cost + (uint64_t)added, tp_reverse_move(move)));
    }
    tp_portal_range portals = tp_model_portals(model, tp_field_near_end(options), at);
    for (tp_hop hop; tp_next_hop(model, &portals, &hop) && reserve(run);) {
        offer(run, hop.far, tp_open_value(cost + (uint64_t)hop.cost, 0) | TP_BY_PORTAL);
    }
}

static tp_point link_of(const field *run, tp_point at, uint64_t value) {
    if (TP_RARELY(value & TP_BY_PORTAL)) {
        return tp_field_portal_link(run->query, at, (int64_t)(value >> TP_G_SHIFT), cost_at, run);
    }
    return value & TP_STILL_OPEN ? tp_offset(at, tp_moves[value & TP_BACK_MASK]) : at;
}

static void spread(field *run, tp_field_result *result) {
    const tp_model *model = &run->query->model;
    const tp_field_options *options = run->query->options;
    for (uint32_t i = 0; i < options->source_count; i++) {
        if (!reserve(run)) {
            return;
        }
        if (tp_model_open(model, options->sources[i])) {
            offer(run, options->sources[i], (uint64_t)tp_source_cost(options, i) << TP_G_SHIFT);
        }
    }
    uint32_t wanted = run->query->wanted;
    uint64_t item;
    while (result->count < wanted && tp_frontier_pop(&run->open, &item, is_current, run)) {
        tp_point at = tp_item_point(item);
        uint64_t value = tp_cells_value(&run->cells, at);
        uint64_t cost = value >> TP_G_SHIFT;
        if (cost != item >> TP_PLACE_BITS) {
            continue;
        }
        if (result->steps == options->max_steps) {
            result->status = TP_STATUS_EXHAUSTED;
            return;
        }
        tp_field_tile *tiles = tp_scratch_buffer(model->scratch, TP_BUFFER_RESULT,
                                                 (result->count + 1) * sizeof *tiles);
        if (!tiles || !reserve(run) || !tp_scratch_proceed(model->scratch, STEP_WORK)) {
            return;
        }
        if (wanted == UINT32_MAX || tp_is_marked(model, TP_MARK_WANTED, at)) {
            tiles[result->count++] = (tp_field_tile){at, link_of(run, at, value), (int64_t)cost};
        }
        result->tiles = tiles;
        result->steps++;
        expand(run, at, cost);
    }
}

void tp_field_by_dijkstra(tp_field_query *query) {
    const tp_model *model = &query->model;
    field run;
    run.query = query;
    run.max_cost = (uint64_t)query->options->max_cost;
    run.rising = !model->map->portals && !query->options->source_costs;
    if (tp_cells_begin(&run.cells, model->scratch, model->map) &&
        tp_frontier_begin(&run.open, model->scratch, 0)) {
        spread(&run, query->result);
    }
    tp_cells_end(&run.cells);
}
