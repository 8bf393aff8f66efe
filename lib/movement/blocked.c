#include "lib/movement/blocked.h"

#include <string.h>

#include "lib/movement/footprint.h"

enum { BLOCKED_WORK = 10 };

/* `blocked` is only sorted by chunk at first, as most of it may lie where the search never goes. */
typedef struct tp_blocked {
    struct {
        uint64_t stamp; /* the model's, if the chunk's index can see a blocked tile */
        uint16_t first; /* into `tiles`; 0 ends a list */
    } chunks[TP_SLOT_COUNT];
    struct {
        uint8_t x, y;
        uint16_t next;
    } tiles[TP_LIMIT_BLOCKED + 1];
} tp_blocked;

_Static_assert(TP_LIMIT_BLOCKED < UINT16_MAX, "the lists are linked in 16 bits");

static bool own_closed_tiles(const tp_model *model, tp_model_slot *slot) {
    if (!slot->closed) {
        uint64_t *closed = tp_scratch_take(model->scratch, TP_PLANE_BYTES);
        slot->closed = closed ? memcpy(closed, slot->leaf->chunk->solid, TP_PLANE_BYTES) : NULL;
    }
    return slot->closed != NULL;
}

void tp_blocked_apply(const tp_model *model, tp_model_slot *slot) {
    const tp_blocked *blocked = model->blocked;
    ptrdiff_t index = slot - model->slots;
    if (blocked->chunks[index].stamp != model->stamp) {
        return;
    }
    slot->altered = true;
    for (uint16_t i = blocked->chunks[index].first; i && own_closed_tiles(model, slot);
         i = blocked->tiles[i].next) {
        slot->closed[blocked->tiles[i].y] |= tp_bit(blocked->tiles[i].x);
    }
}

static void sort_blocked(tp_model *model, const tp_movement *movement) {
    tp_blocked *blocked = tp_scratch_buffer(model->scratch, TP_BUFFER_BLOCKED, sizeof *blocked);
    for (uint16_t i = 1; blocked && i <= movement->blocked_count; i++) {
        tp_point tile = movement->blocked[i - 1];
        if (!tp_map_has_tile(model->map, tile.x, tile.y)) {
            continue;
        }
        bool on_edge = ((tile.x + 1) & 63) < 2 || ((tile.y + 1) & 63) < 2;
        for (int corner = 0; corner < (on_edge ? 4 : 1); corner++) {
            int32_t seeing =
                tp_slot_index(tile.x + (corner & 1 ? 1 : -1), tile.y + (corner & 2 ? 1 : -1));
            if (blocked->chunks[seeing].stamp != model->stamp) {
                blocked->chunks[seeing].stamp = model->stamp;
                blocked->chunks[seeing].first = 0;
            }
        }
        uint16_t *first = &blocked->chunks[tp_slot_index(tile.x, tile.y)].first;
        blocked->tiles[i].x = tile.x & 63;
        blocked->tiles[i].y = tile.y & 63;
        blocked->tiles[i].next = *first;
        *first = i;
        model->blocked = blocked;
        model->altered = true;
    }
    tp_scratch_spend(model->scratch, (uint64_t)movement->blocked_count * BLOCKED_WORK);
}

/* Gives the slot its own closed tiles, and notes each index that can see the part. */
static bool make_writable(tp_model *model, tp_footprint_part part) {
    if (!own_closed_tiles(model, part.slot)) {
        return false;
    }
    for (int corner = 0; model->size == 1 && corner < 4; corner++) {
        tp_point at = {corner & 1 ? part.right + 1 : part.left - 1,
                       corner & 2 ? part.bottom + 1 : part.top - 1};
        tp_model_slot *seeing = tp_model_slot_at(model, at);
        if (seeing->leaf->jumps != &tp_closed_index) {
            seeing->altered = true;
            seeing->window = NULL;
        }
    }
    model->altered = true;
    return true;
}

/* Drops `blocked` under a unit and, if asked, the walls too. */
static void clear_footprint(tp_model *model, tp_point at, bool walls_too) {
    tp_footprint_part parts[4];
    int count = tp_split_footprint(model, at, parts);
    for (int i = 0; i < count; i++) {
        tp_footprint_part part = parts[i];
        if (!tp_part_meets(part, tp_closed_tiles(part.slot)) || !(walls_too || part.slot->closed) ||
            !make_writable(model, part)) {
            continue;
        }
        const tp_chunk *chunk = part.slot->leaf->chunk;
        if (walls_too && tp_part_meets(part, chunk->solid)) {
            model->opened_solid = true;
            model->lowest_cost =
                tp_min(model->lowest_cost, chunk->costs ? chunk->costs->lowest : 1);
        }
        for (int32_t y = part.top & 63; y <= (part.bottom & 63); y++) {
            part.slot->closed[y] &= ~tp_part_columns(part) | (walls_too ? 0 : chunk->solid[y]);
        }
    }
}

void tp_blocked_begin(tp_model *model, const tp_movement *movement, tp_points starts,
                      tp_points goals) {
    if (movement->blocked_count) {
        sort_blocked(model, movement);
    }
    bool clears_starts = movement->blocked_count || movement->allow_blocked_start;
    for (uint32_t i = 0; clears_starts && i < starts.count; i++) {
        clear_footprint(model, starts.points[i], movement->allow_blocked_start);
    }
    for (uint32_t i = 0; movement->allow_blocked_goal && i < goals.count; i++) {
        clear_footprint(model, goals.points[i], true);
    }
}
