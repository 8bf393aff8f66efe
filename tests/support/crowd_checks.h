/* Holds answers of tp_crowd(), in tiles, to what the rules guarantee. */
#ifndef TESTS_SUPPORT_CROWD_CHECKS_H
#define TESTS_SUPPORT_CROWD_CHECKS_H

#include "tests/support/random_map.h"
#include "tests/support/reference_ground.h"

/* A crowd that is driven as a game would: each request starts where the last one ended. */
typedef struct checked_crowd {
    const test_level *level;
    tp_crowd_options options;
    tp_unit *units;
    /* By profile, the last being none, and size. Each is made when first needed. */
    ref_ground grounds[TP_LIMIT_PROFILES + 1][TP_LIMIT_UNIT_SIZE + 1];
    bool all_arrived;
} checked_crowd;

/* `units` is the list that `options` points to. */
checked_crowd *checked_crowd_create(const test_level *level, tp_crowd_options options,
                                    tp_unit *units);
void checked_crowd_free(checked_crowd *crowd);

/* Makes one request, checks it, and gives the units their new positions and memories. */
tp_crowd_result checked_crowd_advance(checked_crowd *crowd);

const ref_ground *checked_crowd_ground(checked_crowd *crowd, const tp_unit *unit);

/* For each position, the cost of the unit's cheapest route from it. The caller frees it. */
int64_t *checked_crowd_costs(checked_crowd *crowd, const tp_unit *unit);

#endif
