/* A seeded generator that gives the same numbers on every machine. */
#ifndef TESTS_SUPPORT_RNG_H
#define TESTS_SUPPORT_RNG_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

/* The `mix` of rules.md. */
uint64_t rng_mix(uint64_t z);

/* Both ends are included. */
int32_t rng_between(rng *random, int32_t lowest, int32_t highest);

/* Like rng_between(), but each order of magnitude above `lowest` is about as likely. */
int32_t rng_skewed(rng *random, int32_t lowest, int32_t highest);

bool rng_chance(rng *random, int32_t percent);

#endif
