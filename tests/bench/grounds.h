/* The maps on which `slowest` tries its cases. Each is cleared under the largest unit at the start
 * and at the far goal. */
#ifndef BENCH_GROUNDS_H
#define BENCH_GROUNDS_H

#include "tests/bench/common.h"

enum { SIDE = TP_LIMIT_SIDE, MIDDLE = SIDE / 2 };

typedef struct ground {
    const char *name;
    tp_tile (*tile_at)(int32_t x, int32_t y);
} ground;

extern const tp_point start, far_goal;
extern const ground grounds[]; /* the first is empty */
extern const size_t ground_count;

tp_map *make_ground(const ground *kind);

/* A tile within `reach` of the middle. */
tp_point scatter(uint64_t *seed, int32_t reach);

#endif
