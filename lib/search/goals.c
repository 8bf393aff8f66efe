/* A tree of squares over the map, grown where the search goes. Each square lists the goals that can
 * be the nearest somewhere in it, sifted from its parent's list. Unlike a tree over the goals, this
 * is not slowed by many that are almost equally far, such as a ring or a long line of them. */
#include "lib/search/goals.h"

#include <string.h>

#include "lib/base/tuned.h"

enum { FEW_GOALS = 8, SPLIT_SHIFT = 2, PARTS = 16, CORNERS = 4, BATCH = 64 };
enum { EUCLIDEAN_SCALE = 98, SIFTING_COST = 10 };

typedef struct square {
    uint32_t parts[PARTS]; /* where each starts in the buffer, in words; 0 until it is made */
    uint32_t count;
    tp_point goals[];
} square;

static square *square_at(const tp_goals *goals, size_t word) {
    return (square *)((uint32_t *)goals->scratch->buffers[goals->buffer].data + word);
}

static size_t words_for(uint32_t count) {
    return (sizeof(square) + count * sizeof(tp_point)) / sizeof(uint32_t);
}

/* An empty square at the end of the buffer, which may move. */
static square *begin_square(const tp_goals *goals, uint32_t most) {
    size_t bytes = (goals->words_used + words_for(most)) * sizeof(uint32_t);
    if (!tp_scratch_buffer(goals->scratch, goals->buffer, bytes)) {
        return NULL;
    }
    return memset(square_at(goals, goals->words_used), 0, sizeof(square));
}

bool tp_goals_begin(tp_goals *goals, const tp_model *model, tp_buffer_id buffer, tp_points points,
                    tp_heuristic metric) {
    *goals = (tp_goals){.metric = metric,
                        .count = points.count,
                        .low = *points.points,
                        .high = *points.points,
                        .scratch = model->scratch,
                        .buffer = buffer,
                        .root_shift = (TP_CHUNK_SHIFT + model->map->levels + 1) & ~1};
    if (metric == TP_HEURISTIC_ZERO || (points.count == 1 && metric != TP_HEURISTIC_EUCLIDEAN)) {
        return true;
    }
    square *root = begin_square(goals, points.count);
    if (!root) {
        return false;
    }
    for (uint32_t i = 0; i < points.count; i++) {
        tp_point at = points.points[i];
        root->goals[root->count++] = at;
        goals->low = (tp_point){tp_min(goals->low.x, at.x), tp_min(goals->low.y, at.y)};
        goals->high = (tp_point){tp_max(goals->high.x, at.x), tp_max(goals->high.y, at.y)};
    }
    goals->words_used = words_for(points.count);
    return true;
}

/* Euclidean distances stay squared until the end. */
TP_INLINE int64_t distance(tp_point at, tp_point goal, tp_heuristic metric) {
    int32_t dx = tp_abs(at.x - goal.x);
    int32_t dy = tp_abs(at.y - goal.y);
    if (metric == TP_HEURISTIC_EUCLIDEAN) {
        return (int64_t)((uint64_t)(uint32_t)dx * (uint32_t)dx +
                         (uint64_t)(uint32_t)dy * (uint32_t)dy);
    }
    return metric == TP_HEURISTIC_OCTILE ? tp_octile(dx, dy) : tp_manhattan(dx, dy);
}

TP_INLINE int64_t nearest(const square *area, tp_point at, tp_heuristic metric) {
    int64_t best = INT64_MAX;
    int32_t short_best = INT32_MAX; /* twice as many of these fit a vector */
    for (size_t i = 0; i < area->count; i++) {
        int64_t apart = distance(at, area->goals[i], metric);
        best = apart < best ? apart : best;
        short_best = tp_min(short_best, (int32_t)(apart & INT32_MAX));
    }
    return metric == TP_HEURISTIC_EUCLIDEAN ? best : short_best;
}

TP_INLINE tp_point nearest_goal(const square *area, tp_point at, tp_heuristic metric) {
    int64_t best = nearest(area, at, metric);
    const tp_point *goal = area->goals;
    while (distance(at, *goal, metric) != best) {
        goal++;
    }
    return *goal;
}

/* Values at the corners such that a rival no farther at all four is no farther anywhere between.
 * Two squared distances differ by a plane, so they serve as they are. The other distances are made
 * of planes, and lie above the one that holds in the middle. */
TP_INLINE void lower_bounds(int64_t bounds[CORNERS], const tp_point corners[CORNERS], tp_point goal,
                            tp_heuristic metric) {
    int32_t dx = (corners[0].x + corners[3].x) / 2 - goal.x;
    int32_t dy = (corners[0].y + corners[3].y) / 2 - goal.y;
    bool wide = tp_abs(dx) >= tp_abs(dy);
    int32_t slope_x = metric == TP_HEURISTIC_OCTILE && !wide ? 4 : 10;
    int32_t slope_y = metric == TP_HEURISTIC_OCTILE && wide ? 4 : 10;
    slope_x = dx < 0 ? -slope_x : slope_x;
    slope_y = dy < 0 ? -slope_y : slope_y;
    for (int i = 0; i < CORNERS; i++) {
        bounds[i] = metric == TP_HEURISTIC_EUCLIDEAN
                        ? distance(corners[i], goal, metric)
                        : slope_x * (corners[i].x - goal.x) + slope_y * (corners[i].y - goal.y);
    }
}

