#include "lib/movement/blocked.h"

#include <string.h>

#include "lib/movement/footprint.h"

enum { BLOCKED_WORK = 10 };

enum { MOST_PARTS = TP_LIMIT_BLOCKED + 4 * TP_LIMIT_UNITS };
_Static_assert(MOST_PARTS < UINT16_MAX, "the lists are linked in 16 bits");

/* `blocked` is only sorted by chunk at first, as most of it may lie where the search never goes. */
typedef struct tp_blocked {
    uint64_t stamp;
    uint16_t count;
    struct {
        uint64_t stamp; /* the list's, if the chunk's index can see a blocked tile */
        uint16_t first; /* into `parts`; 0 ends a list */
    } chunks[TP_SLOT_COUNT];
    struct {
        uint8_t left, top, right, bottom; /* in its chunk, all included */
        uint16_t next;
    } parts[MOST_PARTS + 1];
} tp_blocked;

static bool own_closed_tiles(const tp_model *model, tp_model_slot *slot) {
    if (!slot->closed) {
        uint64_t *closed = tp_scratch_keep(model->scratch, TP_PLANE_BYTES);
        slot->closed = closed ? memcpy(closed, slot->leaf->chunk->solid, TP_PLANE_BYTES) : NULL;
    }
    return slot->closed != NULL;
}

void tp_blocked_apply(const tp_model *model, tp_model_slot *slot) {
    const tp_blocked *blocked = model->blocked;
    ptrdiff_t index = slot - model->slots;
    if (blocked->chunks[index].stamp != blocked->stamp) {
        return;
    }
    slot->altered = true;
    for (uint16_t i = blocked->chunks[index].first; i && own_closed_tiles(model, slot);
         i = blocked->parts[i].next) {
        for (int32_t y = blocked->parts[i].top; y <= blocked->parts[i].bottom; y++) {
            slot->closed[y] |=
                tp_bits_from(blocked->parts[i].left) & tp_bits_through(blocked->parts[i].right);
        }
    }
}

TP_INLINE void add_part(tp_blocked *blocked, tp_point first, tp_point last) {
    bool on_edge =
        (first.x & 63) == 0 || (first.y & 63) == 0 || (last.x & 63) == 63 || (last.y & 63) == 63;
    for (int corner = 0; corner < (on_edge ? 4 : 1); corner++) {
        int32_t seeing = tp_slot_index(corner & 1 ? last.x + 1 : first.x - 1,
                                       corner & 2 ? last.y + 1 : first.y - 1);
        if (blocked->chunks[seeing].stamp != blocked->stamp) {
            blocked->chunks[seeing].stamp = blocked->stamp;
            blocked->chunks[seeing].first = 0;
        }
    }
    uint16_t *head = &blocked->chunks[tp_slot_index(first.x, first.y)].first;
    uint16_t i = ++blocked->count;
    blocked->parts[i].left = first.x & 63;
    blocked->parts[i].top = first.y & 63;
    blocked->parts[i].right = last.x & 63;
    blocked->parts[i].bottom = last.y & 63;
    blocked->parts[i].next = *head;
    *head = i;
}

void tp_blocked_add(tp_blocked *blocked, const tp_map *map, tp_point at, int32_t size) {
    int32_t right = tp_min(at.x + size, map->facts.width) - 1;
    int32_t bottom = tp_min(at.y + size, map->facts.height) - 1;
    for (int32_t y = tp_max(at.y, 0); y <= bottom; y = (y | 63) + 1) {
        for (int32_t x = tp_max(at.x, 0); x <= right; x = (x | 63) + 1) {
            add_part(blocked, (tp_point){x, y},
                     (tp_point){tp_min(x | 63, right), tp_min(y | 63, bottom)});
        }
    }
}

tp_blocked *tp_blocked_list(const tp_model *model, tp_buffer_id buffer,
                            const tp_movement *movement) {
    tp_blocked *blocked = tp_scratch_buffer(model->scratch, buffer, sizeof *blocked);
    if (!blocked) {
        return NULL;
    }
    blocked->stamp = ++model->scratch->stamp;
    blocked->count = 0;
    for (uint32_t i = 0; i < movement->blocked_count; i++) {
        tp_point tile = movement->blocked[i];
        if (tp_map_has_tile(model->map, tile.x, tile.y)) {
            add_part(blocked, tile, tile);
        }
    }
    tp_scratch_spend(model->scratch, (uint64_t)movement->blocked_count * BLOCKED_WORK);
    return blocked;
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
        const tp_blocked *blocked = tp_blocked_list(model, TP_BUFFER_BLOCKED, movement);
        model->blocked = blocked && blocked->count ? blocked : NULL;
        model->altered |= model->blocked != NULL;
    }
    bool clears_starts = movement->blocked_count || movement->allow_blocked_start;
    for (uint32_t i = 0; clears_starts && i < starts.count; i++) {
        clear_footprint(model, starts.points[i], movement->allow_blocked_start);
    }
    for (uint32_t i = 0; movement->allow_blocked_goal && i < goals.count; i++) {
        clear_footprint(model, goals.points[i], true);
    }
}
