/* The figures of GET /metrics. Each loop counts in a tally of its own, with no lock and no shared
 * cache line; a scrape adds them up. */
#ifndef SERVER_API_METRICS_H
#define SERVER_API_METRICS_H

#include "server/api/api.h"

typedef struct metrics_tally {
    _Alignas(64) atomic_uint connections; /* any thread may change this one */
    _Atomic(uint64_t) accepted, steps, exhausted, log_lines_dropped;
    _Atomic(uint64_t) waits_begun, waits_ended, expired;
    struct route_tally *routes;
} metrics_tally;

/* NULL when out of memory. */
metrics *metrics_create(unsigned tally_count, workers *readers, workers *writers);
void metrics_destroy(metrics *self); /* NULL is allowed */

metrics_tally *metrics_tally_at(metrics *self, unsigned index);

/* These two are for the one thread that owns the tally. */
static inline void metrics_add(_Atomic(uint64_t) *counter, uint64_t amount) {
    atomic_store_explicit(counter, atomic_load_explicit(counter, memory_order_relaxed) + amount,
                          memory_order_relaxed);
}
void metrics_count(metrics_tally *tally, const api_call *answered, uint64_t nanoseconds);

api_step get_metrics;

#endif
