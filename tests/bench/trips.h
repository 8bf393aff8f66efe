/* What a program that is linked with trips.c gives it: the variants of a trip that it knows. */
#ifndef BENCH_TRIPS_H
#define BENCH_TRIPS_H

#include "tests/bench/common.h"

typedef struct world {
    grid grid;
    tp_map *map;
    tp_scratch *scratch;
    scenario rows;
    uint64_t seed;
} world;

typedef struct trip {
    tp_path_options options;
    void *owned; /* what the options point to, which is freed with the trip */
    const char *status;
    int32_t steps;
    int64_t cost, best_ns;
} trip;

typedef struct variant {
    const char *name;
    void (*change_trip)(world *in, trip *to_change);
    void (*change_map)(world *in);
} variant;

extern const variant variants[];
extern const size_t variant_count;

#endif
