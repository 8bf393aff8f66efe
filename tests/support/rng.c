#include "tests/support/rng.h"

uint64_t rng_mix(uint64_t z) {
    z += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

int32_t rng_between(rng *random, int32_t lowest, int32_t highest) {
    random->state = rng_mix(random->state);
    uint64_t choices = (uint64_t)((int64_t)highest - lowest + 1);
    return (int32_t)(lowest + (int64_t)(random->state % choices));
}

int32_t rng_skewed(rng *random, int32_t lowest, int32_t highest) {
    int32_t span = highest - lowest;
    int32_t bits = 0;
    while (span >> bits > 1) {
        bits++;
    }
    return lowest + rng_between(random, 0, span >> rng_between(random, 0, bits));
}

bool rng_chance(rng *random, int32_t percent) {
    return rng_between(random, 0, 99) < percent;
}
