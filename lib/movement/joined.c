#include "lib/movement/joined.h"

tp_touched tp_model_touched(const tp_model *model, tp_point at) {
    tp_touched found;
    found.at = at;
    found.count = 0;
    if (!tp_map_is_solid(model->map, at)) {
        found.regions[found.count++] = tp_region_at(model->map, at);
        return found;
    }
    for (int32_t move = 0; move < TP_FIRST_DIAGONAL; move++) {
        tp_point beside = tp_offset(at, tp_moves[move]);
        if (!tp_map_is_solid(model->map, beside)) {
            found.regions[found.count++] = tp_region_at(model->map, beside);
        }
    }
    return found;
}

bool tp_model_may_join(const tp_model *model, const tp_touched *start, tp_point goal) {
    if (model->diagonal == TP_DIAGONAL_ALWAYS || (model->opened_solid && model->size > 1)) {
        return true;
    }
    tp_touched end = tp_model_touched(model, goal);
    bool joined =
        model->opened_solid && tp_abs(start->at.x - goal.x) + tp_abs(start->at.y - goal.y) <= 1;
    for (int32_t i = 0; i < start->count; i++) {
        for (int32_t j = 0; j < end.count; j++) {
            joined |= tp_same_region(start->regions[i], end.regions[j]);
        }
    }
    return joined;
}
