#include "lib/search/jump/ground.h"

#include <string.h>

enum { LOAD_TICKS = 2, TARGET_TICKS = 8, DERIVE_TICKS = 128, COSTS_TICKS = 512 };

typedef struct derived {
    tp_jump_lanes lanes;
    tp_slides slides;
} derived;

bool tp_ground_begin(tp_ground *ground, const tp_model *model, tp_points targets) {
    tp_scratch *scratch = model->scratch;
    scratch->stamp += 2;
    *ground = (tp_ground){
        .model = model,
        .slots = tp_scratch_buffer(scratch, TP_BUFFER_JUMP_GROUND,
                                   TP_SLOT_COUNT * sizeof(tp_ground_slot)),
        .stamp = scratch->stamp,
        .target_slot = tp_slot_index(targets.points[0].x, targets.points[0].y),
    };
    for (uint32_t i = 0; ground->slots && targets.count > 1 && i < targets.count; i++) {
        tp_point at = targets.points[i];
        tp_ground_slot *slot = &ground->slots[tp_slot_index(at.x, at.y)];
        if (slot->stamp != ground->stamp - 1) {
            slot->targets = tp_scratch_take(scratch, TP_PLANE_BYTES);
            if (!slot->targets) {
                return false;
            }
            memset(slot->targets, 0, TP_PLANE_BYTES);
            slot->stamp = ground->stamp - 1;
        }
        slot->targets[at.y & 63] |= tp_bit(at.x);
        ground->ticks += TARGET_TICKS;
    }
    return ground->slots != NULL;
}

static void derive(tp_ground *ground, tp_ground_slot *slot, tp_point at, const uint64_t *targets) {
    const tp_model *model = ground->model;
    derived *made = tp_scratch_take(model->scratch, sizeof *made);
    if (!made) {
        return;
    }
    const tp_model_slot *chunk = tp_model_slot_at(model, at);
    const tp_node *leaf = tp_map_leaf(model->map, at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT);
    tp_jump_ground *own = &made->lanes.ground;
    memcpy(own->marked, leaf->jumps->lanes.ground.marked, sizeof own->marked);
    own->window = *tp_model_window(model, at);
    /* Closing positions can only leave too many marked rough, which is harmless. */
    if (model->size > 1 || (chunk->altered && (model->opened_solid || model->avoided))) {
        const tp_cost_window *costs = tp_model_cost_window(model, at);
        if (costs) {
            tp_find_rough(own->marked, &own->window, costs);
            ground->ticks += COSTS_TICKS;
        }
    }
    for (int y = 0; targets && y < TP_CHUNK; y++) {
        own->marked[y] |= targets[y];
    }
    tp_jump_lanes_build(&made->lanes, &made->slides, model->diagonal);
    slot->lanes = &made->lanes;
    slot->slides = &made->slides;
    slot->plain = false;
    ground->ticks += DERIVE_TICKS + model->scratch->ticks;
    model->scratch->ticks = 0;
}

void tp_ground_load(tp_ground *ground, tp_ground_slot *slot, tp_point at) {
    const tp_model *model = ground->model;
    const uint64_t *targets = slot->stamp == ground->stamp - 1 ? slot->targets : NULL;
    *slot = (tp_ground_slot){
        .stamp = ground->stamp, .lanes = &tp_closed_index.lanes, .prunes = 0, .plain = true};
    ground->ticks += LOAD_TICKS;
    if (!tp_map_has_chunk(model->map, at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT)) {
        return;
    }
    ground->chunks++;
    const tp_node *leaf = tp_model_indexed_leaf(model, at);
    if (targets || !leaf || model->diagonal == TP_DIAGONAL_LOOSE ||
        model->diagonal == TP_DIAGONAL_ALWAYS) {
        derive(ground, slot, at, targets);
    } else {
        bool prunes =
            model->diagonal == TP_DIAGONAL_STRICT && slot != &ground->slots[ground->target_slot];
        slot->lanes = &leaf->jumps->lanes;
        slot->prunes = prunes ? -1 : 0;
        slot->plain = leaf->even;
    }
}
