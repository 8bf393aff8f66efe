/* The distance to the nearest of a set of goals, without looking at each of them. */
#ifndef TP_SEARCH_GOALS_H
#define TP_SEARCH_GOALS_H

#include "lib/movement/model.h"
#include "lib/movement/moves.h"

typedef struct tp_goals {
    tp_heuristic metric; /* never the default */
    uint32_t count;
    tp_point low, high; /* the bounding box */
    tp_scratch *scratch;
    tp_buffer_id buffer;
    int32_t root_shift;
    size_t words_used;
    uint32_t looked_at; /* since this was last cleared: a measure of work, in goals */
} tp_goals;

/* There is at least one point, and they outlive `goals`. False without memory. */
bool tp_goals_begin(tp_goals *goals, const tp_model *model, tp_buffer_id buffer, tp_points points,
                    tp_heuristic metric);

int32_t tp_goals_search(tp_goals *goals, tp_point at);

/* Exact for every position of the map. */
TP_INLINE int32_t tp_goals_distance(tp_goals *goals, tp_point at) {
    if (goals->count == 1 && goals->metric <= TP_HEURISTIC_MANHATTAN) {
        int32_t dx = tp_abs(at.x - goals->low.x);
        int32_t dy = tp_abs(at.y - goals->low.y);
        return goals->metric == TP_HEURISTIC_OCTILE ? tp_octile(dx, dy) : tp_manhattan(dx, dy);
    }
    return goals->metric == TP_HEURISTIC_ZERO ? 0 : tp_goals_search(goals, at);
}

/* The same, without growing the tree or counting work. For the octile and manhattan metrics. */
int32_t tp_goals_peek(const tp_goals *goals, tp_point at);

static inline uint32_t tp_goals_take_work(tp_goals *goals) {
    uint32_t looked_at = goals->looked_at;
    goals->looked_at = 0;
    return looked_at;
}

#endif
