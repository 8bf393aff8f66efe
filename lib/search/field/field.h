/* The two ways to work out a field. They give the same answer and the same steps. */
#ifndef TP_SEARCH_FIELD_FIELD_H
#define TP_SEARCH_FIELD_FIELD_H

#include "lib/movement/model.h"

typedef struct tp_field_query {
    const tp_field_options *options;
    tp_field_result *result;
    tp_model model;
} tp_field_query;

/* Errors are left in the scratch. */
void tp_field_by_dijkstra(tp_field_query *query);

/* False, with the result untouched, where sweeps turn out not to pay. */
bool tp_field_by_sweeps(tp_field_query *query);

#endif