/* Negative if, for each rival, the goal may be the nearer somewhere. */
TP_INLINE int64_t margin(tp_point goal, const tp_point corners[CORNERS],
                         int64_t rivals[CORNERS][CORNERS], tp_heuristic metric) {
    int64_t bounds[CORNERS];
    lower_bounds(bounds, corners, goal, metric);
    int64_t sign = -1;
    for (int rival = 0; rival < CORNERS; rival++) {
        const int64_t *theirs = rivals[rival];
        sign &= (bounds[0] - theirs[0]) | (bounds[1] - theirs[1]) | (bounds[2] - theirs[2]) |
                (bounds[3] - theirs[3]);
    }
    return sign;
}

/* Keeps the goal nearest each corner, and the goals that none of those beats everywhere. */
TP_INLINE void sift(square *part, const square *whole, tp_point low, int32_t side,
                    tp_heuristic metric) {
    tp_point high = {low.x + side - 1, low.y + side - 1};
    const tp_point corners[CORNERS] = {low, {high.x, low.y}, {low.x, high.y}, high};
    int64_t rivals[CORNERS][CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        part->goals[i] = nearest_goal(whole, corners[i], metric);
        for (int corner = 0; corner < CORNERS; corner++) {
            rivals[i][corner] = distance(corners[corner], part->goals[i], metric);
        }
    }
    uint32_t count = CORNERS;
    for (size_t first = 0; first < whole->count; first += BATCH) {
        const tp_point *batch = &whole->goals[first];
        size_t size = whole->count - first < BATCH ? whole->count - first : BATCH;
        int64_t margins[BATCH];
        for (size_t i = 0; i < size; i++) {
            margins[i] = margin(batch[i], corners, rivals, metric);
        }
        for (size_t i = 0; i < size; i++) {
            part->goals[count] = batch[i];
            count += margins[i] < 0;
        }
    }
    part->count = count;
}

static int32_t part_index(tp_point at, int32_t shift) {
    return ((at.y >> shift) & 3) * 4 + ((at.x >> shift) & 3);
}

TP_INLINE int64_t look_up(tp_goals *goals, tp_point at, tp_heuristic metric) {
    size_t word = 0;
    for (int32_t shift = goals->root_shift - SPLIT_SHIFT;
         shift > 0 && square_at(goals, word)->count > FEW_GOALS; shift -= SPLIT_SHIFT) {
        int32_t index = part_index(at, shift);
        if (!square_at(goals, word)->parts[index]) {
            square *part = begin_square(goals, square_at(goals, word)->count + CORNERS);
            if (!part) {
                break;
            }
            square *whole = square_at(goals, word);
            sift(part, whole, (tp_point){at.x >> shift << shift, at.y >> shift << shift},
                 1 << shift, metric);
            whole->parts[index] = (uint32_t)goals->words_used;
            goals->words_used += words_for(part->count);
            goals->looked_at += whole->count * SIFTING_COST;
        }
        word = square_at(goals, word)->parts[index];
    }
    goals->looked_at += square_at(goals, word)->count;
    return nearest(square_at(goals, word), at, metric);
}

TP_INLINE int32_t search(tp_goals *goals, tp_point at) {
    int32_t last = (1 << goals->root_shift) - 1;
    at = (tp_point){tp_clamp(at.x, 0, last), tp_clamp(at.y, 0, last)};
    if (goals->metric == TP_HEURISTIC_EUCLIDEAN) {
        int64_t squared = look_up(goals, at, TP_HEURISTIC_EUCLIDEAN);
        return (int32_t)tp_square_root((uint64_t)squared * EUCLIDEAN_SCALE);
    }
    return (int32_t)(goals->metric == TP_HEURISTIC_OCTILE
                         ? look_up(goals, at, TP_HEURISTIC_OCTILE)
                         : look_up(goals, at, TP_HEURISTIC_MANHATTAN));
}

TP_TUNED static int32_t search_tuned(tp_goals *goals, tp_point at) {
    return search(goals, at);
}

int32_t tp_goals_search(tp_goals *goals, tp_point at) {
    return TP_RUN_TUNED ? search_tuned(goals, at) : search(goals, at);
}

int32_t tp_goals_peek(const tp_goals *goals, tp_point at) {
    if (goals->count == 1) {
        return (int32_t)distance(at, goals->low, goals->metric);
    }
    const square *area = square_at(goals, 0);
    for (int32_t shift = goals->root_shift - SPLIT_SHIFT;
         shift > 0 && area->parts[part_index(at, shift)]; shift -= SPLIT_SHIFT) {
        area = square_at(goals, area->parts[part_index(at, shift)]);
    }
    return (int32_t)(goals->metric == TP_HEURISTIC_OCTILE
                         ? nearest(area, at, TP_HEURISTIC_OCTILE)
                         : nearest(area, at, TP_HEURISTIC_MANHATTAN));
}
