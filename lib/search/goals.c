/* A k-d tree. The octile and Manhattan distances are each the largest difference between a few
 * linear measures of two points, so the tree is built over those measures. Its boxes then fit even
 * a long line of goals that are all equally far away. */
#include "lib/search/goals.h"

enum { MEASURES = 4, LEAF_GOALS = 8, EUCLIDEAN_SCALE = 98, BUILD_WORK = 100 };

typedef struct tp_goal {
    int32_t measures[MEASURES];
} tp_goal;

/* Box n holds a range of goals, and boxes 2n and 2n + 1 hold its halves. */
typedef struct tp_goal_box {
    tp_goal low, high;
} tp_goal_box;

static inline tp_goal measure(tp_point at, tp_heuristic metric) {
    int32_t x = at.x;
    int32_t y = at.y;
    if (metric == TP_HEURISTIC_OCTILE) {
        return (tp_goal){{10 * x + 4 * y, 10 * x - 4 * y, 4 * x + 10 * y, 4 * x - 10 * y}};
    }
    return metric == TP_HEURISTIC_MANHATTAN ? (tp_goal){{10 * (x + y), 10 * (x - y), 0, 0}}
                                            : (tp_goal){{x, y, 0, 0}};
}

/* Moves the lower half of the goals, by one measure, before the rest. */
static void split_at_median(tp_goal *items, int32_t count, int by) {
    int32_t median = count / 2;
    for (int32_t first = 0, last = count - 1; first < last;) {
        int32_t pivot = items[median].measures[by];
        int32_t i = first;
        int32_t j = last;
        while (i <= j) {
            while (items[i].measures[by] < pivot) {
                i++;
            }
            while (items[j].measures[by] > pivot) {
                j--;
            }
            if (i <= j) {
                tp_goal swapped = items[i];
                items[i++] = items[j];
                items[j--] = swapped;
            }
        }
        first = j < median ? i : first;
        last = median < i ? j : last;
    }
}

static void build(tp_goal_box *boxes, size_t node, tp_goal *items, int32_t count) {
    tp_goal_box box = {items[0], items[0]};
    for (int32_t i = 1; i < count; i++) {
        for (int m = 0; m < MEASURES; m++) {
            box.low.measures[m] = tp_min(box.low.measures[m], items[i].measures[m]);
            box.high.measures[m] = tp_max(box.high.measures[m], items[i].measures[m]);
        }
    }
    boxes[node] = box;
    if (count <= LEAF_GOALS) {
        return;
    }
    int widest = 0;
    for (int m = 1; m < MEASURES; m++) {
        if (box.high.measures[m] - box.low.measures[m] >
            box.high.measures[widest] - box.low.measures[widest]) {
            widest = m;
        }
    }
    split_at_median(items, count, widest);
    build(boxes, 2 * node, items, count / 2);
    build(boxes, 2 * node + 1, items + count / 2, count - count / 2);
}

bool tp_goals_begin(tp_goals *goals, tp_scratch *scratch, tp_buffer_id buffer, tp_points points,
                    tp_heuristic metric) {
    *goals = (tp_goals){
        .metric = metric, .count = points.count, .low = *points.points, .high = *points.points};
    if (metric == TP_HEURISTIC_ZERO || (points.count == 1 && metric != TP_HEURISTIC_EUCLIDEAN)) {
        return true;
    }
    size_t boxes = 4 * (points.count / LEAF_GOALS + 1);
    goals->items = tp_scratch_buffer(scratch, buffer,
                                     points.count * sizeof(tp_goal) + boxes * sizeof(tp_goal_box));
    if (!goals->items) {
        return false;
    }
    goals->boxes = (tp_goal_box *)(goals->items + points.count);
    for (uint32_t i = 0; i < points.count; i++) {
        tp_point at = points.points[i];
        goals->items[i] = measure(at, metric);
        goals->low = (tp_point){tp_min(goals->low.x, at.x), tp_min(goals->low.y, at.y)};
        goals->high = (tp_point){tp_max(goals->high.x, at.x), tp_max(goals->high.y, at.y)};
    }
    build(goals->boxes, 1, goals->items, (int32_t)points.count);
    tp_scratch_spend(scratch, (uint64_t)points.count * BUILD_WORK);
    return true;
}

/* The distance from a point to a box, squared if `round`. */
TP_INLINE int64_t gap(const tp_goal *from, const tp_goal *low, const tp_goal *high, bool round) {
    int64_t total = 0;
    int32_t widest = 0;
    for (int m = 0; m < (round ? 2 : MEASURES); m++) {
        int32_t own = from->measures[m];
        int32_t apart = tp_max(tp_max(low->measures[m] - own, own - high->measures[m]), 0);
        total += (int64_t)apart * apart;
        widest = tp_max(widest, apart);
    }
    return round ? total : widest;
}

typedef struct branch {
    uint32_t node, first, count;
    int64_t gap;
} branch;

TP_INLINE int64_t nearest(tp_goals *goals, tp_goal from, int64_t best, bool round) {
    branch waiting[32];
    waiting[0] = (branch){1, 0, goals->count, 0};
    uint32_t looked_at = 0;
    for (int depth = 1; depth > 0;) {
        branch here = waiting[--depth];
        while (here.gap < best && here.count > LEAF_GOALS) {
            const tp_goal_box *halves = &goals->boxes[(size_t)here.node * 2];
            uint32_t half = here.count / 2;
            branch low = {2 * here.node, here.first, half,
                          gap(&from, &halves[0].low, &halves[0].high, round)};
            branch high = {2 * here.node + 1, here.first + half, here.count - half,
                           gap(&from, &halves[1].low, &halves[1].high, round)};
            waiting[depth++] = low.gap <= high.gap ? high : low;
            here = low.gap <= high.gap ? low : high;
            looked_at += 2;
        }
        if (here.gap < best) {
            for (const tp_goal *goal = &goals->items[here.first];
                 goal < &goals->items[here.first + here.count]; goal++) {
                int64_t distance = gap(&from, goal, goal, round);
                best = distance < best ? distance : best;
            }
            looked_at += here.count;
        }
    }
    goals->looked_at += looked_at;
    return best;
}

int32_t tp_goals_search(tp_goals *goals, tp_point at, int32_t limit) {
    tp_goal from = measure(at, goals->metric);
    if (goals->metric != TP_HEURISTIC_EUCLIDEAN) {
        return (int32_t)nearest(goals, from, limit, false);
    }
    int64_t squared = nearest(goals, from, INT64_MAX, true);
    return (int32_t)tp_square_root((uint64_t)squared * EUCLIDEAN_SCALE);
}
