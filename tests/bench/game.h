/* Adds kinds, profiles and portals to a map. Each function replaces `*map` with a new version. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "tests/bench/common.h"

enum { WATER = 2 };

void apply_edits(tp_map **map, const tp_edit *edits, uint32_t count);

/* The same round lakes each time, over about a twentieth of the map: of WATER, or else solid. */
void paint_lakes(tp_map **map, bool solid);

/* "p0" and so on, of sizes from `size` up. WATER is closed to the even ones, and dear to the odd.
 */
void declare_profiles(tp_map **map, uint32_t count, int32_t size);

tp_edit connection(tp_point from, tp_point to);

/* Between random tiles. Every other one starts within `near` tiles of the map's middle. */
void scatter_portals(tp_map **map, uint32_t count, int32_t near);

#endif
