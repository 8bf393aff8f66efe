/* Chooses between the two searches, and watches for targets that are sealed off. */
#include "lib/search/shortest/attempt.h"

#include "lib/movement/joined.h"
#include "lib/search/jump/jump.h"
#include "lib/search/marks.h"

enum { REGION_TICKS = 16, FEW_STEPS = 5 };

/* The probe takes one step for this many of the search's, and saves up for a few before it begins.
 */
enum { SEARCH_STEPS_PER_PROBE_STEP = 24, FIRST_PROBE = 5 * SEARCH_STEPS_PER_PROBE_STEP };

/* The jump search takes more steps in a chunk of this density than the budget allows for long. */
enum { DENSE_CHUNK = 1500, MOST_SAMPLES = 8 };

tp_outcome tp_attempt_probe(tp_attempt *attempt) {
    tp_search *search = attempt->search;
    tp_flooding *probe = &attempt->probe;
    const int32_t *steps = &search->result->steps;
    int32_t before = *steps;
    if ((!probe->search && !tp_flooding_begin(probe, search, attempt->targets)) ||
        !tp_flooding_advance(probe)) {
        return TP_OUT_OF_STEPS;
    }
    bool joined = tp_is_marked(&search->model, TP_MARK_SEEN, search->options->from);
    attempt->next_probe =
        joined ? INT32_MAX : *steps + (*steps - before) * SEARCH_STEPS_PER_PROBE_STEP;
    return joined || probe->waiting_count ? TP_GOING_ON : TP_TARGETS_SEALED;
}

int32_t tp_trace_estimate(const tp_attempt *attempt, tp_point at) {
    return tp_goals_peek(&attempt->guide, at) * attempt->search->model.lowest_cost;
}

/* Whether half of the chunks on the straight way to the targets are dense. */
static bool way_is_dense(const tp_attempt *attempt) {
    if (attempt->search->model.map->root->density < DENSE_CHUNK) {
        return false;
    }
    const tp_goals *guide = &attempt->guide;
    tp_point from = attempt->search->options->from;
    tp_point way = {tp_min(tp_max(from.x, guide->low.x), guide->high.x) - from.x,
                    tp_min(tp_max(from.y, guide->low.y), guide->high.y) - from.y};
    int32_t legs = tp_min(tp_max(tp_abs(way.x), tp_abs(way.y)) / TP_CHUNK + 1, MOST_SAMPLES);
    int32_t dense = 0;
    for (int32_t i = 0; i <= legs; i++) {
        tp_point at = {from.x + way.x * i / legs, from.y + way.y * i / legs};
        dense += tp_model_density(&attempt->search->model, at) >= DENSE_CHUNK;
    }
    return 2 * dense > legs;
}

static tp_outcome search_by_turns(tp_attempt *attempt) {
    const tp_search *search = attempt->search;
    tp_method method = search->method;
    attempt->last_jump_step = method == TP_METHOD_HAND_OVER ? attempt->first_step + FEW_STEPS
                              : search->last_jump_step      ? search->last_jump_step
                                                            : INT32_MAX;
    attempt->may_hand_over = method != TP_METHOD_JUMPS;
    bool sweeps = method == TP_METHOD_CHOSEN ? way_is_dense(attempt) : method == TP_METHOD_SWEEPS;
    tp_outcome outcome = sweeps ? TP_HAND_OVER : tp_jump_search(attempt);
    if (outcome != TP_HAND_OVER || search->last_jump_step) {
        return outcome;
    }
    outcome = tp_sweep_search(attempt);
    /* Only the jump search has room for the cost of the longest routes. */
    attempt->may_hand_over = false;
    return outcome == TP_HAND_OVER ? tp_jump_search(attempt) : outcome;
}

tp_outcome tp_attempt_targets(tp_search *search, tp_points targets) {
    const tp_model *model = &search->model;
    int32_t steps = search->result->steps;
    tp_attempt attempt = {
        .search = search,
        .targets = targets,
        .first_step = steps,
        .next_probe = tp_model_regions_are_exact(model) ? INT32_MAX : steps + FIRST_PROBE,
    };
    if (!tp_goals_begin(&attempt.guide, model, TP_BUFFER_TARGETS, targets,
                        tp_model_metric(model))) {
        return TP_OUT_OF_STEPS;
    }
    tp_outcome outcome = search_by_turns(&attempt);
    if (attempt.probe.search) {
        tp_flooding_end(&attempt.probe, outcome == TP_TARGETS_SEALED);
    }
    return outcome;
}

/* Lists the goals worth searching for. False when the search must stop. */
static bool choose_targets(tp_search *search, tp_points *targets) {
    const tp_model *model = &search->model;
    tp_point *chosen = tp_scratch_buffer(search->scratch, TP_BUFFER_CANDIDATES,
                                         search->goals.count * sizeof *chosen);
    if (!chosen) {
        return false;
    }
    tp_touched start = tp_model_touched(model, search->options->from);
    uint32_t count = 0;
    bool any_joined = false;
    for (uint32_t i = 0; i < search->goals.count; i++) {
        tp_point goal = search->goals.points[i];
        if (tp_model_open(model, goal)) {
            bool joined = tp_model_may_join(model, &start, goal);
            any_joined |= joined;
            chosen[count] = goal;
            /* One opened goal can make a way to another. */
            count += joined || model->opened_solid;
        }
    }
    *targets = (tp_points){chosen, any_joined ? count : 0};
    return tp_charge(search, !any_joined, search->goals.count * REGION_TICKS);
}

tp_outcome tp_go_to_goals(tp_search *search) {
    if (search->goals.count == 1 && tp_model_open(&search->model, search->goals.points[0])) {
        tp_outcome outcome = tp_try_direct_route(search, search->goals.points[0]);
        if (outcome != TP_GOING_ON) {
            return outcome;
        }
    }
    tp_points targets;
    if (!choose_targets(search, &targets)) {
        return TP_OUT_OF_STEPS;
    }
    return targets.count ? tp_attempt_targets(search, targets) : TP_TARGETS_SEALED;
}
