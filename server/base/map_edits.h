/* Edits that turn the parts of one map into those of another. */
#ifndef SERVER_BASE_MAP_EDITS_H
#define SERVER_BASE_MAP_EDITS_H

#include <tilepath.h>

enum { MOST_PORTAL_EDITS = 2 * TP_LIMIT_PORTALS };

/* Whether two maps have the same size and place in the world, which no edit changes. */
bool same_frame(const tp_map_facts *a, const tp_map_facts *b);

/* A paint that sets all that a tile holds. */
tp_edit edit_to_set(tp_rect area, tp_tile tile, uint8_t kind);

/* Fills in the edits that give `map` just the portals `wanted`, which are in a map's order, and
 * returns their number. Those that remove come first, so the map is never over its limit. */
uint32_t edits_to_set_portals(const tp_map *map, const tp_portal *wanted, uint32_t wanted_count,
                              tp_edit edits[MOST_PORTAL_EDITS]);

#endif
