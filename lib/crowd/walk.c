/* How units move once their crowd cannot afford to push: one at a time, and only into free tiles.
 */
#include "lib/crowd/crowd.h"

/* A unit that is off its route, or finds it taken, makes for the position this far along. */
enum { REJOIN_AHEAD = 2 };

static bool move_if_free(tp_crowd_query *crowd, tp_agent *agent, tp_point to) {
    tp_occupancy *occupancy = &crowd->occupancy;
    tp_point from = agent->at;
    tp_point move = {to.x - from.x, to.y - from.y};
    bool moved = tp_is_hop(from, to)
                     ? tp_hop_if_free(occupancy, from, agent->size, agent->id, to)
                     : tp_slide_if_free(occupancy, from, agent->size, agent->id, move);
    if (moved) {
        agent->at = to;
        tp_follow_route(crowd, agent, from);
    }
    return moved;
}

static tp_point aim_of(const tp_agent *agent) {
    const tp_unit_route *route = agent->route;
    return route->count ? route->positions[tp_min(route->place + REJOIN_AHEAD, route->waypoint)]
                        : agent->to;
}

static int32_t sign(int32_t value) {
    return (value > 0) - (value < 0);
}

static bool try_move(tp_crowd_query *crowd, tp_agent *agent, uint32_t allowed, int32_t x,
                     int32_t y) {
    return tp_has_bit(allowed, tp_move_by(x, y)) &&
           move_if_free(crowd, agent, tp_offset(agent->at, (tp_point){x, y}));
}

static void head_for(tp_crowd_query *crowd, tp_agent *agent, tp_point aim) {
    tp_point way = {aim.x - agent->at.x, aim.y - agent->at.y};
    int32_t x = sign(way.x);
    int32_t y = sign(way.y);
    uint32_t allowed = tp_model_exits(&agent->class->free, agent->at).moves;
    if ((!x && !y) || try_move(crowd, agent, allowed, x, y)) {
        return;
    }
    if (x && y) {
        (void)(try_move(crowd, agent, allowed, x, 0) || try_move(crowd, agent, allowed, 0, y));
    } else if (agent->size == 1 && tp_abs(way.x + way.y) > 1 &&
               tp_has_bit(allowed, tp_move_by(x, y))) {
        /* Another unit is straight ahead. Each steps to its own right, so two that meet pass. */
        try_move(crowd, agent, allowed, -y, x);
    }
}

void tp_walk(tp_crowd_query *crowd, tp_agent *agent) {
    tp_agent_work(crowd, agent, tp_walk_ticks(agent));
    const tp_point *next = tp_next_on_route(agent);
    if (!next || !move_if_free(crowd, agent, *next)) {
        head_for(crowd, agent, aim_of(agent));
    }
}
