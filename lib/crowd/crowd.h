/* What the parts of a crowd query share. docs/crowds.md explains the planner, and defines its
 * terms. Running out of memory or work is noted in the scratch, and the tick is the last. */
#ifndef TP_CROWD_CROWD_H
#define TP_CROWD_CROWD_H

#include "lib/crowd/memory.h"
#include "lib/crowd/occupancy.h"
#include "lib/movement/model.h"
#include "lib/search/orders/range.h"
#include "lib/search/ticks.h"

/* A distance that is not known, and so higher than any that is. */
#define TP_FAR_AWAY ((int64_t)1 << 40)

enum { TP_ROUTE_POSITIONS = 2 * TP_LIMIT_TICKS, TP_LOOKAHEAD = 6 };

/* The units of one profile and size. */
typedef struct tp_unit_class {
    tp_model free;       /* the map with no units on it */
    tp_model among_held; /* the same with the held ones as walls, if there are any */
} tp_unit_class;

/* The start of a unit's cheapest route. */
typedef struct tp_unit_route {
    tp_point positions[TP_ROUTE_POSITIONS];
    int64_t left[TP_ROUTE_POSITIONS]; /* the cost from each to the route's end */
    int32_t count;                    /* 0 if it has none, and heads straight for its goal */
    int32_t place;                    /* the unit's, or where it last was on the route */
    int32_t waypoint;
    bool reaches_goal;
} tp_unit_route;

typedef enum tp_decision { TP_UNDECIDED, TP_DECIDING, TP_DECIDED } tp_decision;

/* A unit during the query. */
typedef struct tp_agent {
    tp_point at, next;
    int32_t size;
    uint16_t id; /* its place in the list, from 1 */
    bool idle, held, start_blocked, unreachable, exhausted;
    bool arrived; /* where it stands */
    tp_decision decision;
    int32_t depth; /* while it is deciding: its place in the chain of pushes */
    tp_point to;
    int32_t within;
    uint32_t gathering;      /* its number from 1, or 0 */
    uint32_t gathering_size; /* the positions that its group needs, or 0 if it shares no `to` */
    int64_t distance;        /* from where it stands */
    int64_t ticks;           /* of work, counted against its budget */
    tp_unit_memory memory;
    const tp_unit_class *class;
    struct tp_distances *distances; /* NULL until they are first needed */
    tp_unit_route *route;
} tp_agent;

typedef struct tp_crowd_query {
    const tp_crowd_options *options;
    tp_scratch *scratch;
    tp_agent *agents;
    uint32_t count;
    bool has_held;
    bool is_spent;  /* it cannot afford to plan, so no unit has steps left */
    int32_t budget; /* of each unit, in steps */
    tp_occupancy occupancy;
    struct tp_gatherings *gatherings;
} tp_crowd_query;

static inline tp_agent *tp_agent_of(const tp_crowd_query *crowd, uint16_t id) {
    return id ? &crowd->agents[id - 1] : NULL;
}

/* The unit that covers a tile as the tick begins, or NULL. */
static inline tp_agent *tp_agent_at(const tp_crowd_query *crowd, tp_point tile) {
    return tp_agent_of(crowd, tp_occupants_at(&crowd->occupancy, tile).now);
}

static inline void tp_agent_work(const tp_crowd_query *crowd, tp_agent *agent, int64_t ticks) {
    agent->ticks += ticks;
    tp_scratch_spend(crowd->scratch, (uint64_t)ticks * TP_TICK_WORK);
}

static inline int64_t tp_steps_left(const tp_crowd_query *crowd, const tp_agent *agent) {
    return crowd->is_spent ? 0 : crowd->budget - agent->ticks / TP_TICKS_PER_STEP;
}

static inline bool tp_wants_to_move(const tp_agent *agent) {
    return !agent->held && agent->distance > 0;
}

static inline bool tp_is_hop(tp_point from, tp_point to) {
    return tp_abs(to.x - from.x) > 1 || tp_abs(to.y - from.y) > 1;
}

/* How far two squares overlap on one axis, or 0 or less if they do not. */
static inline int32_t tp_overlap_depth(int32_t a, int32_t a_size, int32_t b, int32_t b_size) {
    return tp_min(a + a_size, b + b_size) - tp_max(a, b);
}

static inline bool tp_squares_overlap(tp_point a, int32_t a_size, tp_point b, int32_t b_size) {
    return tp_overlap_depth(a.x, a_size, b.x, b_size) > 0 &&
           tp_overlap_depth(a.y, a_size, b.y, b_size) > 0;
}

