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

tp_profile ref_unit(const flat_map *flat, const tp_movement *movement) {
    const tp_movement_extras *extras = movement->extras;
    tp_profile unit = flat_profile(flat, extras ? extras->profile : NULL);
    if (movement->size != 1 || (extras && extras->keep_size)) {
        unit.size = movement->size;
    }
    return unit;
}

static int32_t kind_factor(const flat_map *flat, const tp_profile *unit, tp_point tile) {
    return unit->kind_factors[flat_kind(flat, tile.x, tile.y)];
}

static int32_t solidity_factor(const flat_map *flat, const tp_profile *unit, tp_point tile) {
    return flat_tile(flat, tile.x, tile.y) & TP_TILE_SOLID ? unit->solid_factor : 1;
}

bool ref_closed(const flat_map *flat, const tp_profile *unit, tp_point tile) {
    return !flat_has(flat, tile.x, tile.y) || kind_factor(flat, unit, tile) == 0 ||
           solidity_factor(flat, unit, tile) == 0;
}

static int32_t factored_cost(const flat_map *flat, const tp_profile *unit, tp_point tile) {
    int32_t of_kind = kind_factor(flat, unit, tile);
    int32_t of_solidity = solidity_factor(flat, unit, tile);
    return TP_TILE_COST(flat_tile(flat, tile.x, tile.y)) * (of_kind ? of_kind : 1) *
           (of_solidity ? of_solidity : 1);
}

static void add_avoided(ref_ground *ground, const tp_avoid *avoid) {
    const flat_map *flat = ground->flat;
    tp_edit shape = {.shape = avoid->shape,
                     .center = avoid->center,
                     .radius = avoid->radius,
                     .rect = avoid->rect};
    for (int32_t y = 0; y < flat->height; y++) {
        /* A row that the shape covers at all, it covers in this column. */
        tp_point at = {avoid->shape == TP_SHAPE_RECT ? avoid->rect.x : avoid->center.x, y};
        if (!flat_covers(flat, &shape, at)) {
            continue;
        }
        for (at.x = 0; at.x < flat->width; at.x++) {
            ground->costs[flat_index(flat, at)] += flat_covers(flat, &shape, at) ? avoid->add : 0;
        }
    }
}

static void list_portals(ref_ground *ground, tp_direction direction) {
    const flat_map *flat = ground->flat;
    uint32_t *first = zeroed_array(flat_area(flat), sizeof *first);
    uint32_t *next = zeroed_array(flat->portal_count + 1, sizeof *next);
    for (uint32_t place = flat->portal_count; place > 0; place--) {
        tp_portal portal = flat->portals[place - 1];
        int32_t index = flat_index(flat, direction == TP_DIRECTION_FROM ? portal.from : portal.to);
        next[place] = first[index];
        first[index] = place;
    }
    ground->first_portal[direction] = first;
    ground->next_portal[direction] = next;
}

ref_ground ref_ground_create(const flat_map *flat, const tp_movement *movement, ref_points starts,
                             ref_points goals) {
    enum { CLOSED = 1, BLOCKED = 2 };
    tp_profile unit = ref_unit(flat, movement);
    ref_ground ground = {.flat = flat,
                         .diagonal = movement->diagonal,
                         .size = unit.size,
                         .costs = zeroed_array(flat_area(flat), sizeof(int32_t))};
    flat_map marks = flat_create(flat->width, flat->height);
    for (int32_t i = 0; i < (int32_t)flat_area(flat); i++) {
        tp_point at = flat_point(flat, i);
        marks.tiles[i] = ref_closed(flat, &unit, at) ? CLOSED : 0;
        ground.costs[i] = factored_cost(flat, &unit, at);
    }
    for (uint32_t i = 0; movement->extras && i < movement->extras->avoid_count; i++) {
        add_avoided(&ground, &movement->extras->avoid[i]);
    }
    for (uint32_t i = 0; i < movement->blocked_count; i++) {
        tp_point at = movement->blocked[i];
        flat_set(&marks, at.x, at.y, flat_tile(&marks, at.x, at.y) | BLOCKED);
    }
    clear_covered(&marks, starts, unit.size,
                  movement->allow_blocked_start ? CLOSED | BLOCKED : BLOCKED);
    if (movement->allow_blocked_goal) {
        clear_covered(&marks, goals, unit.size, CLOSED | BLOCKED);
    }
    for (size_t i = 0; i < flat_area(flat); i++) {
        int32_t capped = ground.costs[i] < TP_LIMIT_COST ? ground.costs[i] : TP_LIMIT_COST;
        ground.costs[i] = marks.tiles[i] ? 0 : capped;
    }
    flat_free(&marks);
    widen(&ground, (tp_point){1, 0});
    widen(&ground, (tp_point){0, 1});
    list_portals(&ground, TP_DIRECTION_TO);
    list_portals(&ground, TP_DIRECTION_FROM);
    return ground;
}

