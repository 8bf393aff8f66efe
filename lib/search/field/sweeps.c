/* A field by sweeps: settles blocks in order of cost until enough positions are certain. */
#include "lib/base/tuned.h"
#include "lib/search/field/swept.h"
#include "lib/search/marks.h"
#include "lib/search/ticks.h"

enum { VISIT_WORK = 500, COUNT_WORK = 40 };

/* Narrow passages take too many visits for what they list. */
enum { FREE_VISITS = 32, STEPS_PER_VISIT = 24 };

enum { HOME_POSITIONS = TP_BLOCK_STRIDE * TP_BLOCK_STRIDE };

static tp_certain count_up_to(const tp_sweep *sweep, int32_t limit) {
    tp_certain found = {0, 0};
    for (const tp_block *block = sweep->newest; block; block = block->older) {
        for (int32_t y = 0; block->has_g && y < TP_BLOCK_STRIDE; y++) {
            for (int32_t x = 0; x < TP_PATCH; x++) {
                int32_t g = block->inside->g[y][x];
                int32_t counts = (g <= limit) & (x < TP_BLOCK_STRIDE);
                found.count += (uint32_t)counts;
                found.highest = tp_max(found.highest, g & -counts);
            }
        }
    }
    tp_scratch_spend(sweep->model->scratch, (uint64_t)sweep->inside_count * COUNT_WORK);
    return found;
}

/* Follows the positions of `only` as they become certain. */
typedef struct watch {
    uint32_t next; /* all before it are certain, or not open */
    int32_t highest;
} watch;

static bool all_wanted_below(const tp_field_query *query, const tp_sweep *sweep, int32_t key,
                             watch *wanted) {
    const tp_listing *listing = query->options->listing;
    for (; wanted->next < listing->only_count; wanted->next++) {
        tp_point at = listing->only[wanted->next];
        if (tp_model_inside(&query->model, at) && tp_is_marked(&query->model, TP_MARK_WANTED, at)) {
            if (tp_sweep_g(sweep, at) >= key) {
                return false;
            }
            wanted->highest = tp_max(wanted->highest, tp_sweep_g(sweep, at));
        }
    }
    return true;
}

/* Sweeps until all of the field is certain, or all of `only`, or more than the budget. False if it
 * gives up. */
static bool settle(const tp_field_query *query, tp_sweep *sweep, tp_certain *certain) {
    const tp_field_options *options = query->options;
    uint32_t budget = (uint32_t)options->max_steps;
    int32_t max_cost =
        options->max_cost < TP_UNREACHED ? (int32_t)options->max_cost : TP_UNREACHED - 1;
    uint32_t next_count = budget / HOME_POSITIONS;
    watch wanted = {0, 0};
    for (uint32_t visits = 1;; visits++) {
        tp_block *block = tp_sweep_peek(sweep);
        int32_t key = block ? tp_min(block->key, max_cost + 1) : max_cost + 1;
        bool has_all = query->wanted != UINT32_MAX && all_wanted_below(query, sweep, key, &wanted);
        if (has_all || !block || key > max_cost) {
            *certain = count_up_to(sweep, has_all ? wanted.highest : max_cost);
            return true;
        }
        if (sweep->inside_count > next_count) {
            *certain = count_up_to(sweep, key - 1);
            if (certain->count > budget) {
                return true;
            }
            next_count = sweep->inside_count + sweep->inside_count / 16 +
                         (budget - certain->count) / HOME_POSITIONS;
        }
        if (visits + sweep->ticks / TP_TICKS_PER_STEP > FREE_VISITS + budget / STEPS_PER_VISIT ||
            block->base > TP_HIGHEST_BASE ||
            !tp_scratch_proceed(sweep->model->scratch, VISIT_WORK)) {
            return false;
        }
        tp_sweep_visit(sweep, block);
    }
}

static bool by_sweeps(tp_field_query *query) {
    const tp_field_options *options = query->options;
    tp_guide none = tp_guide_to(&query->model, NULL, 0);
    tp_sweep sweep;
    if (!tp_sweep_begin(&sweep, &none, options->direction == TP_DIRECTION_TO, true)) {
        return false;
    }
    for (uint32_t i = 0; i < options->source_count; i++) {
        if (tp_model_open(&query->model, options->sources[i])) {
            tp_sweep_seed(&sweep, options->sources[i], tp_source_cost(options, i));
        }
    }
    tp_certain certain;
    bool listed = settle(query, &sweep, &certain) && tp_list_swept(query, &sweep, certain);
    tp_sweep_end(&sweep);
    return listed;
}

TP_TUNED_WHOLE static bool by_sweeps_tuned(tp_field_query *query) {
    return by_sweeps(query);
}

bool tp_field_by_sweeps(tp_field_query *query) {
    return TP_RUN_TUNED ? by_sweeps_tuned(query) : by_sweeps(query);
}