/* ---- request.c ---- */

bool tp_valid_crowd(const tp_map *map, const tp_crowd_options *options);

/* Of a valid unit. */
int32_t tp_unit_size(const tp_map *map, const tp_unit *unit);

/* ---- agents.c ---- */

/* Makes the agents and their classes, and puts them on the map. */
tp_error tp_crowd_begin(tp_crowd_query *crowd, const tp_map *map);

/* ---- budget.c ---- */

/* The most that the unit's next search may take, which may be less than 1. */
int64_t tp_steps_for_search(const tp_crowd_query *crowd, const tp_agent *agent);

/* The most that one unit pays towards a gathering. It does not depend on `ticks`. */
int64_t tp_ticks_for_gathering(const tp_crowd_query *crowd);

typedef enum tp_pace { TP_PLANNING, TP_WALKING, TP_STANDING } tp_pace;

/* For the next tick. It is planned only if that leaves enough to walk in those after it. */
tp_pace tp_affordable_pace(const tp_crowd_query *crowd, int32_t ticks_left);

int64_t tp_crowd_steps(const tp_crowd_query *crowd);

/* ---- gathering.c ---- */

/* Finds the units that share a `to`, and where they gather. */
void tp_gatherings_begin(tp_crowd_query *crowd);

/* Gives a unit of a group that cannot reach its `to` a gathering round another position. */
void tp_gather_round(tp_crowd_query *crowd, tp_agent *agent, tp_point center);

/* How many moves a position is from the middle of the unit's gathering, or -1 if outside it. */
int32_t tp_gathering_depth(const tp_crowd_query *crowd, const tp_agent *agent, tp_point at);

/* Whether the unit could stop at an open position. */
bool tp_is_destination(const tp_crowd_query *crowd, const tp_agent *agent, tp_point at);

/* ---- route.c ---- */

void tp_route_agent(tp_crowd_query *crowd, tp_agent *agent);

/* After a move: brings its place on the route, its waypoint and its `distance` up to date. */
void tp_follow_route(tp_crowd_query *crowd, tp_agent *agent, tp_point from);

/* The next position of its route, if it stands on that. */
static inline const tp_point *tp_next_on_route(const tp_agent *agent) {
    const tp_unit_route *route = agent->route;
    return route->place + 1 < route->count &&
                   tp_same_point(route->positions[route->place], agent->at)
               ? &route->positions[route->place + 1]
               : NULL;
}

/* ---- distances.c ---- */

/* The cost from an open position near the unit to its destination, or TP_FAR_AWAY. */
int64_t tp_distance(tp_crowd_query *crowd, tp_agent *agent, tp_point at);

/* Needed when its waypoint changes. */
void tp_forget_distances(tp_agent *agent);

/* ---- rank.c ---- */

/* Staying, eight moves, and the portal that is next on its route. */
enum { TP_MOST_CHOICES = TP_MOVE_COUNT + 2 };

typedef struct tp_choices {
    tp_point each[TP_MOST_CHOICES]; /* the best first */
    int32_t count;
    tp_agent *pulled; /* follows it if it takes the first: see swap.c */
} tp_choices;

/* The unit at the head of a chain of pushes, and where it means to go. */
typedef struct tp_leader {
    tp_agent *agent;
    int32_t count; /* -1 until it is needed */
    tp_point ahead[TP_LOOKAHEAD];
} tp_leader;

/* `pusher` is NULL for the leader itself. */
void tp_rank_choices(tp_crowd_query *crowd, tp_agent *agent, tp_agent *pusher, tp_leader *leader,
                     tp_choices *choices);

/* ---- swap.c ---- */

/* The unit that must get past this one before it can go to `wanted`, or NULL. */
tp_agent *tp_find_swap_partner(tp_crowd_query *crowd, tp_agent *agent, tp_point wanted);

/* Whether `behind`, going from `from` to `to`, would drive `ahead` before it into a trap. */
bool tp_needs_swap(tp_crowd_query *crowd, tp_agent *behind, tp_agent *ahead, tp_point from,
                   tp_point to);

/* ---- push.c ---- */

/* Decides the `next` of an undecided unit, and of all that it pushes. */
void tp_decide(tp_crowd_query *crowd, tp_agent *agent);

/* ---- walk.c ---- */

static inline int32_t tp_walk_ticks(const tp_agent *agent) {
    return 1 + 3 * agent->size;
}

/* Moves a unit that wants to, at once and without pushing. */
void tp_walk(tp_crowd_query *crowd, tp_agent *agent);

#endif