void ref_ground_free(ref_ground *ground) {
    free(ground->costs);
    for (size_t i = 0; i < COUNT_OF(ground->first_portal); i++) {
        free(ground->first_portal[i]);
        free(ground->next_portal[i]);
    }
}

bool ref_outside(const ref_ground *ground, tp_point at) {
    return !flat_has(ground->flat, at.x, at.y) ||
           !flat_has(ground->flat, at.x + ground->size - 1, at.y + ground->size - 1);
}

static int64_t portal_cost(const ref_ground *ground, const tp_portal *portal) {
    bool open = portal && ref_cost(ground, portal->from) && ref_cost(ground, portal->to);
    return open ? 10 * (portal->cost + ref_cost(ground, portal->to)) : 0;
}

int64_t ref_move_cost(const ref_ground *ground, tp_point from, tp_point to) {
    static const int open_sides_needed[] = {[TP_DIAGONAL_STRICT] = 2,
                                            [TP_DIAGONAL_LOOSE] = 1,
                                            [TP_DIAGONAL_ALWAYS] = 0,
                                            [TP_DIAGONAL_NEVER] = 3};
    if (abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1) {
        return portal_cost(ground, flat_portal(ground->flat, from, to));
    }
    int64_t entered = ref_cost(ground, from) ? ref_cost(ground, to) : 0;
    if (from.x == to.x || from.y == to.y) {
        return 10 * entered;
    }
    int open_sides = (ref_cost(ground, (tp_point){from.x, to.y}) != 0) +
                     (ref_cost(ground, (tp_point){to.x, from.y}) != 0);
    return open_sides >= open_sides_needed[ground->diagonal] ? 14 * entered : 0;
}

bool ref_next_portal(ref_moves *moves) {
    const ref_ground *ground = moves->ground;
    tp_direction direction = moves->direction;
    do {
        moves->portal = moves->portal
                            ? ground->next_portal[direction][moves->portal]
                            : ground->first_portal[direction][flat_index(ground->flat, moves->at)];
        if (!moves->portal) {
            return false;
        }
        const tp_portal *portal = &ground->flat->portals[moves->portal - 1];
        moves->other = direction == TP_DIRECTION_FROM ? portal->to : portal->from;
        moves->cost = portal_cost(ground, portal);
    } while (!moves->cost);
    return true;
}

bool ref_next_move(ref_moves *moves) {
    while (moves->tried < 8) {
        moves->other = ref_add(moves->at, ref_move_order[moves->tried++]);
        moves->cost = moves->direction == TP_DIRECTION_FROM
                          ? ref_move_cost(moves->ground, moves->at, moves->other)
                          : ref_move_cost(moves->ground, moves->other, moves->at);
        if (moves->cost) {
            return true;
        }
    }
    return ref_next_portal(moves);
}

int64_t *ref_route_costs(const ref_ground *ground, ref_points sources, const int32_t *source_costs,
                         tp_direction direction) {
    const flat_map *flat = ground->flat;
    int64_t *costs = zeroed_array(flat_area(flat), sizeof(int64_t));
    for (size_t i = 0; i < flat_area(flat); i++) {
        costs[i] = REF_NO_ROUTE;
    }
    ref_heap heap = {0};
    for (uint32_t i = 0; i < sources.count; i++) {
        int64_t cost = source_costs ? source_costs[i] : 0;
        if (ref_cost(ground, sources.at[i]) && cost < costs[flat_index(flat, sources.at[i])]) {
            costs[flat_index(flat, sources.at[i])] = cost;
            ref_heap_push(&heap, (ref_key){cost, 0, flat_index(flat, sources.at[i])});
        }
    }
    while (heap.count > 0) {
        ref_key key = ref_heap_pop(&heap);
        ref_moves moves = {ground, flat_point(flat, key.index), .direction = direction};
        while (key.first == costs[key.index] && ref_next_move(&moves)) {
            int32_t next = flat_index(flat, moves.other);
            if (key.first + moves.cost < costs[next]) {
                costs[next] = key.first + moves.cost;
                ref_heap_push(&heap, (ref_key){costs[next], 0, next});
            }
        }
    }
    free(heap.keys);
    return costs;
}

tp_point ref_link(const ref_ground *ground, const int64_t *costs, tp_direction direction,
                  tp_point at) {
    int64_t cost = costs[flat_index(ground->flat, at)];
    tp_direction back = direction == TP_DIRECTION_TO ? TP_DIRECTION_FROM : TP_DIRECTION_TO;
    for (ref_moves moves = {ground, at, .direction = back}; ref_next_move(&moves);) {
        if (costs[flat_index(ground->flat, moves.other)] == cost - moves.cost) {
            return moves.other;
        }
    }
    return at;
}
