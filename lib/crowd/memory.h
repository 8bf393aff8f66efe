/* What a unit carries from one request to the next, packed into its `memory`. Every value of every
 * field is harmless. */
#ifndef TP_CROWD_MEMORY_H
#define TP_CROWD_MEMORY_H

#include <tilepath.h>

typedef struct tp_unit_memory {
    uint32_t age;   /* ticks since it last was at its destination */
    uint32_t trip;  /* how long its trip was at first, coarsely */
    uint32_t clock; /* counts ticks, so that ties fall differently on each */
    uint32_t stall; /* about how many ticks it has come no nearer */
    uint32_t best;  /* its lowest distance so far, in tens and from 1; 0 if it has none */
} tp_unit_memory;

enum {
    TP_AGE_BITS = 12,
    TP_TRIP_BITS = 10,
    TP_CLOCK_BITS = 4,
    TP_STALL_BITS = 6,
    TP_BEST_BITS = 21
};
_Static_assert(TP_LIMIT_MEMORY >> (TP_AGE_BITS + TP_TRIP_BITS + TP_CLOCK_BITS + TP_STALL_BITS) ==
                   (1 << TP_BEST_BITS) - 1,
               "the fields fill a memory");

/* After so many ticks of coming no nearer, a unit loses its priority in a passage; is reported
 * stuck; and, even among small units, tries moves by chance. */
enum { TP_STALLED = 8, TP_STUCK = 16, TP_JAMMED = 40 };

/* The value, or the highest that fits. */
static inline uint32_t tp_saturate(int64_t value, int bits) {
    return value >> bits ? (1U << bits) - 1 : (uint32_t)value;
}

static inline uint32_t tp_take_bits(uint64_t *packed, int bits) {
    uint32_t field = (uint32_t)*packed % (1U << bits);
    *packed >>= bits;
    return field;
}

static inline tp_unit_memory tp_unpack_memory(uint64_t packed) {
    tp_unit_memory memory;
    memory.age = tp_take_bits(&packed, TP_AGE_BITS);
    memory.trip = tp_take_bits(&packed, TP_TRIP_BITS);
    memory.clock = tp_take_bits(&packed, TP_CLOCK_BITS);
    memory.stall = tp_take_bits(&packed, TP_STALL_BITS);
    memory.best = tp_take_bits(&packed, TP_BEST_BITS);
    return memory;
}

static inline uint64_t tp_pack_memory(tp_unit_memory memory) {
    uint64_t packed = memory.best;
    packed = packed << TP_STALL_BITS | memory.stall;
    packed = packed << TP_CLOCK_BITS | memory.clock;
    packed = packed << TP_TRIP_BITS | memory.trip;
    return packed << TP_AGE_BITS | memory.age;
}

#endif
