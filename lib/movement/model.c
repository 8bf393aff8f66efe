#include "lib/movement/model.h"

#include "lib/base/check.h"
#include "lib/map/layers.h"
#include "lib/map/profiles.h"
#include "lib/movement/avoid.h"
#include "lib/movement/blocked.h"

enum { SLOT_WORK = 100, WINDOW_WORK = 500, COST_WINDOW_WORK = 3000 };

const tp_jump_index tp_closed_index = {.fans = {{{0}}}};

/* Leaves are never written through these pointers. */
static const tp_node outside_leaf = {.chunk = (tp_chunk *)&tp_rock_chunk,
                                     .jumps = (tp_jump_index *)&tp_closed_index};

tp_movement tp_movement_defaults(void) {
    return (tp_movement){.size = 1};
}

static bool valid_extras(const tp_map *map, const tp_movement_extras *extras, tp_space space) {
    return (!extras->profile || tp_find_profile(map, extras->profile) >= 0) &&
           tp_valid_avoid(extras->avoid, extras->avoid_count, space) && TP_UNUSED(extras->reserved);
}

bool tp_valid_movement(const tp_map *map, const tp_movement *movement, tp_space space) {
    return tp_within(movement->diagonal, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER) &&
           tp_within(movement->size, 1, TP_LIMIT_UNIT_SIZE) &&
           tp_valid_points(movement->blocked, movement->blocked_count, TP_LIMIT_BLOCKED, space) &&
           (!movement->extras || valid_extras(map, movement->extras, space)) &&
           TP_UNUSED(movement->reserved);
}

static bool all_open(const tp_map *positions, tp_points points) {
    bool open = true;
    for (uint32_t i = 0; open && i < points.count; i++) {
        open = !tp_map_is_solid(positions, points.points[i]);
    }
    return open;
}

/* Picks the maps to read. A layer of positions serves a unit of its size, as long as the query
 * changes no tile. */
static void choose_layers(tp_model *model, bool changes_tiles, tp_points opened_starts,
                          tp_points opened_goals) {
    model->map = model->region_map = model->base;
    model->size = model->unit_size;
    model->region_size = 1;
    if (model->profile >= 0) {
        int32_t size = model->base->profiles->items[model->profile].size;
        tp_layer layer = model->base->layers->each[model->profile];
        model->map = model->region_map = layer.tiles;
        if (layer.positions && model->unit_size >= size) {
            model->region_map = layer.positions;
            model->region_size = size;
        }
        if (layer.positions && model->unit_size == size && !changes_tiles &&
            all_open(layer.positions, opened_starts) && all_open(layer.positions, opened_goals)) {
            model->map = layer.positions;
            model->size = 1;
        }
    }
    model->lowest_cost = model->map->root->lowest_cost;
    model->altered = model->size > 1 || model->blocked || model->avoided;
}

static size_t slot_count(const tp_map *map) {
    return (size_t)TP_SLOTS_ACROSS * (size_t)(map->chunks_high + 2);
}

bool tp_model_reserve(const tp_map *map, tp_scratch *scratch, uint32_t count) {
    return tp_scratch_buffer(scratch, TP_BUFFER_MODEL,
                             count * slot_count(map) * sizeof(tp_model_slot));
}

tp_model tp_model_vary(const tp_model *like, uint32_t number, int32_t profile, int32_t size) {
    const tp_points none = {NULL, 0};
    tp_model model = *like;
    tp_model_slot *slots = model.scratch->buffers[TP_BUFFER_MODEL].data;
    model.slots = &slots[number * slot_count(model.base)];
    model.stamp = ++model.scratch->stamp;
    model.profile = profile;
    model.unit_size = size;
    choose_layers(&model, model.blocked || model.avoided, none, none);
    return model;
}

