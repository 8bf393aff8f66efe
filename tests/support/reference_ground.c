#include "tests/support/reference_ground.h"

#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/reference_heap.h"

const tp_point ref_move_order[8] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static void clear_covered(flat_map *flat, ref_points positions, int32_t size, tp_tile flags) {
    for (uint32_t i = 0; i < positions.count; i++) {
        for (int32_t y = positions.at[i].y; y < positions.at[i].y + size; y++) {
            for (int32_t x = positions.at[i].x; x < positions.at[i].x + size; x++) {
                flat_set(flat, x, y, flat_tile(flat, x, y) & (tp_tile)~flags);
            }
        }
    }
}

/* Gives each position the highest cost of the `size` from it on, or 0 if one is not open. */
static void widen(ref_ground *ground, tp_point along) {
    for (size_t i = 0; i < flat_area(ground->flat); i++) {
        tp_point at = flat_point(ground->flat, (int32_t)i);
        for (int32_t covered = 1; covered < ground->size && ground->costs[i]; covered++) {
            at = ref_add(at, along);
            int32_t cost = ref_cost(ground, at);
            if (cost == 0 || cost > ground->costs[i]) {
                ground->costs[i] = cost;
            }
        }
    }
}

ref_ground ref_ground_create(const flat_map *flat, const tp_movement *movement, ref_points starts,
                             ref_points goals) {
    enum { BLOCKED = 1 << 15, CLOSED = BLOCKED | TP_TILE_SOLID };
    flat_map marked = flat_copy(flat);
    for (uint32_t i = 0; i < movement->blocked_count; i++) {
        tp_point at = movement->blocked[i];
        flat_set(&marked, at.x, at.y, flat_tile(&marked, at.x, at.y) | BLOCKED);
    }
    clear_covered(&marked, starts, movement->size,
                  movement->allow_blocked_start ? CLOSED : BLOCKED);
    if (movement->allow_blocked_goal) {
        clear_covered(&marked, goals, movement->size, CLOSED);
    }
    ref_ground ground = {flat, movement->diagonal, movement->size,
                         zeroed_array(flat_area(flat), sizeof(int32_t))};
    for (size_t i = 0; i < flat_area(flat); i++) {
        ground.costs[i] = marked.tiles[i] & CLOSED ? 0 : TP_TILE_COST(flat->tiles[i]);
    }
    flat_free(&marked);
    widen(&ground, (tp_point){1, 0});
    widen(&ground, (tp_point){0, 1});
    return ground;
}

void ref_ground_free(ref_ground *ground) {
    free(ground->costs);
}

bool ref_outside(const ref_ground *ground, tp_point at) {
    return !flat_has(ground->flat, at.x, at.y) ||
           !flat_has(ground->flat, at.x + ground->size - 1, at.y + ground->size - 1);
}

int64_t ref_move_cost(const ref_ground *ground, tp_point from, tp_point to) {
    static const int open_sides_needed[] = {[TP_DIAGONAL_STRICT] = 2,
                                            [TP_DIAGONAL_LOOSE] = 1,
                                            [TP_DIAGONAL_ALWAYS] = 0,
                                            [TP_DIAGONAL_NEVER] = 3};
    int64_t entered = ref_cost(ground, from) ? ref_cost(ground, to) : 0;
    if (from.x == to.x || from.y == to.y) {
        return 10 * entered;
    }
    int open_sides = (ref_cost(ground, (tp_point){from.x, to.y}) != 0) +
                     (ref_cost(ground, (tp_point){to.x, from.y}) != 0);
    return open_sides >= open_sides_needed[ground->diagonal] ? 14 * entered : 0;
}

static int64_t edge_cost(const ref_ground *ground, tp_direction direction, tp_point nearer,
                         tp_point farther) {
    tp_point from = direction == TP_DIRECTION_FROM ? nearer : farther;
    tp_point to = direction == TP_DIRECTION_FROM ? farther : nearer;
    return ref_move_cost(ground, from, to);
}

int64_t *ref_route_costs(const ref_ground *ground, ref_points sources, tp_direction direction) {
    const flat_map *flat = ground->flat;
    int64_t *costs = zeroed_array(flat_area(flat), sizeof(int64_t));
    for (size_t i = 0; i < flat_area(flat); i++) {
        costs[i] = REF_NO_ROUTE;
    }
    ref_heap heap = {0};
    for (uint32_t i = 0; i < sources.count; i++) {
        if (ref_cost(ground, sources.at[i])) {
            costs[flat_index(flat, sources.at[i])] = 0;
            ref_heap_push(&heap, (ref_key){0, 0, flat_index(flat, sources.at[i])});
        }
    }
    while (heap.count > 0) {
        ref_key key = ref_heap_pop(&heap);
        tp_point at = flat_point(flat, key.index);
        for (int move = 0; move < 8 && key.first == costs[key.index]; move++) {
            tp_point next = ref_add(at, ref_move_order[move]);
            int64_t edge = edge_cost(ground, direction, at, next);
            if (edge && key.first + edge < costs[flat_index(flat, next)]) {
                costs[flat_index(flat, next)] = key.first + edge;
                ref_heap_push(&heap, (ref_key){key.first + edge, 0, flat_index(flat, next)});
            }
        }
    }
    free(heap.keys);
    return costs;
}

tp_point ref_link(const ref_ground *ground, const int64_t *costs, tp_direction direction,
                  tp_point at) {
    int64_t cost = costs[flat_index(ground->flat, at)];
    for (int move = 0; move < 8; move++) {
        tp_point link = ref_add(at, ref_move_order[move]);
        int64_t edge = edge_cost(ground, direction, link, at);
        if (edge && costs[flat_index(ground->flat, link)] == cost - edge) {
            return link;
        }
    }
    return at;
}
