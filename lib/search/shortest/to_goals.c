/* From a query's goals to the targets that are worth searching for. */
#include <string.h>

#include "lib/search/jump/jump.h"
#include "lib/search/orders/targets.h"

enum { REGION_TICKS = 6 };

/* Keeps the candidates that are open, and that the index does not rule out. */
static tp_outcome go_to_candidates(tp_search *search, tp_point *candidates, uint32_t count) {
    const tp_model *model = &search->model;
    uint32_t kept = 0;
    bool any_joined = false;
    for (uint32_t i = 0; i < count; i++) {
        if (tp_model_open(model, candidates[i])) {
            bool joined = tp_may_reach(&search->joined, model, candidates[i]);
            any_joined |= joined;
            candidates[kept] = candidates[i];
            /* One opened goal can make a way to another. */
            kept += joined || model->opened_solid;
        }
    }
    if (!tp_charge(search, !any_joined, count * REGION_TICKS)) {
        return TP_OUT_OF_STEPS;
    }
    if (!any_joined) {
        return TP_TARGETS_SEALED;
    }
    tp_points targets = {candidates, kept};
    return search->orders->within ? tp_attempt_range(search, targets)
                                  : tp_attempt_targets(search, targets);
}

static tp_outcome go_into_range(tp_search *search) {
    tp_point from = search->options->from;
    bool there = (tp_first_goal_in_range(search, from) < 0) == search->orders->flee;
    if (!tp_charge(search, 1, 0)) {
        return TP_OUT_OF_STEPS;
    }
    if (there) {
        tp_route_begin(search, from);
        tp_route_finish(search);
        return TP_REACHED;
    }
    if (!tp_targets_can_be_listed(search)) {
        return tp_attempt_tested(search);
    }
    tp_point *targets;
    uint32_t count;
    return tp_list_targets(search, &targets, &count) ? go_to_candidates(search, targets, count)
                                                     : TP_OUT_OF_STEPS;
}

tp_outcome tp_go_to_goals(tp_search *search) {
    const tp_model *model = &search->model;
    tp_points goals = search->goals;
    if (goals.count == 1 && !search->orders->within && !model->map->portals &&
        tp_model_open(model, goals.points[0])) {
        tp_outcome outcome = tp_try_direct_route(search, goals.points[0]);
        if (outcome != TP_GOING_ON) {
            return outcome;
        }
    }
    if (!tp_joined_begin(&search->joined, model, search->options->from)) {
        return TP_OUT_OF_STEPS;
    }
    if (search->orders->within) {
        return go_into_range(search);
    }
    size_t bytes = goals.count * sizeof(tp_point);
    tp_point *copy = tp_scratch_buffer(search->scratch, TP_BUFFER_CANDIDATES, bytes);
    return copy ? go_to_candidates(search, memcpy(copy, goals.points, bytes), goals.count)
                : TP_OUT_OF_STEPS;
}
