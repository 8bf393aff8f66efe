/* "Movement" in rules.md: which positions are open to one query, and what moves cost. */
#ifndef TESTS_SUPPORT_REFERENCE_GROUND_H
#define TESTS_SUPPORT_REFERENCE_GROUND_H

#include "tests/support/flat_map.h"

#define REF_NO_ROUTE INT64_MAX

extern const tp_point ref_move_order[8];

typedef struct ref_points {
    const tp_point *at;
    uint32_t count;
} ref_points;

typedef struct ref_ground {
    const flat_map *flat;
    tp_diagonal diagonal;
    int32_t size;
    int32_t *costs; /* by position; 0 unless it is open */
} ref_ground;

ref_ground ref_ground_create(const flat_map *flat, const tp_movement *movement, ref_points starts,
                             ref_points goals);
void ref_ground_free(ref_ground *ground);

static inline tp_point ref_add(tp_point a, tp_point b) {
    return (tp_point){a.x + b.x, a.y + b.y};
}

static inline bool ref_same(tp_point a, tp_point b) {
    return a.x == b.x && a.y == b.y;
}

/* 0 for a position that is not open. */
static inline int32_t ref_cost(const ref_ground *ground, tp_point at) {
    return flat_has(ground->flat, at.x, at.y) ? ground->costs[flat_index(ground->flat, at)] : 0;
}

bool ref_outside(const ref_ground *ground, tp_point at);

/* Between two neighbours; 0 if the move is not allowed. */
int64_t ref_move_cost(const ref_ground *ground, tp_point from, tp_point to);

/* Dijkstra: each position's cheapest route to or from any source. The caller frees it. */
int64_t *ref_route_costs(const ref_ground *ground, ref_points sources, tp_direction direction);

/* The first neighbour in move order on such a route, or `at` itself for a source. */
tp_point ref_link(const ref_ground *ground, const int64_t *costs, tp_direction direction,
                  tp_point at);

#endif
