/* Random queries under every option. Each is also noted as the case that a failure prints. */
#ifndef TESTS_SUPPORT_RANDOM_QUERY_H
#define TESTS_SUPPORT_RANDOM_QUERY_H

#include "tests/support/random_map.h"

enum { LONGEST_RANDOM_WALK = 300 };

/* The lists that a query's options point into. */
typedef struct query_lists {
    tp_point blocked[TP_LIMIT_BLOCKED];
    tp_point goals[TP_LIMIT_GOALS];
    tp_point moves[TP_LIMIT_MOVES];
    tp_point walk[LONGEST_RANDOM_WALK];
    tp_observer observers[TP_LIMIT_OBSERVERS];
    tp_movement_extras extras;
    tp_avoid avoid[TP_LIMIT_AVOID];
    tp_orders orders;
    tp_listing listing;
    tp_point only[TP_LIMIT_ONLY];
    int32_t source_costs[TP_LIMIT_GOALS];
    tp_unit units[TP_LIMIT_UNITS];
} query_lists;

/* Mostly a place where a unit of `size` fits; sometimes a wall, or outside the map. */
tp_point random_position(rng *random, const flat_map *flat, int32_t size);

/* Fills `blocked` with tiles all over the map or crowded round `focus`, and returns how many. */
uint32_t random_blocked(rng *random, const flat_map *flat, tp_point focus, tp_point *blocked);
int32_t random_budget(rng *random);

tp_path_options random_path_query(rng *random, const flat_map *flat, tp_algorithm algorithm,
                                  query_lists *lists);

/* One goal, and default movement: what most callers ask. */
tp_path_options random_plain_path_query(rng *random, const flat_map *flat);

tp_flood_options random_flood_query(rng *random, const flat_map *flat, query_lists *lists);
tp_field_options random_field_query(rng *random, const flat_map *flat, query_lists *lists);
tp_verify_options random_verify_query(rng *random, const flat_map *flat, query_lists *lists);
tp_los_options random_los_query(rng *random, const flat_map *flat, query_lists *lists);
tp_fov_options random_fov_query(rng *random, const flat_map *flat, query_lists *lists);
tp_overlap_options random_overlap_query(rng *random, const flat_map *flat);

/* From 1 to `most_units`, which do not overlap, in `lists->units`. */
tp_crowd_options random_crowd_query(rng *random, const flat_map *flat, int32_t most_units,
                                    query_lists *lists);
uint64_t random_unit_memory(rng *random);

/* ---- What the queries above add on a game map. Each notes what it chose. ---- */

/* Gives `movement` extras, and perhaps a profile, whose size may replace its own. */
void add_random_profile(rng *random, const flat_map *flat, tp_movement *movement,
                        query_lists *lists);
/* For a movement that has been through add_random_profile(). */
void add_random_avoid(rng *random, const flat_map *flat, tp_point focus, query_lists *lists);
void add_random_orders(rng *random, tp_path_options *options, query_lists *lists);
const tp_listing *random_listing(rng *random, const flat_map *flat, tp_point focus, bool listed,
                                 query_lists *lists);
const int32_t *random_source_costs(rng *random, uint32_t count, query_lists *lists);

#endif
