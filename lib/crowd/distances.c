/* A unit's distances near where it stands: a backward A* from its waypoint, inside a window, which
 * goes on only as far as it is asked. */
#include <string.h>

#include "lib/crowd/crowd.h"

enum { SIDE = 64, CELL_BITS = 12, QUEUE_SIZE = 1024 };
enum { BEGIN_TICKS = 16, SETTLE_TICKS = 6, LOOKUP_TICKS = 1 };

/* Costs are kept halved, as all are even. */
typedef struct tp_distances {
    const tp_model *model; /* NULL until it is begun */
    tp_point corner, aim;
    uint32_t queued;
    uint64_t reached[SIDE], settled[SIDE];
    uint32_t queue[QUEUE_SIZE]; /* a binary heap of f above the cell */
    uint16_t costs[SIDE * SIDE];
} tp_distances;

_Static_assert(UINT16_MAX + SIDE * TP_ORTHOGONAL_COST * TP_LIMIT_COST < 1 << (32 - CELL_BITS),
               "an entry holds a cost and the way across the window");

void tp_forget_distances(tp_agent *agent) {
    if (agent->distances) {
        agent->distances->model = NULL;
    }
}

static int32_t straight_distance(const tp_model *model, tp_point a, tp_point b) {
    int32_t dx = tp_abs(a.x - b.x);
    int32_t dy = tp_abs(a.y - b.y);
    return tp_model_metric(model) == TP_HEURISTIC_OCTILE ? tp_octile(dx, dy) : tp_manhattan(dx, dy);
}

static void lift(uint32_t *queue, uint32_t hole, uint32_t entry) {
    for (; hole > 0 && entry < queue[(hole - 1) / 2]; hole = (hole - 1) / 2) {
        queue[hole] = queue[(hole - 1) / 2];
    }
    queue[hole] = entry;
}

static uint32_t pop(tp_distances *table) {
    uint32_t *queue = table->queue;
    uint32_t lowest = queue[0];
    uint32_t last = --table->queued;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < last; child = 2 * hole + 1) {
        child += queue[child + 1] < queue[child];
        queue[hole] = queue[child];
        hole = child;
    }
    lift(queue, hole, queue[last]);
    return lowest;
}

/* `at` is from the window's corner. Leaving out what does not fit can only lengthen a way. */
static void offer(tp_distances *table, tp_point at, int32_t cost) {
    int32_t cell = at.y * SIDE + at.x;
    if ((uint32_t)(at.x | at.y) >= SIDE || cost > UINT16_MAX || table->queued == QUEUE_SIZE ||
        (tp_has_bit(table->reached[at.y], at.x) && table->costs[cell] <= cost)) {
        return;
    }
    table->reached[at.y] |= tp_bit(at.x);
    table->costs[cell] = (uint16_t)cost;
    int32_t h = straight_distance(table->model, at, table->aim) / 2 * table->model->lowest_cost;
    lift(table->queue, table->queued++, (uint32_t)(cost + h) << CELL_BITS | (uint32_t)cell);
}

static void settle_next(tp_distances *table) {
    int32_t cell = (int32_t)(pop(table) % (1 << CELL_BITS));
    tp_point own = {cell % SIDE, cell / SIDE};
    if (tp_has_bit(table->settled[own.y], own.x)) {
        return;
    }
    table->settled[own.y] |= tp_bit(own.x);
    tp_point at = tp_offset(table->corner, own);
    tp_exits exits = tp_model_exits(table->model, at);
    int32_t entered = exits.even ? 1 : tp_model_cost(table->model, at);
    for (uint32_t moves = exits.moves; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        offer(table, tp_offset(own, tp_moves[move]),
              table->costs[cell] + tp_move_cost(move) / 2 * entered);
    }
}

/* The cost to the waypoint, or TP_FAR_AWAY. */
static int64_t look_up(tp_crowd_query *crowd, tp_agent *agent, tp_point at) {
    tp_distances *table = agent->distances;
    at = (tp_point){at.x - table->corner.x, at.y - table->corner.y};
    if ((uint32_t)(at.x | at.y) >= SIDE) {
        return TP_FAR_AWAY;
    }
    int64_t ticks = LOOKUP_TICKS;
    for (; !tp_has_bit(table->settled[at.y], at.x) && table->queued; ticks += SETTLE_TICKS) {
        settle_next(table);
    }
    tp_agent_work(crowd, agent, ticks);
    return tp_has_bit(table->settled[at.y], at.x) ? 2 * (int64_t)table->costs[at.y * SIDE + at.x]
                                                  : TP_FAR_AWAY;
}

static void begin(tp_crowd_query *crowd, tp_agent *agent, const tp_model *model) {
    tp_distances *table = agent->distances;
    tp_point waypoint = agent->route->positions[agent->route->waypoint];
    tp_point aim = {tp_clamp(agent->at.x - waypoint.x, 1 - SIDE, SIDE - 1),
                    tp_clamp(agent->at.y - waypoint.y, 1 - SIDE, SIDE - 1)};
    tp_point own = {SIDE / 2 - aim.x / 2, SIDE / 2 - aim.y / 2};
    table->model = model;
    table->corner = (tp_point){waypoint.x - own.x, waypoint.y - own.y};
    table->aim = (tp_point){tp_min(own.x + aim.x, SIDE - 1), tp_min(own.y + aim.y, SIDE - 1)};
    table->queued = 0;
    memset(table->reached, 0, sizeof table->reached);
    memset(table->settled, 0, sizeof table->settled);
    if (tp_model_open(model, waypoint)) {
        offer(table, own, 0);
    }
    tp_agent_work(crowd, agent, BEGIN_TICKS);
}

/* Distances lead round held units, unless those cut off the waypoint. False without memory. */
static bool make_ready(tp_crowd_query *crowd, tp_agent *agent) {
    if (!agent->distances) {
        agent->distances = tp_scratch_keep(crowd->scratch, sizeof *agent->distances);
        tp_forget_distances(agent);
    }
    if (agent->distances && !agent->distances->model) {
        begin(crowd, agent, crowd->has_held ? &agent->class->among_held : &agent->class->free);
        if (crowd->has_held && look_up(crowd, agent, agent->at) == TP_FAR_AWAY) {
            begin(crowd, agent, &agent->class->free);
        }
    }
    return agent->distances != NULL;
}

int64_t tp_distance(tp_crowd_query *crowd, tp_agent *agent, tp_point at) {
    const tp_unit_route *route = agent->route;
    if (tp_is_destination(crowd, agent, at)) {
        return 0;
    }
    if (route->count == 0) {
        return straight_distance(&agent->class->free, at, agent->to);
    }
    int64_t beyond = route->left[route->waypoint];
    if (tp_steps_left(crowd, agent) <= 0) {
        agent->exhausted = true;
        return beyond +
               straight_distance(&agent->class->free, at, route->positions[route->waypoint]);
    }
    if (!make_ready(crowd, agent) || !tp_model_open(agent->distances->model, at)) {
        return TP_FAR_AWAY;
    }
    int64_t cost = look_up(crowd, agent, at);
    return cost == TP_FAR_AWAY ? cost : cost + beyond;
}
