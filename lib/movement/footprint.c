#include "lib/movement/footprint.h"

/* A large unit's costs are read from the tiles until a chunk has been asked about this often. */
enum { LOOKUPS_BEFORE_COST_WINDOW = 40 };

enum { ROW_WORK = 5 };

int tp_split_footprint(const tp_model *model, tp_point at, tp_footprint_part parts[4]) {
    int32_t right = tp_min(at.x + model->size, model->map->facts.width) - 1;
    int32_t bottom = tp_min(at.y + model->size, model->map->facts.height) - 1;
    int count = 0;
    for (int32_t y = tp_max(at.y, 0); y <= bottom; y = (y | 63) + 1) {
        for (int32_t x = tp_max(at.x, 0); x <= right; x = (x | 63) + 1) {
            parts[count++] = (tp_footprint_part){tp_model_slot_at(model, (tp_point){x, y}), x, y,
                                                 tp_min(x | 63, right), tp_min(y | 63, bottom)};
        }
    }
    tp_scratch_spend(model->scratch, (uint64_t)model->size * ROW_WORK);
    return count;
}

bool tp_part_meets(tp_footprint_part part, const uint64_t plane[TP_CHUNK]) {
    uint64_t rows = 0;
    for (int32_t y = part.top & 63; y <= (part.bottom & 63); y++) {
        rows |= plane[y];
    }
    return rows & tp_part_columns(part);
}

bool tp_model_footprint_open(const tp_model *model, tp_point at) {
    tp_footprint_part parts[4];
    int count = tp_split_footprint(model, at, parts);
    for (int i = 0; i < count; i++) {
        if (tp_part_meets(parts[i], tp_closed_tiles(parts[i].slot))) {
            return false;
        }
    }
    return true;
}

static int32_t highest_cost(const tp_model *model, tp_footprint_part part) {
    const tp_costs *costs = tp_slot_costs(model, part.slot);
    if (!costs) {
        return 1;
    }
    /* Whole strips of a fixed width compile to vector instructions. */
    uint8_t strip[TP_LIMIT_UNIT_SIZE] = {0};
    int32_t first = tp_min(part.left & 63, TP_CHUNK - TP_LIMIT_UNIT_SIZE);
    for (int32_t y = part.top & 63; y <= (part.bottom & 63); y++) {
        for (int32_t i = 0; i < TP_LIMIT_UNIT_SIZE; i++) {
            uint8_t cost = costs->tiles[y][first + i];
            strip[i] = cost > strip[i] ? cost : strip[i];
        }
    }
    int32_t highest = 1;
    for (int32_t x = part.left & 63; x <= (part.right & 63); x++) {
        highest = tp_max(highest, strip[x - first]);
    }
    return highest;
}

int32_t tp_model_footprint_cost(const tp_model *model, tp_point at) {
    tp_model_slot *slot = tp_model_slot_at(model, at);
    if (slot->window && slot->window->even) {
        return 1;
    }
    if (slot->footprint_costs ||
        (++slot->cost_lookups == LOOKUPS_BEFORE_COST_WINDOW && tp_model_cost_window(model, at))) {
        return slot->footprint_costs->costs[(at.y & 63) + 1][(at.x & 63) + 1];
    }
    tp_footprint_part parts[4];
    int count = tp_split_footprint(model, at, parts);
    int32_t highest = 1;
    for (int i = 0; i < count; i++) {
        highest = tp_max(highest, highest_cost(model, parts[i]));
    }
    return highest;
}
