/* Dijkstra from all sources at once. A position's value ends in its link, so that among equal costs
 * the lowest value is the first link in move order. */
#include "lib/base/check.h"
#include "lib/search/frontier.h"
#include "lib/search/relax.h"
#include "lib/search/terrain.h"

enum { STEP_WORK = 80 };

typedef struct field {
    const tp_field_options *options;
    tp_terrain terrain;
    tp_cells cells;
    tp_frontier open;
} field;

tp_field_options tp_field_defaults(void) {
    return (tp_field_options){
        .max_cost = INT64_MAX, .movement = tp_movement_defaults(), .max_steps = TP_MAX_STEPS};
}

static bool valid_options(const tp_field_options *options) {
    return options->source_count > 0 &&
           tp_valid_tiles(options->sources, options->source_count, TP_LIMIT_GOALS) &&
           tp_within(options->direction, TP_DIRECTION_TO, TP_DIRECTION_FROM) &&
           options->max_cost >= 0 && tp_valid_movement(&options->movement) &&
           !options->movement.allow_blocked_goal && tp_valid_budget(options->max_steps);
}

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
    const tp_terrain *terrain = &run->terrain;
    bool outwards = run->options->direction == TP_DIRECTION_FROM;
    int32_t own_cost = outwards ? 0 : tp_terrain_cost(terrain, at);
    uint32_t moves = tp_allowed_moves(tp_terrain_around(terrain, at), terrain->diagonal);
    moves &= tp_improvable(&run->cells, at, tp_open_value(cost, 0));
    for (; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point to = tp_offset(at, tp_moves[move]);
        int32_t entered = outwards ? tp_terrain_cost(terrain, to) : own_cost;
        offer(run, to, cost + (uint64_t)(tp_move_cost(move) * entered), tp_reverse_move(move));
    }
}

static void spread(field *run, tp_field_result *result) {
    tp_scratch *scratch = run->terrain.scratch;
    for (uint32_t i = 0; i < run->options->source_count; i++) {
        if (!reserve(run)) {
            return;
        }
        if (tp_terrain_open(&run->terrain, run->options->sources[i])) {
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

tp_error tp_field(const tp_map *map, tp_scratch *scratch, const tp_field_options *options,
                  tp_field_result *result) {
    if (!map || !scratch || !options || !result || !valid_options(options)) {
        return TP_ERROR_ARGUMENT;
    }
    *result = (tp_field_result){.status = TP_STATUS_COMPLETE};
    field run;
    run.options = options;
    if (tp_terrain_begin(&run.terrain, map, scratch, &options->movement,
                         (tp_points){options->sources, options->source_count},
                         (tp_points){NULL, 0})) {
        if (tp_cells_begin(&run.cells, scratch, map) && tp_frontier_begin(&run.open, scratch, 0)) {
            spread(&run, result);
        }
        tp_cells_end(&run.cells);
    }
    return tp_scratch_error(scratch);
}
