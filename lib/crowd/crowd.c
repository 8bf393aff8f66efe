/* tp_crowd(): the ticks, the order in which units decide, and the result. */
#include "lib/crowd/crowd.h"

#include "lib/base/sort.h"
#include "lib/query/world.h"

enum { TICKS_A_BUDGET = 16, RESTING_TICKS = 2, ORDER_TICKS = 8, FOLLOW_TICKS = 4 };
_Static_assert(TP_LIMIT_STEPS <= INT32_MAX / (TP_LIMIT_TICKS / TICKS_A_BUDGET), "a budget fits");

/* A unit in a passage goes before one that has waited this much longer, so the passage empties. */
enum { PASSAGE_PRIORITY = 64 };

/* Units that keep pushing each other off their goals each seem to make progress. So being pushed
 * off counts as a stall, which the last few moves back do not end, and only rest wears off. */
enum { DISPLACED_STALL = 5, NEARLY_THERE = 3 };

/* Trips are told apart to this much cost. */
enum { TRIP_GRAIN = 20 };

static bool is_in_passage(const tp_agent *agent) {
    uint32_t moves = tp_model_exits(&agent->class->free, agent->at).moves;
    return moves == (1U << TP_UP | 1U << TP_DOWN) || moves == (1U << TP_LEFT | 1U << TP_RIGHT);
}

/* Lowest first: the longest away from its destination, then the longest trip, then as listed. */
static uint64_t order_key(const tp_agent *agent) {
    bool hurries = agent->memory.stall < TP_STALLED && is_in_passage(agent);
    uint32_t age = agent->memory.age + (hurries ? PASSAGE_PRIORITY : 0);
    return (uint64_t) ~(age << TP_TRIP_BITS | agent->memory.trip) << 16 | agent->id;
}

static void note_progress(tp_unit_memory *memory, int64_t cost_left) {
    uint32_t distance = tp_saturate(cost_left / TP_ORTHOGONAL_COST + 1, TP_BEST_BITS);
    if (cost_left == 0) {
        memory->best = 0;
        memory->stall -= memory->stall > 0;
    } else if (memory->best == 0) {
        memory->best = distance;
        memory->stall = tp_saturate(memory->stall + DISPLACED_STALL, TP_STALL_BITS);
    } else if (distance < memory->best) {
        memory->best = distance;
        memory->stall = distance > NEARLY_THERE ? 0 : memory->stall;
    } else if (memory->stall + 1 == 1 << TP_STALL_BITS) {
        /* The best is forgotten in the end, as an edit may have made the way longer. */
        memory->best = distance;
        memory->stall = TP_STUCK;
    } else {
        memory->stall++;
    }
}

static void remember(tp_agent *agent) {
    tp_unit_memory *memory = &agent->memory;
    memory->clock = (memory->clock + 1) % (1 << TP_CLOCK_BITS);
    memory->age = agent->distance ? tp_saturate(memory->age + 1, TP_AGE_BITS) : 0;
    note_progress(memory, agent->distance);
}

static void move_all(tp_crowd_query *crowd) {
    tp_agent *end = &crowd->agents[crowd->count];
    for (tp_agent *agent = crowd->agents; agent < end; agent++) {
        if (agent->decision == TP_DECIDED && !agent->held) {
            tp_release_reserved(&crowd->occupancy, agent->next, agent->size, agent->id);
            tp_occupy(&crowd->occupancy, agent->at, agent->size, 0);
            tp_agent_work(crowd, agent, agent->size * agent->size);
        }
    }
    for (tp_agent *agent = crowd->agents; agent < end; agent++) {
        tp_agent_work(crowd, agent, RESTING_TICKS);
        if (agent->held) {
            continue;
        }
        if (agent->decision == TP_DECIDED) {
            tp_point from = agent->at;
            agent->at = agent->next;
            agent->decision = TP_UNDECIDED;
            tp_occupy(&crowd->occupancy, agent->at, agent->size, agent->id);
            if (!tp_same_point(from, agent->at)) {
                tp_agent_work(crowd, agent, FOLLOW_TICKS);
                tp_follow_route(crowd, agent, from);
            }
        }
        remember(agent);
    }
}

