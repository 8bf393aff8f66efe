/* One attempt of `shortest` to reach a set of targets. The jump search and the sweep search give
 * the same route, and either may hand the attempt over to the other. */
#ifndef TP_SEARCH_SHORTEST_ATTEMPT_H
#define TP_SEARCH_SHORTEST_ATTEMPT_H

#include "lib/search/guide.h"
#include "lib/search/shortest/flooding.h"
#include "lib/search/ticks.h"

typedef enum tp_outcome {
    TP_GOING_ON,
    TP_REACHED,        /* the result has the route */
    TP_START_ENCLOSED, /* the search ran out of positions, or of those that are cheap enough */
    TP_ALL_SEEN,       /* the same, and the route to the closest position is final */
    TP_TARGETS_SEALED, /* they, and all that leads to them, are now in TP_MARK_SEALED */
    TP_OUT_OF_STEPS,   /* or of work or memory */
    TP_HAND_OVER       /* this search does not suit the ground */
} tp_outcome;

typedef struct tp_attempt {
    tp_search *search;
    tp_points targets;  /* open positions; none if they are tested, or if all is to be swept */
    bool tests_targets; /* see orders/targets.h */
    tp_goals goals;     /* the distance to the targets or, if those are a range, to its goals */
    tp_guide guide;
    int64_t max_cost;
    bool may_hand_over;
    int32_t first_step;
    int32_t last_jump_step; /* the jump search hands over by this step, if not before */
    int32_t next_probe;     /* the step at which tp_attempt_probe() is due */
    tp_flooding probe;      /* from the targets; not begun while its `search` is NULL */
} tp_attempt;

/* Finds the route to the cheapest target, the first listed among equals. Each must be one that the
 * start may reach. With `partial`, an attempt that reaches none gives the route to the closest
 * position, if it came closer than any before. */
tp_outcome tp_attempt_targets(tp_search *search, tp_points targets);

/* The same for the targets that tp_list_targets() gave, which are guided by their few goals. */
tp_outcome tp_attempt_range(tp_search *search, tp_points targets);

/* The same for targets that are tested, where the lowest index wins among equals. */
tp_outcome tp_attempt_tested(tp_search *search);

/* Sweeps all that the start can reach, for the closest position. */
tp_outcome tp_attempt_everything(tp_search *search);

/* The same for the query's own targets, once the connectivity index has had its say. */
tp_outcome tp_go_to_goals(tp_search *search);

/* The two searches. The first takes no portal, and tests no target. */
tp_outcome tp_jump_search(tp_attempt *attempt);
tp_outcome tp_sweep_search(tp_attempt *attempt);

/* Floods one more chunk from the targets, in case they are sealed off. */
tp_outcome tp_attempt_probe(tp_attempt *attempt);

static inline uint32_t tp_attempt_take_goal_ticks(tp_attempt *attempt) {
    return (tp_goals_take_work(&attempt->goals) + tp_goals_take_work(&attempt->search->nearness)) /
           TP_GOALS_PER_TICK;
}

#endif
