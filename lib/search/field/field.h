/* The two ways to work out a field. They give the same answer and the same steps. */
#ifndef TP_SEARCH_FIELD_FIELD_H
#define TP_SEARCH_FIELD_FIELD_H

#include "lib/movement/portals.h"

typedef struct tp_field_query {
    const tp_field_options *options;
    tp_field_result *result;
    tp_model model;
    /* How many open positions `only` has, which are in TP_MARK_WANTED; UINT32_MAX without it. */
    uint32_t wanted;
} tp_field_query;

/* Errors are left in the scratch. */
void tp_field_by_dijkstra(tp_field_query *query);

/* False, with the result untouched, where sweeps turn out not to pay. */
bool tp_field_by_sweeps(tp_field_query *query);

static inline int32_t tp_source_cost(const tp_field_options *options, uint32_t source) {
    return options->source_costs ? options->source_costs[source] : 0;
}

/* The end of a portal that the field comes to first as it spreads. */
static inline tp_end tp_field_near_end(const tp_field_options *options) {
    return options->direction == TP_DIRECTION_FROM ? TP_FROM_END : TP_TO_END;
}

/* The link of a position that has none by a move, given a way to look up other positions' costs. */
tp_point tp_field_portal_link(const tp_field_query *query, tp_point at, int64_t cost,
                              int64_t (*cost_at)(const void *context, tp_point at),
                              const void *context);

#endif
