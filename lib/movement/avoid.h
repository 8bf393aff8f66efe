/* The ground that a query makes dearer with `avoid`. */
#ifndef TP_MOVEMENT_AVOID_H
#define TP_MOVEMENT_AVOID_H

#include "lib/movement/model.h"

bool tp_valid_avoid(const tp_avoid *avoid, uint32_t count, tp_space space);

void tp_avoid_begin(tp_model *model, const tp_avoid *avoid, uint32_t count, tp_space space);

/* Whether a shape may reach the chunk of a position of the map, or the ring of tiles round it. */
bool tp_avoid_meets(const tp_model *model, tp_point at);

#endif
