#include "lib/search/shortest/ground.h"

#include <string.h>

enum { LOAD_TICKS = 2, TARGET_TICKS = 8, DERIVE_TICKS = 128, COSTS_TICKS = 512 };
enum { PLANE_BYTES = TP_CHUNK * sizeof(uint64_t) };

typedef struct derived {
    tp_jump_lanes lanes;
    tp_slides slides;
} derived;

bool tp_ground_begin(tp_ground *ground, const tp_terrain *terrain, tp_points targets) {
    tp_scratch *scratch = terrain->scratch;
    scratch->stamp += 2;
    *ground = (tp_ground){
        .terrain = terrain,
        .slots = tp_scratch_buffer(scratch, TP_BUFFER_JUMP_TERRAIN,
                                   TP_SLOT_COUNT * sizeof(tp_ground_slot)),
        .stamp = scratch->stamp,
        .target_slot = tp_slot_index(targets.points[0].x, targets.points[0].y),
    };
    for (uint32_t i = 0; ground->slots && targets.count > 1 && i < targets.count; i++) {
        tp_point at = targets.points[i];
        tp_ground_slot *slot = &ground->slots[tp_slot_index(at.x, at.y)];
        if (slot->stamp != ground->stamp - 1) {
            slot->targets = tp_scratch_take(scratch, PLANE_BYTES);
            if (!slot->targets) {
                return false;
            }
            memset(slot->targets, 0, PLANE_BYTES);
            slot->stamp = ground->stamp - 1;
        }
        slot->targets[at.y & 63] |= tp_bit(at.x);
        ground->ticks += TARGET_TICKS;
    }
    return ground->slots != NULL;
}

static void derive(tp_ground *ground, tp_ground_slot *slot, tp_point at, const uint64_t *targets) {
    const tp_terrain *terrain = ground->terrain;
    derived *made = tp_scratch_take(terrain->scratch, sizeof *made);
    if (!made) {
        return;
    }
    const tp_terrain_slot *chunk = tp_terrain_slot_at(terrain, at);
    tp_jump_ground *own = &made->lanes.ground;
    *own = chunk->stored->lanes.ground;
    own->window = *tp_terrain_window(terrain, at);
    /* Closing positions can only leave too many marked rough, which is harmless. */
    if (terrain->size > 1 || (chunk->altered && terrain->opened_solid)) {
        const tp_cost_window *costs = tp_terrain_cost_window(terrain, at);
        if (costs) {
            tp_find_rough(own->marked, &own->window, costs);
            ground->ticks += COSTS_TICKS;
        }
    }
    for (int y = 0; targets && y < TP_CHUNK; y++) {
        own->marked[y] |= targets[y];
    }
    tp_jump_lanes_build(&made->lanes, &made->slides, terrain->diagonal);
    slot->lanes = &made->lanes;
    slot->slides = &made->slides;
    ground->ticks += DERIVE_TICKS;
}

void tp_ground_load(tp_ground *ground, tp_ground_slot *slot, tp_point at) {
    const tp_terrain *terrain = ground->terrain;
    const uint64_t *targets = slot->stamp == ground->stamp - 1 ? slot->targets : NULL;
    *slot = (tp_ground_slot){.stamp = ground->stamp, .lanes = &tp_closed_index.lanes, .prunes = 0};
    ground->ticks += LOAD_TICKS;
    int32_t chunk_x = at.x >> TP_CHUNK_SHIFT;
    int32_t chunk_y = at.y >> TP_CHUNK_SHIFT;
    if (!tp_map_has_chunk(terrain->map, chunk_x, chunk_y)) {
        return;
    }
    if (targets || terrain->diagonal == TP_DIAGONAL_LOOSE ||
        terrain->diagonal == TP_DIAGONAL_ALWAYS ||
        (terrain->altered && tp_terrain_slot_at(terrain, at)->altered)) {
        derive(ground, slot, at, targets);
    } else {
        slot->lanes = &tp_map_leaf(terrain->map, chunk_x, chunk_y)->jumps->lanes;
        bool prunes =
            terrain->diagonal == TP_DIAGONAL_STRICT && slot != &ground->slots[ground->target_slot];
        slot->prunes = prunes ? TP_ALL_BITS : 0;
    }
}
