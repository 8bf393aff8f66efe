/* Each unit's route: one `shortest`, which it follows for as long as it is near it. */
#include "lib/crowd/crowd.h"
#include "lib/movement/portals.h"

/* The waypoint is this many moves ahead, and moves on once the unit is as near as the second. */
enum { WAYPOINT_AHEAD = 24, WAYPOINT_NEAR = 8 };
_Static_assert(TP_LIMIT_TICKS + WAYPOINT_AHEAD <= TP_ROUTE_POSITIONS, "a route lasts a request");

/* If a held unit covers its goal, a route may end this near to it instead. */
enum { NEAR_ENOUGH = 8 };

enum { POSITION_TICKS = 1 };

/* False if the unit has no steps left, or the query must end. */
static bool search(tp_crowd_query *crowd, tp_agent *agent, const tp_model *model, bool partial,
                   tp_path_result *result) {
    int64_t steps = tp_steps_for_search(crowd, agent);
    if (steps < 1 || !tp_scratch_proceed(crowd->scratch, 0)) {
        return false;
    }
    tp_orders orders = tp_orders_defaults();
    orders.within = agent->within;
    tp_path_options options = tp_path_defaults();
    options.from = agent->at;
    options.to = agent->to;
    options.orders = &orders;
    options.partial = partial;
    options.max_path = crowd->has_held ? TP_LIMIT_PATH : TP_ROUTE_POSITIONS;
    options.max_steps = steps < TP_LIMIT_STEPS ? (int32_t)steps : TP_LIMIT_STEPS;
    tp_path_on_model(model, &options, result);
    agent->ticks += (int64_t)result->steps * TP_TICKS_PER_STEP;
    return tp_scratch_proceed(crowd->scratch, 0);
}

/* A waypoint lies before any portal, as distances to it are measured on foot. */
static void set_waypoint(tp_agent *agent, int32_t from) {
    tp_unit_route *route = agent->route;
    int32_t last = tp_min(from + WAYPOINT_AHEAD, route->count - 1);
    int32_t waypoint = from;
    while (waypoint < last &&
           !tp_is_hop(route->positions[waypoint], route->positions[waypoint + 1])) {
        waypoint++;
    }
    if (waypoint != route->waypoint) {
        route->waypoint = waypoint;
        tp_forget_distances(agent);
    }
}

static void adopt(tp_crowd_query *crowd, tp_agent *agent, tp_points path, int64_t cost) {
    const tp_model *model = &agent->class->free;
    tp_unit_route *route = agent->route;
    route->count = tp_min((int32_t)path.count, TP_ROUTE_POSITIONS);
    for (int32_t i = 0; i < route->count; i++) {
        tp_point to = path.points[i];
        tp_point from = path.points[tp_max(i - 1, 0)];
        if (tp_is_hop(from, to)) {
            cost -= tp_portal_cost(model, tp_find_portal(model->map->portals, from, to));
        } else if (i > 0) {
            cost -= (int64_t)tp_move_cost(tp_move_by(to.x - from.x, to.y - from.y)) *
                    tp_model_cost(model, to);
        }
        route->positions[i] = to;
        route->left[i] = cost;
    }
    route->place = 0;
    route->waypoint = -1;
    set_waypoint(agent, 0);
    tp_agent_work(crowd, agent, (int64_t)route->count * POSITION_TICKS);
}

static void adopt_result(tp_crowd_query *crowd, tp_agent *agent, const tp_path_result *result) {
    adopt(crowd, agent, (tp_points){result->path, result->path_count}, result->cost);
    agent->route->reaches_goal = result->status == TP_STATUS_FOUND;
}

static bool meets_held(tp_crowd_query *crowd, tp_agent *agent, const tp_path_result *result) {
    uint32_t passed = 0;
    while (passed < result->path_count &&
           tp_model_open(&agent->class->among_held, result->path[passed]) &&
           (agent->unreachable || !tp_is_destination(crowd, agent, result->path[passed]))) {
        passed++;
    }
    tp_agent_work(crowd, agent, (int64_t)passed * (POSITION_TICKS + agent->size));
    return passed < result->path_count &&
           !tp_model_open(&agent->class->among_held, result->path[passed]);
}

