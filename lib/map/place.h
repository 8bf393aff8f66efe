/* A *place* is a position of the map in 24 bits, which sort as its index does. */
#ifndef TP_MAP_PLACE_H
#define TP_MAP_PLACE_H

#include <tilepath.h>

#define TP_PLACE_BITS 24
_Static_assert(TP_LIMIT_SIDE *TP_LIMIT_SIDE == 1 << TP_PLACE_BITS, "a place holds any position");

static inline uint32_t tp_place(tp_point at) {
    return (uint32_t)(at.y * TP_LIMIT_SIDE + at.x);
}

static inline tp_point tp_place_point(uint32_t place) {
    return (tp_point){(int32_t)(place % TP_LIMIT_SIDE),
                      (int32_t)(place / TP_LIMIT_SIDE % TP_LIMIT_SIDE)};
}

#endif
