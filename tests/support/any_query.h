/* A random query of any kind, with its whole answer boiled down to one number. */
#ifndef TESTS_SUPPORT_ANY_QUERY_H
#define TESTS_SUPPORT_ANY_QUERY_H

#include "tests/support/random_query.h"

typedef enum any_kind {
    ANY_PATH,
    ANY_FLOOD,
    ANY_FIELD,
    ANY_VERIFY,
    ANY_LOS,
    ANY_FOV,
    ANY_OVERLAP,
    ANY_CROWD,
} any_kind;

typedef struct any_query {
    any_kind kind;
    union {
        tp_path_options path;
        tp_flood_options flood;
        tp_field_options field;
        tp_verify_options verify;
        tp_los_options los;
        tp_fov_options fov;
        tp_overlap_options overlap;
        tp_crowd_options crowd;
    };
} any_query;

any_query random_any_query(rng *random, const flat_map *flat, query_lists *lists);

/* The digest covers all that a reply would show, steps and trace too. In world space it takes each
 * point as the tile of which it must be the centre. */
tp_error any_query_run(const tp_map *map, tp_scratch *scratch, const any_query *query,
                       uint64_t *digest);

/* The digest of a query that must succeed. */
uint64_t any_query_digest(const tp_map *map, tp_scratch *scratch, const any_query *query);

/* `world` is NULL for an answer in tiles. */
uint64_t path_digest(const tp_map_facts *world, const tp_path_result *result);

#endif
