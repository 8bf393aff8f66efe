/* Random maps and edits. */
#ifndef TESTS_SUPPORT_RANDOM_MAP_H
#define TESTS_SUPPORT_RANDOM_MAP_H

#include "tests/support/flat_map.h"
#include "tests/support/rng.h"

/* Open ground, scattered walls, rooms, a maze or a city, sometimes with costs, glass and smoke. */
flat_map random_flat(rng *random);
flat_map random_flat_sized(rng *random, int32_t width, int32_t height);
/* Several chunks, with a cost on most of the ground. */
flat_map random_terrain(rng *random);
flat_map random_city(rng *random, int32_t width, int32_t height);

/* Makes `flat` a game map, mostly with kinds, profiles and portals. */
flat_map random_game_from(rng *random, flat_map flat);
/* Mostly of several chunks. */
flat_map random_game_flat(rng *random);

/* A tile of the map, or at most `margin` outside it. */
tp_point random_tile(rng *random, const flat_map *flat, int32_t margin);
tp_point random_tile_near(rng *random, tp_point center, int32_t reach);
tp_rect random_rect(rng *random, const flat_map *flat, int32_t longest);
tp_point random_point_in(rng *random, const flat_map *flat, tp_point tile);
tp_point random_world_point(rng *random, const flat_map *flat, int32_t margin);

enum { MOST_RANDOM_EDITS = 4, MOST_RANDOM_EDIT_TILES = 64 };

typedef struct edit_case {
    tp_edit edits[MOST_RANDOM_EDITS];
    uint32_t count;
    tp_point tiles[MOST_RANDOM_EDITS][MOST_RANDOM_EDIT_TILES];
} edit_case;

void random_edits(rng *random, const flat_map *flat, edit_case *made);

/* For random_edits() on a game map: may have the edit paint a kind, or change a portal instead. */
void random_game_edit(rng *random, const flat_map *flat, tp_edit *edit);

/* The same content in both forms, and a scratch to ask with. */
typedef struct test_level {
    flat_map flat;
    tp_map *map;
    tp_scratch *scratch;
} test_level;

/* These two take over `flat`. Half of the random levels have been edited since they were made. */
test_level level_from(flat_map flat);
test_level random_level_from(rng *random, flat_map flat);
test_level random_level(rng *random);
test_level random_game_level(rng *random);
test_level random_level_or_game(rng *random);

void level_edit(test_level *level, const tp_edit *edits, uint32_t count);
void level_free(test_level *level);

#endif
