/* What query.c decodes and run.c answers. */
#ifndef WIRE_DECODED_H
#define WIRE_DECODED_H

#include "proto/codec/queries/type.h"

typedef struct wire_query {
    const wire_query_type *type;
    wire_part own; /* its target is the query's options */
    wire_context context;
    int64_t max_steps;
    const char *name;
} wire_query;

typedef struct wire_batch {
    wire_part own;
    const cJSON *first;
    uint32_t count;

    /* A query that takes one of these reads it in its own space. */
    const tp_point *blocked;
    uint32_t blocked_count;
    wire_avoid avoid;
    bool blocked_serves[TP_SPACE_WORLD + 1], avoid_serves[TP_SPACE_WORLD + 1];
} wire_batch;

#endif
