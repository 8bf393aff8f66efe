#include "lib/map/dead_ends.h"

#include <string.h>

/* These decide which dead ends are found, so changing them needs a new TP_ENGINE. */
enum { MOST_RAYS = 2048, LONGEST_CHAIN = 32 };

typedef struct dead_end_search {
    const tp_jump_lanes *index;
    tp_dead_ends *dead;
    uint64_t seen[2][2][TP_CHUNK];
    int32_t rays_left;
} dead_end_search;

typedef struct way {
    int32_t axis, backwards;
} way;

static tp_point step(tp_point at, way ahead, int32_t count) {
    count = ahead.backwards ? -count : count;
    return (tp_point){at.x + (ahead.axis ? 0 : count), at.y + (ahead.axis ? count : 0)};
}

/* The position may be one outside the chunk. */
static bool is_open(const dead_end_search *work, tp_point at) {
    const tp_window *window = &work->index->ground.window;
    return at.x & ~63 ? tp_has_bit(window->sides[at.y + 1], at.x > 0)
                      : tp_has_bit(window->open[at.y + 1], at.x);
}

static int32_t lane_of(tp_point at, way ahead) {
    return ahead.axis ? at.x : at.y;
}

static int32_t place_in_lane(tp_point at, way ahead) {
    return (ahead.axis ? at.y : at.x) ^ (ahead.backwards ? 63 : 0);
}

static bool jump_dies(dead_end_search *work, tp_point at, way ahead, int32_t chain);

static inline bool ray_dies(dead_end_search *work, tp_point from, way ahead, int32_t chain) {
    if (--work->rays_left < 0) {
        return false;
    }
    tp_lane lane = work->index->lanes[ahead.axis][ahead.backwards][lane_of(from, ahead)];
    int32_t place = place_in_lane(from, ahead);
    uint64_t stops = lane.stops & ~tp_bits_through(place);
    if (!stops) {
        return !is_open(work, step(from, ahead, TP_CHUNK - place));
    }
    int32_t stop = tp_lowest_bit(stops);
    return !tp_has_bit(lane.jumps, stop) ||
           jump_dies(work, step(from, ahead, stop - place), ahead, chain + 1);
}

/* The ray to one side of a jump point, and the diagonal between that and the way ahead. */
static bool turn_dies(dead_end_search *work, tp_point at, way ahead, way aside, int32_t chain) {
    tp_point beside = step(at, aside, 1);
    if (!is_open(work, beside) || is_open(work, step(beside, ahead, -1))) {
        return true;
    }
    while (ray_dies(work, at, aside, chain)) {
        tp_point next = step(step(at, aside, 1), ahead, 1);
        if (!is_open(work, step(at, aside, 1)) || !is_open(work, step(at, ahead, 1)) ||
            !is_open(work, next)) {
            return true;
        }
        at = next;
        if ((at.x | at.y) & ~63 || !ray_dies(work, at, ahead, chain)) {
            break;
        }
    }
    return false;
}

static bool jump_dies(dead_end_search *work, tp_point at, way ahead, int32_t chain) {
    int32_t lane = lane_of(at, ahead);
    uint64_t bit = tp_bit(place_in_lane(at, ahead));
    uint64_t *seen = &work->seen[ahead.axis][ahead.backwards][lane];
    uint64_t *dead = &work->dead->lanes[ahead.axis][ahead.backwards][lane];
    if (!(*seen & bit) && chain < LONGEST_CHAIN) {
        *seen |= bit;
        if (ray_dies(work, at, ahead, chain) &&
            turn_dies(work, at, ahead, (way){1 - ahead.axis, 0}, chain) &&
            turn_dies(work, at, ahead, (way){1 - ahead.axis, 1}, chain)) {
            *dead |= bit;
        }
    }
    return *dead & bit;
}

static void search_lanes(dead_end_search *work, way ahead) {
    for (int32_t lane = 0; lane < TP_CHUNK && work->rays_left > 0; lane++) {
        uint64_t jumps = work->index->lanes[ahead.axis][ahead.backwards][lane].jumps;
        for (; jumps; jumps &= jumps - 1) {
            int32_t along = tp_lowest_bit(jumps) ^ (ahead.backwards ? 63 : 0);
            jump_dies(work, ahead.axis ? (tp_point){lane, along} : (tp_point){along, lane}, ahead,
                      0);
        }
    }
}

void tp_find_dead_ends(tp_dead_ends *dead, const tp_jump_lanes *index) {
    memset(dead, 0, sizeof *dead);
    uint64_t marked = 0;
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        marked |= index->ground.marked[y];
    }
    /* A path may turn any way where costs vary. */
    if (marked) {
        return;
    }
    dead_end_search work = {.index = index, .dead = dead, .rays_left = MOST_RAYS};
    for (int32_t direction = 0; direction < 4; direction++) {
        search_lanes(&work, (way){direction >> 1, direction & 1});
    }
}
