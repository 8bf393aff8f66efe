/* Pruning for any costs and any diagonal rule: a neighbour is dropped if the parent has a way to it
 * round the position that is cheaper, or as cheap and earlier in move order. */
#include "lib/search/jump/jump.h"

/* The moves to the neighbours, clockwise from above; and each move's place in that ring. */
static const uint8_t ring[TP_MOVE_COUNT] = {0, 5, 2, 7, 3, 6, 1, 4};
static const uint8_t ring_place[TP_MOVE_COUNT] = {0, 6, 2, 4, 7, 1, 5, 3};

typedef struct neighbourhood {
    tp_diagonal diagonal;
    int32_t costs[TP_MOVE_COUNT]; /* by place in the ring; 0 where closed */
    int32_t best[TP_MOVE_COUNT];  /* the cost from the parent, then the move back */
} neighbourhood;

/* Tries the move `turn` places round the ring. Returns the cost after it, or 0 if not allowed. */
static inline int32_t go_round(neighbourhood *near, int32_t from, int32_t turn, int32_t cost) {
    int32_t to = (from + turn) & 7;
    bool diagonal = turn % 2 == 0;
    if (!near->costs[to] || (diagonal && (from % 2 || near->diagonal == TP_DIAGONAL_NEVER ||
                                          (near->diagonal == TP_DIAGONAL_STRICT &&
                                           !near->costs[(from + turn / 2) & 7])))) {
        return 0;
    }
    tp_point a = tp_moves[ring[from]];
    tp_point b = tp_moves[ring[to]];
    cost += near->costs[to] * (diagonal ? TP_DIAGONAL_COST : TP_ORTHOGONAL_COST);
    near->best[to] = tp_min(near->best[to], cost * 8 + tp_move_by(a.x - b.x, a.y - b.y));
    return cost;
}

uint32_t tp_jump_successors(const tp_model *model, tp_point at, uint32_t around, bool even,
                            int32_t back) {
    neighbourhood near;
    near.diagonal = model->diagonal;
    uint32_t open = tp_allowed_moves(around, TP_DIAGONAL_ALWAYS);
    for (int32_t place = 0; place < TP_MOVE_COUNT; place++) {
        tp_point neighbour = tp_offset(at, tp_moves[ring[place]]);
        near.costs[place] = !tp_has_bit(open, ring[place]) ? 0
                            : even                         ? 1
                                                           : tp_model_cost(model, neighbour);
        near.best[place] = INT32_MAX;
    }
    int32_t parent = ring_place[back];
    near.best[parent] = 0;
    static const int32_t turns[] = {-2, -1, 1, 2};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int32_t cost = go_round(&near, parent, turns[i], 0);
        if (cost) {
            int32_t between = (parent + turns[i]) & 7;
            go_round(&near, between, -2, cost);
            go_round(&near, between, -1, cost);
            go_round(&near, between, 1, cost);
            go_round(&near, between, 2, cost);
        }
    }
    int32_t arrival = tp_move_cost(back) * (even ? 1 : tp_model_cost(model, at));
    uint32_t kept = 0;
    for (int32_t move = 0; move < TP_MOVE_COUNT; move++) {
        int32_t place = ring_place[move];
        int32_t through = arrival + tp_move_cost(move) * near.costs[place];
        kept |= (uint32_t)(through * 8 + tp_reverse_move(move) < near.best[place]) << move;
    }
    return kept;
}
