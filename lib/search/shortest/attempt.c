/* Chooses between the two searches, and watches for targets that are sealed off. */
#include "lib/search/shortest/attempt.h"

#include "lib/search/marks.h"

/* How long the jump search may go on: in a test of the hand-over, and where portals may win. */
enum { FEW_STEPS = 5, MOST_WALKING_STEPS = 1024 };

/* The probe takes one step for this many of the search's, and saves up a few to begin with. */
enum { SEARCH_STEPS_PER_PROBE_STEP = 24, FIRST_PROBE = 5 * SEARCH_STEPS_PER_PROBE_STEP };

enum { MOST_SAMPLES = 8 };

tp_outcome tp_attempt_probe(tp_attempt *attempt) {
    tp_search *search = attempt->search;
    tp_flooding *probe = &attempt->probe;
    const int32_t *steps = &search->result->steps;
    int32_t before = *steps;
    if ((!probe->search && !tp_flooding_begin(probe, search, attempt->targets, TP_TO_END)) ||
        !tp_flooding_advance(probe)) {
        return TP_OUT_OF_STEPS;
    }
    bool joined = tp_is_marked(&search->model, TP_MARK_SEEN, search->options->from);
    attempt->next_probe =
        joined ? INT32_MAX : *steps + (*steps - before) * SEARCH_STEPS_PER_PROBE_STEP;
    return joined || probe->waiting_count ? TP_GOING_ON : TP_TARGETS_SEALED;
}

/* Whether half of the chunks on the straight way to the targets are dense. */
static bool way_is_dense(const tp_attempt *attempt) {
    const tp_model *model = &attempt->search->model;
    if (model->map->root->density < TP_DENSE_CHUNK) {
        return false;
    }
    const tp_goals *guide = &attempt->goals;
    tp_point from = attempt->search->options->from;
    /* The goals of a range may lie outside the map. */
    const tp_map_facts *facts = &model->map->facts;
    tp_point way = {
        tp_clamp(tp_clamp(from.x, guide->low.x, guide->high.x), 0, facts->width - 1) - from.x,
        tp_clamp(tp_clamp(from.y, guide->low.y, guide->high.y), 0, facts->height - 1) - from.y};
    int32_t legs = tp_min(tp_max(tp_abs(way.x), tp_abs(way.y)) / TP_CHUNK + 1, MOST_SAMPLES);
    int32_t dense = 0;
    for (int32_t i = 0; i <= legs; i++) {
        tp_point at = {from.x + way.x * i / legs, from.y + way.y * i / legs};
        dense += tp_model_density(model, at) >= TP_DENSE_CHUNK;
    }
    return 2 * dense > legs;
}

/* Whether half of the default budget is enough to sweep the whole map. */
static bool can_sweep_all(const tp_map *map) {
    enum { SWEEP_STEPS_PER_CHUNK = 32 };
    return map->chunks_wide * map->chunks_high * SWEEP_STEPS_PER_CHUNK <= TP_MAX_STEPS / 2;
}

/* Gives TP_HAND_OVER at once where sweeps are the better start. */
static tp_outcome jump_first(tp_attempt *attempt, int32_t most_steps) {
    const tp_search *search = attempt->search;
    tp_method method = search->method;
    /* The edges of `avoid` are rough, and their chunks slow to prepare for jumps. */
    bool avoids = search->model.avoided && can_sweep_all(search->model.map);
    if (method == TP_METHOD_CHOSEN ? avoids || way_is_dense(attempt) : method == TP_METHOD_SWEEPS) {
        return TP_HAND_OVER;
    }
    attempt->may_hand_over = method != TP_METHOD_JUMPS;
    attempt->last_jump_step =
        search->last_jump_step
            ? search->last_jump_step
            : attempt->first_step + (method == TP_METHOD_HAND_OVER ? FEW_STEPS : most_steps);
    return tp_jump_search(attempt);
}

static tp_outcome search_on_foot(tp_attempt *attempt) {
    const tp_search *search = attempt->search;
    tp_outcome outcome =
        jump_first(attempt, can_sweep_all(search->model.map) ? TP_MAX_STEPS / 2 : TP_LIMIT_STEPS);
    if (outcome != TP_HAND_OVER || search->last_jump_step) {
        return outcome;
    }
    outcome = tp_sweep_search(attempt);
    /* Only the jump search has room for the cost of the longest routes. */
    attempt->may_hand_over = false;
    return outcome == TP_HAND_OVER ? tp_jump_search(attempt) : outcome;
}

