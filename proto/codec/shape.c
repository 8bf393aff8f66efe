#include "proto/codec/shape.h"

bool wire_choose_shape(const wire_part *part, bool takes_tiles, tp_edit_shape *shape,
                       wire_error *error) {
    const uint32_t circle = WIRE_BIT(WIRE_CENTER) | WIRE_BIT(WIRE_RADIUS);
    const uint32_t tiles = takes_tiles ? WIRE_BIT(WIRE_TILES_ROW) : 0;
    const uint32_t others = WIRE_BIT(WIRE_RECT_ROW) | tiles;
    if (wire_given(part, WIRE_CENTER) ||
        (part->given & (circle | others)) == WIRE_BIT(WIRE_RADIUS)) {
        *shape = TP_SHAPE_CIRCLE;
        return wire_refuse(part, others, "beside center, as there is one shape", error) &&
               wire_require(part, circle, "for a circle", error);
    }
    if ((part->given & others) == 0) {
        return wire_fail_field(error, "center", "%s",
                               takes_tiles
                                   ? "an edit needs a shape: center with radius, rect, or tiles"
                                   : "an area needs a shape: center with radius, or rect");
    }
    *shape = wire_given(part, WIRE_RECT_ROW) ? TP_SHAPE_RECT : TP_SHAPE_TILES;
    return wire_refuse(part, WIRE_BIT(WIRE_RADIUS), "without center", error) &&
           (*shape == TP_SHAPE_TILES ||
            wire_refuse(part, tiles, "beside rect, as there is one shape", error));
}