/* Where held units leave no way round, the unit keeps its route, and waits for them to move. */
static void go_round_held(tp_crowd_query *crowd, tp_agent *agent, tp_point end) {
    const tp_model *model = &agent->class->among_held;
    bool covered = !agent->within && !tp_model_open(model, agent->to);
    tp_path_result result;
    if (!search(crowd, agent, model, covered, &result) || result.path_count == 0) {
        return;
    }
    int32_t apart = tp_max(tp_abs(result.end.x - end.x), tp_abs(result.end.y - end.y));
    if (result.status == TP_STATUS_FOUND || apart <= NEAR_ENOUGH + agent->size ||
        tp_is_destination(crowd, agent, result.end)) {
        adopt_result(crowd, agent, &result);
    }
}

static void find_route(tp_crowd_query *crowd, tp_agent *agent) {
    const tp_model *model = &agent->class->free;
    tp_path_result result;
    /* A search for a partial path is slower, and seldom needed. But one that runs out of steps
     * cannot be asked again, and that is likeliest on dense ground. */
    bool partial = tp_steps_left(crowd, agent) < TP_MAX_STEPS / 2 || agent->memory.stall > 0 ||
                   model->map->root->density >= TP_DENSE_CHUNK;
    bool searched = search(crowd, agent, model, partial, &result);
    if (searched && result.status == TP_STATUS_UNREACHABLE) {
        agent->unreachable = true;
        searched = partial || search(crowd, agent, model, true, &result);
    }
    agent->exhausted |= !searched || result.status == TP_STATUS_EXHAUSTED;
    if (!searched || result.path_count == 0) {
        return;
    }
    adopt_result(crowd, agent, &result);
    if (result.status == TP_STATUS_UNREACHABLE) {
        tp_gather_round(crowd, agent, result.end);
    }
    if (crowd->has_held && !agent->held && !agent->exhausted && meets_held(crowd, agent, &result)) {
        go_round_held(crowd, agent, result.end);
    }
}

static void measure(tp_crowd_query *crowd, tp_agent *agent) {
    tp_unit_route *route = agent->route;
    for (int32_t i = route->count ? tp_min(route->waypoint + 1, route->count - 1) : -1; i >= 0;
         i--) {
        if (tp_same_point(route->positions[i], agent->at)) {
            route->place = i;
            agent->distance = tp_is_destination(crowd, agent, agent->at) ? 0 : route->left[i];
            return;
        }
    }
    agent->distance = tp_distance(crowd, agent, agent->at);
}

void tp_route_agent(tp_crowd_query *crowd, tp_agent *agent) {
    agent->route->count = agent->route->place = 0;
    agent->route->reaches_goal = false;
    agent->distance = 0;
    if (agent->start_blocked) {
        return;
    }
    if (!agent->unreachable && tp_is_destination(crowd, agent, agent->at)) {
        agent->arrived = true;
        adopt(crowd, agent, (tp_points){&agent->at, 1}, 0);
        return;
    }
    find_route(crowd, agent);
    /* Out of steps and of route, it can still head straight for its goal. */
    if (agent->exhausted && agent->route->count == 1) {
        agent->route->count = 0;
    }
    measure(crowd, agent);
}

void tp_follow_route(tp_crowd_query *crowd, tp_agent *agent, tp_point from) {
    tp_unit_route *route = agent->route;
    measure(crowd, agent);
    agent->arrived = !agent->unreachable && tp_is_destination(crowd, agent, agent->at);
    if (agent->arrived) {
        adopt(crowd, agent, (tp_points){&agent->at, 1}, 0);
        return;
    }
    if (route->count == 0) {
        return;
    }
    bool ran_out = tp_same_point(agent->at, route->positions[route->count - 1]) &&
                   (agent->distance > 0 || agent->exhausted);
    int32_t near = tp_max(route->waypoint - WAYPOINT_NEAR, 0);
    /* A portal may be one-way, so a route that stops short can leave the goal behind for good. */
    bool may_be_cut_off = !route->reaches_goal && tp_is_hop(from, agent->at);
    if (ran_out || may_be_cut_off || agent->distance == TP_FAR_AWAY) {
        tp_route_agent(crowd, agent);
    } else if (route->place > route->waypoint) {
        set_waypoint(agent, route->place);
    } else if (agent->distance <= route->left[near] && route->place <= route->waypoint) {
        set_waypoint(agent, tp_max(near, route->place));
    }
}
