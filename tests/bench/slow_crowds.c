/* The crowds of `slowest`. Most have the smallest budget, as what a crowd does whatever its budget
 * is then shared among the fewest steps. */
#include "tests/bench/grounds.h"
#include "tests/bench/slow_orders.h"

enum { FEW_UNITS = 16, COLUMNS = 32, HELD_EVERY = 4 };

static tp_point goal_of(const slow_order *self, uint64_t *seed, tp_point at) {
    if (self->with & (FAR_GOALS | NEAR_GOALS)) {
        /* A near goal is on the other side of the crowd, so all push through its middle. */
        return self->with & FAR_GOALS ? scatter(seed, MIDDLE)
                                      : (tp_point){2 * start.x - at.x, 2 * start.y - at.y};
    }
    return self->with & GATHER_HERE ? start : far_goal;
}

static void place_units(const slow_order *self, tp_unit *units, int32_t count) {
    int32_t largest = self->with & (SIZE_16 | EVERY_SIZE) ? TP_LIMIT_UNIT_SIZE : 1;
    int32_t spacing = self->with & SCATTERED ? SIDE / COLUMNS : largest;
    int32_t rows = (count + COLUMNS - 1) / COLUMNS;
    uint64_t seed = 0;
    for (int32_t i = 0; i < count; i++) {
        tp_point at = {start.x + (i % COLUMNS - COLUMNS / 2) * spacing,
                       start.y + (i / COLUMNS - rows / 2) * spacing};
        units[i] = (tp_unit){.at = at,
                             .size = self->with & EVERY_SIZE ? 1 + i % largest : largest,
                             .has_to = true,
                             .hold = self->with & HELD && i % HELD_EVERY == 0,
                             .to = goal_of(self, &seed, at),
                             .within = self->within};
    }
}

static int32_t crowd(const tp_map *map, tp_scratch *scratch, const slow_order *self) {
    static tp_unit units[TP_LIMIT_UNITS];
    bool is_few = self->with & FEW;
    tp_movement_extras extras;
    slow_order_movement(self, &extras);
    tp_crowd_options options = tp_crowd_defaults();
    options.units = units;
    options.unit_count = is_few ? FEW_UNITS : TP_LIMIT_UNITS;
    options.ticks = is_few ? 16 : TP_LIMIT_TICKS;
    options.max_steps = is_few ? TP_MAX_STEPS : self->with & FOUR_STEPS ? 4 : 1;
    options.avoid = extras.avoid;
    options.avoid_count = extras.avoid_count;
    place_units(self, units, (int32_t)options.unit_count);
    tp_crowd_result result;
    must(tp_crowd(map, scratch, &options, &result));
    return (int32_t)result.steps;
}

const slow_order slow_crowds[] = {
    {"crowd of 16, far goals", crowd, FEW | FAR_GOALS, 0},
    {"crowd of 16, size 16, gathering", crowd, FEW | SIZE_16 | GATHER_HERE, 0},
    {"crowd of 16, everything", crowd, FEW | EVERY_SIZE | HELD | PORTALS | LARGE_AVOID,
     TP_LIMIT_RADIUS},
    {"crowd of 1024, max_steps 1, crossing", crowd, NEAR_GOALS, 0},
    {"crowd of 1024, max_steps 1, gathering", crowd, GATHER_HERE, 0},
    {"crowd of 1024, max_steps 1, size 16, crossing", crowd, NEAR_GOALS | SIZE_16, 0},
    {"crowd of 1024, max_steps 4, crossing", crowd, NEAR_GOALS | FOUR_STEPS, 0},
    {"crowd of 1024, max_steps 1, size 16, marching", crowd, SIZE_16, 0},
    {"crowd of 1024, max_steps 1, size 16, gathering", crowd, GATHER_HERE | SIZE_16, 0},
    {"crowd of 1024, max_steps 1, scattered, everything", crowd,
     SCATTERED | FAR_GOALS | EVERY_SIZE | HELD | PORTALS | LARGE_AVOID, 0},
};

const size_t slow_crowd_count = COUNT_OF(slow_crowds);
