/* The tiles that a query closes with `blocked`, and opens under its starts and goals. */
#ifndef TP_MOVEMENT_BLOCKED_H
#define TP_MOVEMENT_BLOCKED_H

#include "lib/movement/model.h"

void tp_blocked_begin(tp_model *model, const tp_movement *movement, tp_points starts,
                      tp_points goals);

/* Closes the blocked tiles of a slot that is being loaded. */
void tp_blocked_apply(const tp_model *model, tp_model_slot *slot);

#endif
