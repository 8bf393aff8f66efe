/* The tiles that a query closes with `blocked`, and opens under its starts and goals. */
#ifndef TP_MOVEMENT_BLOCKED_H
#define TP_MOVEMENT_BLOCKED_H

#include "lib/movement/model.h"

void tp_blocked_begin(tp_model *model, const tp_movement *movement, tp_points starts,
                      tp_points goals);

/* A list of the movement's blocked tiles, to which up to TP_LIMIT_UNITS squares can be added, for a
 * model's `blocked`. NULL without memory. */
struct tp_blocked *tp_blocked_list(const tp_model *model, tp_buffer_id buffer,
                                   const tp_movement *movement);
void tp_blocked_add(struct tp_blocked *blocked, const tp_map *map, tp_point at, int32_t size);

/* Closes the blocked tiles of a slot that is being loaded. */
void tp_blocked_apply(const tp_model *model, tp_model_slot *slot);

#endif
