/* The cases of `slowest` that release 1.0.0 cannot run. */
#ifndef BENCH_SLOW_ORDERS_H
#define BENCH_SLOW_ORDERS_H

#include "tests/bench/common.h"

enum {
    PORTALS = 1 << 0,     /* it runs on the map from slow_order_portals() */
    SMALL_AVOID = 1 << 1, /* 256 circles near the start */
    LARGE_AVOID = 1 << 2, /* 256 that each cover much of the map */
    FAR_GOALS = 1 << 3,   /* 1024 goals, sources or observers, over the whole map */
    NEAR_GOALS = 1 << 4,  /* the same, round the start */
    IN_SIGHT = 1 << 5,
    FLEE = 1 << 6,
    ONLY = 1 << 7,
    RUNS = 1 << 8,
    SIZE_16 = 1 << 9,
    BY_ASTAR = 1 << 10,
    SMOOTH = 1 << 11, /* with `partial` */
    /* The rest are for crowds. */
    FEW = 1 << 12, /* 16 units with the default budget, not 1024 with the least */
    EVERY_SIZE = 1 << 13,
    HELD = 1 << 14,        /* a quarter of the units */
    SCATTERED = 1 << 15,   /* over the whole map, not packed round the start */
    GATHER_HERE = 1 << 16, /* the start is the goal of all */
    FOUR_STEPS = 1 << 17   /* a unit, which is just enough to plan some ticks */
};

typedef struct slow_order {
    const char *name;
    int32_t (*run)(const tp_map *map, tp_scratch *scratch, const struct slow_order *self);
    unsigned with;
    int32_t within;
} slow_order;

extern const slow_order slow_orders[], slow_crowds[];
extern const size_t slow_order_count, slow_crowd_count;

/* Before any case is run. */
void slow_orders_prepare(void);

#if TP_ENGINE > 1
/* The movement points to `extras`, which this fills. */
tp_movement slow_order_movement(const slow_order *self, tp_movement_extras *extras);
#endif

/* A version of `plain` with all the portals that it may have. */
tp_map *slow_order_portals(tp_map *plain);

#endif