/* A unit with nowhere to go decides only if it is pushed. */
static void plan_tick(tp_crowd_query *crowd, uint64_t *order) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        tp_agent *agent = &crowd->agents[i];
        if (tp_wants_to_move(agent)) {
            order[count++] = order_key(agent);
            tp_agent_work(crowd, agent, ORDER_TICKS);
        }
    }
    tp_sort_words(order, count);
    for (uint32_t i = 0; i < count && tp_scratch_proceed(crowd->scratch, 0); i++) {
        tp_agent *agent = tp_agent_of(crowd, (uint16_t)order[i]);
        if (agent->decision == TP_UNDECIDED) {
            tp_decide(crowd, agent);
        }
    }
    if (tp_scratch_proceed(crowd->scratch, 0)) {
        move_all(crowd);
    }
}

static void walk_tick(tp_crowd_query *crowd, bool may_move) {
    for (tp_agent *agent = crowd->agents; agent < &crowd->agents[crowd->count]; agent++) {
        agent->exhausted |= tp_wants_to_move(agent);
        if (may_move && tp_wants_to_move(agent)) {
            tp_walk(crowd, agent);
        }
        if (!agent->held) {
            remember(agent);
        }
    }
    tp_scratch_spend(crowd->scratch, (uint64_t)crowd->count * RESTING_TICKS * TP_TICK_WORK);
}

static tp_unit_status status_of(const tp_agent *agent) {
    if (agent->start_blocked || agent->arrived) {
        return agent->start_blocked ? TP_UNIT_START_BLOCKED : TP_UNIT_ARRIVED;
    }
    if (agent->unreachable || agent->exhausted) {
        return agent->unreachable ? TP_UNIT_UNREACHABLE : TP_UNIT_EXHAUSTED;
    }
    return agent->memory.stall >= TP_STUCK ? TP_UNIT_STUCK : TP_UNIT_MOVING;
}

static void plan(tp_crowd_query *crowd, tp_point *paths, uint64_t *order) {
    uint32_t length = (uint32_t)crowd->options->ticks + 1;
    tp_gatherings_begin(crowd);
    for (uint32_t i = 0; i < crowd->count && tp_scratch_proceed(crowd->scratch, 0); i++) {
        tp_agent *agent = &crowd->agents[i];
        tp_route_agent(crowd, agent);
        if (agent->memory.trip == 0) {
            agent->memory.trip = tp_saturate(agent->distance / TRIP_GRAIN, TP_TRIP_BITS);
        }
        paths[i * length] = agent->at;
    }
    for (uint32_t tick = 1; tick < length && tp_scratch_proceed(crowd->scratch, 0); tick++) {
        tp_pace pace = tp_affordable_pace(crowd, (int32_t)(length - tick));
        crowd->is_spent |= pace != TP_PLANNING;
        if (crowd->is_spent) {
            walk_tick(crowd, pace != TP_STANDING);
        } else {
            plan_tick(crowd, order);
        }
        for (uint32_t i = 0; i < crowd->count; i++) {
            paths[i * length + tick] = crowd->agents[i].at;
        }
    }
}

tp_error tp_crowd(const tp_map *map, tp_scratch *scratch, const tp_crowd_options *options,
                  tp_crowd_result *result) {
    if (!map || !scratch || !options || !result || !tp_valid_crowd(map, options)) {
        return TP_ERROR_ARGUMENT;
    }
    uint32_t count = options->unit_count;
    uint32_t length = (uint32_t)options->ticks + 1;
    tp_crowd_query crowd = {.options = options,
                            .scratch = scratch,
                            .count = count,
                            .budget =
                                options->max_steps * ((options->ticks - 1) / TICKS_A_BUDGET + 1)};
    tp_error error = tp_crowd_begin(&crowd, map);
    if (error) {
        return error;
    }
    tp_unit_result *units =
        tp_scratch_buffer(scratch, TP_BUFFER_UNITS,
                          count * (sizeof *units + sizeof(uint64_t) + length * sizeof(tp_point)));
    if (!units) {
        return TP_ERROR_MEMORY;
    }
    uint64_t *order = (uint64_t *)&units[count];
    tp_point *paths = (tp_point *)&order[count];
    plan(&crowd, paths, order);
    *result = (tp_crowd_result){.status = TP_STATUS_COMPLETE,
                                .steps = tp_crowd_steps(&crowd),
                                .units = units,
                                .unit_count = count};
    for (uint32_t i = 0; i < count; i++) {
        const tp_agent *agent = &crowd.agents[i];
        units[i] = (tp_unit_result){.path = &paths[i * length],
                                    .memory = tp_pack_memory(agent->memory),
                                    .status = status_of(agent)};
    }
    error = tp_scratch_error(scratch);
    if (!error && options->space == TP_SPACE_WORLD) {
        tp_center_points(map, paths, count * length);
    }
    return error;
}
