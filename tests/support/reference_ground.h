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
    /* Each position's portals as linked lists, in order of their other ends. Places count from 1,
     * and 0 ends a list. The first index is the tp_direction: FROM for those that leave it. */
    uint32_t *first_portal[2], *next_portal[2];
} ref_ground;

/* The profile that a query moves by, with the size that it has in that query. */
tp_profile ref_unit(const flat_map *flat, const tp_movement *movement);
bool ref_closed(const flat_map *flat, const tp_profile *unit, tp_point tile);

/* All points, and `avoid`, are in tiles. */
ref_ground ref_ground_create(const flat_map *flat, const tp_movement *movement, ref_points starts,
                             ref_points goals);
void ref_ground_free(ref_ground *ground);

static inline tp_point ref_add(tp_point a, tp_point b) {
    return (tp_point){a.x + b.x, a.y + b.y};
}

static inline bool ref_same(tp_point a, tp_point b) {
    return a.x == b.x && a.y == b.y;
}

static inline int32_t ref_unit_size(const flat_map *flat, const tp_unit *unit) {
    return unit->size ? unit->size : flat_profile(flat, unit->profile).size;
}

/* Whether two units cover a tile in common. */
static inline bool ref_overlaps(tp_point a, int32_t a_size, tp_point b, int32_t b_size) {
    return a.x < b.x + b_size && b.x < a.x + a_size && a.y < b.y + b_size && b.y < a.y + a_size;
}

/* 0 for a position that is not open. */
static inline int32_t ref_cost(const ref_ground *ground, tp_point at) {
    return flat_has(ground->flat, at.x, at.y) ? ground->costs[flat_index(ground->flat, at)] : 0;
}

bool ref_outside(const ref_ground *ground, tp_point at);

/* Between two neighbours, or through a portal; 0 if the move is not allowed. */
int64_t ref_move_cost(const ref_ground *ground, tp_point from, tp_point to);

/* Goes through the moves from or to a position in the order of the rules: to or from each
 * neighbour, then each portal. Set the first three fields and leave the rest 0. */
typedef struct ref_moves {
    const ref_ground *ground;
    tp_point at;
    tp_direction direction;
    int tried;
    uint32_t portal;
    tp_point other; /* the other end of the move that ref_next_move() came to */
    int64_t cost;
} ref_moves;

/* These skip what is not allowed. The second skips the neighbours too. */
bool ref_next_move(ref_moves *moves);
bool ref_next_portal(ref_moves *moves);

/* Dijkstra: each position's cheapest route to or from any source. The caller frees it.
 * `source_costs` may be NULL. */
int64_t *ref_route_costs(const ref_ground *ground, ref_points sources, const int32_t *source_costs,
                         tp_direction direction);

/* The first position that is one move nearer a source on such a route, or else `at` itself. */
tp_point ref_link(const ref_ground *ground, const int64_t *costs, tp_direction direction,
                  tp_point at);

#endif
