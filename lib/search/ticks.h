/* How `shortest` counts its work. A step is one node or block taken from a queue, and one more for
 * each TP_TICKS_PER_STEP of work that follows. A tick is about 10 ns. Changing any count of ticks
 * needs a new TP_ENGINE. */
#ifndef TP_SEARCH_TICKS_H
#define TP_SEARCH_TICKS_H

#include "lib/search/search.h"

enum { TP_TICKS_PER_STEP = 32, TP_STEP_WORK = 80, TP_GOALS_PER_TICK = 3 };

/* False when the budget, the work limit or memory has run out. */
static inline bool tp_charge(tp_search *search, uint32_t steps, uint32_t ticks) {
    search->result->steps +=
        (int32_t)(steps + (ticks + search->scratch->ticks) / TP_TICKS_PER_STEP);
    search->scratch->ticks = 0;
    return tp_scratch_proceed(search->scratch,
                              (uint64_t)steps * TP_STEP_WORK + (uint64_t)ticks * TP_TICK_WORK) &&
           search->result->steps <= search->options->max_steps;
}

#endif