bool tp_model_begin(tp_model *model, const tp_map *map, tp_scratch *scratch,
                    const tp_movement *movement, tp_space space, tp_points starts,
                    tp_points goals) {
    const tp_points none = {NULL, 0};
    const tp_movement_extras *extras = movement->extras;
    tp_scratch_begin_query(scratch);
    if (!tp_model_reserve(map, scratch, 1)) {
        return false;
    }
    /* Field by field, as clearing the struct first is a measurable part of a short query. */
    model->base = map;
    model->scratch = scratch;
    model->slots = scratch->buffers[TP_BUFFER_MODEL].data;
    model->blocked = NULL;
    model->avoided = NULL;
    model->stamp = ++scratch->stamp;
    model->profile = extras && extras->profile ? tp_find_profile(map, extras->profile) : -1;
    model->unit_size = movement->size;
    model->diagonal = movement->diagonal;
    model->opened_solid = false;
    if (extras && model->profile >= 0 && movement->size == 1 && !extras->keep_size) {
        model->unit_size = map->profiles->items[model->profile].size;
    }
    choose_layers(model, movement->blocked_count || tp_avoids(movement),
                  movement->allow_blocked_start ? starts : none,
                  movement->allow_blocked_goal ? goals : none);
    if (extras && tp_avoids(movement)) {
        tp_avoid_begin(model, extras->avoid, extras->avoid_count, space);
    }
    tp_blocked_begin(model, movement, starts, goals);
    if (model->opened_solid) {
        model->region_map = model->map;
        model->region_size = 1;
    }
    return tp_scratch_proceed(scratch, 0);
}

int32_t tp_model_density(const tp_model *model, tp_point at) {
    return tp_map_leaf(model->map, at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT)->density;
}

void tp_model_load_slot(const tp_model *model, tp_model_slot *slot, tp_point at) {
    int32_t chunk_x = at.x >> TP_CHUNK_SHIFT;
    int32_t chunk_y = at.y >> TP_CHUNK_SHIFT;
    *slot = (tp_model_slot){.stamp = model->stamp, .leaf = &outside_leaf};
    if (tp_map_has_chunk(model->map, chunk_x, chunk_y)) {
        slot->leaf = tp_map_leaf(model->map, chunk_x, chunk_y);
        slot->costs = slot->leaf->chunk->costs;
        slot->to_avoid = tp_avoid_meets(model, at);
        slot->altered = model->size > 1 || slot->to_avoid;
        if (model->blocked) {
            tp_blocked_apply(model, slot);
        }
    }
    slot->window = slot->altered ? NULL : &slot->leaf->jumps->lanes.ground.window;
    tp_scratch_spend(model->scratch, SLOT_WORK);
}

/* The chunk must be in the map. Without `exact_costs`, they only say where some may be over 1. */
static void look_around(const tp_model *model, tp_point at, bool exact_costs,
                        tp_surroundings *around) {
    static const tp_costs some;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            tp_model_slot *slot = tp_model_slot_at(
                model, (tp_point){at.x + (column - 1) * TP_CHUNK, at.y + (row - 1) * TP_CHUNK});
            around->closed[row][column] = tp_closed_tiles(slot);
            around->costs[row][column] =
                slot->to_avoid && !exact_costs ? &some : tp_slot_costs(model, slot);
        }
    }
}

const tp_window *tp_model_load_window(const tp_model *model, tp_point at) {
    tp_window *window = tp_scratch_keep(model->scratch, sizeof *window);
    if (!window) {
        return &tp_closed_index.lanes.ground.window;
    }
    tp_surroundings around;
    look_around(model, at, false, &around);
    tp_window_build(window, &around, model->size);
    tp_scratch_spend(model->scratch, WINDOW_WORK);
    tp_model_slot_at(model, at)->window = window;
    return window;
}

const tp_cost_window *tp_model_cost_window(const tp_model *model, tp_point at) {
    tp_model_slot *slot = tp_model_slot_at(model, at);
    if (slot->footprint_costs || tp_model_window(model, at)->even) {
        return slot->footprint_costs;
    }
    tp_cost_window *costs = tp_scratch_keep(model->scratch, sizeof *costs);
    if (costs) {
        tp_surroundings around;
        look_around(model, at, true, &around);
        tp_cost_window_build(costs, &around, model->size);
        tp_scratch_spend(model->scratch, COST_WINDOW_WORK);
    }
    slot->footprint_costs = costs;
    return costs;
}
