/* What a crowd may spend. A unit searches on its own budget, but it pushes and is pushed whatever
 * it has left, so moving is paid for from the sum of all. */
#include "lib/crowd/crowd.h"

/* A search leaves this share of the budget for getting past other units. Of a small budget it
 * leaves up to half, so as to have so many steps for each tick, and always enough to walk. */
enum { SHARE_KEPT = 8, STEPS_KEPT_A_TICK = 4 };

/* About what planning a unit's tick takes. */
enum { PLAN_TICKS = 64, PLAN_TICKS_A_TILE = 2 };

/* Walking goes on until this many times the allowance is spent, which is as long as a search of as
 * many steps can take. */
enum { MOST_OVERDRAWN = 3 };

int64_t tp_steps_for_search(const tp_crowd_query *crowd, const tp_agent *agent) {
    int32_t ticks = crowd->options->ticks;
    int32_t kept =
        tp_clamp(ticks * STEPS_KEPT_A_TICK, crowd->budget / SHARE_KEPT, crowd->budget / 2);
    return tp_steps_left(crowd, agent) -
           tp_max(kept, ticks * tp_walk_ticks(agent) / TP_TICKS_PER_STEP);
}

/* Any crowd may do the work of one default query, so a few units are planned well on any budget. */
static int64_t allowance(const tp_crowd_query *crowd, int64_t steps_a_unit) {
    int64_t steps = steps_a_unit * crowd->count;
    return (steps > TP_MAX_STEPS ? steps : TP_MAX_STEPS) * TP_TICKS_PER_STEP;
}

int64_t tp_ticks_for_gathering(const tp_crowd_query *crowd) {
    return allowance(crowd, crowd->options->max_steps) / crowd->count / 2;
}

tp_pace tp_affordable_pace(const tp_crowd_query *crowd, int32_t ticks_left) {
    int64_t spent = 0;
    int64_t needed = 0;
    for (const tp_agent *agent = crowd->agents; agent < &crowd->agents[crowd->count]; agent++) {
        spent += agent->ticks;
        if (tp_wants_to_move(agent)) {
            needed += PLAN_TICKS + PLAN_TICKS_A_TILE * agent->size * agent->size +
                      (ticks_left - 1) * tp_walk_ticks(agent);
        }
    }
    int64_t allowed = allowance(crowd, crowd->budget);
    if (spent + needed <= allowed) {
        return TP_PLANNING;
    }
    return spent < MOST_OVERDRAWN * allowed ? TP_WALKING : TP_STANDING;
}

int64_t tp_crowd_steps(const tp_crowd_query *crowd) {
    int64_t steps = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        steps += crowd->agents[i].ticks / TP_TICKS_PER_STEP;
    }
    int64_t most = (int64_t)crowd->budget * crowd->count;
    return steps < most ? steps : most;
}
