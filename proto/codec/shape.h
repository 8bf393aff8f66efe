/* Circles, rects and lists of tiles, as edits and `avoid` give them. */
#ifndef WIRE_SHAPE_H
#define WIRE_SHAPE_H

#include "proto/codec/fields.h"

/* A table with a shape begins with these rows. It may leave out the last. */
enum { WIRE_CENTER, WIRE_RADIUS, WIRE_RECT_ROW, WIRE_TILES_ROW };

/* clang-format off */
#define WIRE_SHAPE_FIELDS(T)                                                                       \
    [WIRE_CENTER] = {"center", WIRE_PLACE_AT(WIRE_POINT, T, center)},                              \
    [WIRE_RADIUS] = {"radius", WIRE_INT32_AT(T, radius, 0, TP_LIMIT_WORLD_COORDINATE),             \
                     .follows_space = true},                                                       \
    [WIRE_RECT_ROW] = {"rect", WIRE_PLACE_AT(WIRE_RECT, T, rect)}
/* clang-format on */

/* Finds the one shape that was given. */
bool wire_choose_shape(const wire_part *part, bool takes_tiles, tp_edit_shape *shape,
                       wire_error *error);

#endif