static tp_outcome sweep_or_give_up(tp_attempt *attempt) {
    tp_outcome outcome = tp_sweep_search(attempt);
    return outcome == TP_HAND_OVER ? TP_OUT_OF_STEPS : outcome;
}

/* A route on foot that is cheaper than any through a portal can be is the answer. */
static tp_outcome search_with_portals(tp_attempt *attempt) {
    tp_search *search = attempt->search;
    tp_point from = search->options->from;
    tp_guide on_foot = attempt->guide;
    if (!tp_guide_add_portals(&attempt->guide, &search->joined, attempt->targets)) {
        return TP_OUT_OF_STEPS;
    }
    int32_t by_portals = tp_guide_by_portals(&attempt->guide, from);
    if (by_portals == TP_NO_WAY || by_portals > attempt->max_cost) {
        attempt->guide = on_foot;
        return search_on_foot(attempt);
    }
    if (tp_guide_at(&attempt->guide, from) < by_portals) {
        attempt->max_cost = by_portals - 1;
        tp_outcome outcome = jump_first(attempt, MOST_WALKING_STEPS);
        attempt->max_cost = search->orders->max_cost;
        if (outcome != TP_START_ENCLOSED && outcome != TP_HAND_OVER) {
            return outcome;
        }
    }
    return sweep_or_give_up(attempt);
}

static void begin(tp_attempt *attempt, tp_search *search, tp_points targets) {
    attempt->search = search;
    attempt->targets = targets;
    attempt->tests_targets = false;
    attempt->goals.looked_at = 0;
    attempt->guide = tp_guide_to(&search->model, NULL, 0);
    attempt->max_cost = search->orders->max_cost;
    attempt->first_step = search->result->steps;
    attempt->next_probe = INT32_MAX;
    attempt->probe.search = NULL;
}

static bool aim_at(tp_attempt *attempt, tp_points points, int32_t slack) {
    const tp_model *model = &attempt->search->model;
    attempt->guide = tp_guide_to(model, &attempt->goals, slack);
    return tp_goals_begin(&attempt->goals, model, TP_BUFFER_TARGETS, points,
                          tp_model_metric(model));
}

static tp_outcome attempt_listed(tp_search *search, tp_points targets, tp_points aim,
                                 int32_t slack) {
    tp_attempt attempt;
    begin(&attempt, search, targets);
    if (!tp_model_regions_are_exact(&search->model)) {
        attempt.next_probe = attempt.first_step + FIRST_PROBE;
    }
    if (!aim_at(&attempt, aim, slack)) {
        return TP_OUT_OF_STEPS;
    }
    tp_outcome outcome =
        search->joined.uses_portals ? search_with_portals(&attempt) : search_on_foot(&attempt);
    if (attempt.probe.search) {
        tp_flooding_end(&attempt.probe, outcome == TP_TARGETS_SEALED);
    }
    return outcome;
}

tp_outcome tp_attempt_targets(tp_search *search, tp_points targets) {
    return attempt_listed(search, targets, targets, 0);
}

tp_outcome tp_attempt_range(tp_search *search, tp_points targets) {
    return attempt_listed(search, targets, search->goals, tp_range_slack(&search->range));
}

tp_outcome tp_attempt_tested(tp_search *search) {
    tp_attempt attempt;
    begin(&attempt, search, (tp_points){NULL, 0});
    attempt.tests_targets = true;
    bool ready = search->orders->flee ||
                 (aim_at(&attempt, search->goals, tp_range_slack(&search->range)) &&
                  (!search->joined.uses_portals ||
                   tp_guide_add_portals(&attempt.guide, &search->joined, attempt.targets)));
    return ready ? sweep_or_give_up(&attempt) : TP_OUT_OF_STEPS;
}

tp_outcome tp_attempt_everything(tp_search *search) {
    tp_attempt attempt;
    begin(&attempt, search, (tp_points){NULL, 0});
    return sweep_or_give_up(&attempt);
}
