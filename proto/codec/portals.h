/* A map's `portals`, and the ends that a portal may have. */
#ifndef WIRE_PORTALS_H
#define WIRE_PORTALS_H

#include "proto/codec/fields.h"

/* Decodes the `count` objects from `first` on, for a map of that size. */
bool wire_decode_portals(const wire_decoder *decoder, const cJSON *first, uint32_t count,
                         int32_t width, int32_t height, const tp_portal **portals);

/* Fails for "from" or "to" unless both tiles are in the map and far enough apart. */
bool wire_check_portal_ends(tp_point from, tp_point to, int32_t width, int32_t height,
                            wire_error *error);

/* ,"portals":[...]; nothing if the map has none. */
void wire_write_portals(wire_buffer *out, const tp_map *map);

#endif
