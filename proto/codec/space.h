/* Fields that `space` measures are declared with the world's range, by WIRE_PLACE_AT. These hold
 * those of a part that were given to the range of their space. */
#ifndef WIRE_SPACE_H
#define WIRE_SPACE_H

#include "proto/codec/fields.h"

extern const char *const wire_space_names[];

/* clang-format off */
#define WIRE_SPACE_FIELD(T, member)                                                                \
    {"space", WIRE_CHOICE_AT(T, member, wire_space_names, 0), WIRE_DEFAULT(TP_SPACE_TILES)}
/* clang-format on */

/* In tiles: every point, rect and radius is within TP_LIMIT_TILE_COORDINATE. */
bool wire_check_tile_range(const wire_part *part, wire_error *error);

/* In world space: so is the tile of every point. */
bool wire_check_world_range(const wire_part *part, const tp_map *map, wire_error *error);

#endif
