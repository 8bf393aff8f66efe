/* Queries and batches: decode, let the caller pick the map's version, then run. */
#ifndef WIRE_QUERY_H
#define WIRE_QUERY_H

#include "proto/codec/request.h"

typedef struct wire_query_type wire_query_type;

/* The query of that name ("path", "fov", ...; not "batch"), or NULL. */
const wire_query_type *wire_query_find(wire_text name);

/* Every query in turn, then NULL. */
const wire_query_type *wire_query_at(size_t index);
const char *wire_query_name(const wire_query_type *type);

/* Whether it can be asked by GET. */
bool wire_query_has_url_form(const wire_query_type *type);

typedef struct wire_tally {
    uint64_t steps;
    uint32_t exhausted; /* how many queries ran out of budget, for any of their units */
} wire_tally;

/* One query or a batch, validated whole. It may be moved by copying, along with its arena. */
typedef struct wire_queries {
    int64_t version; /* 0 for the newest */
    wire_hash if_hash;

    /* How many tiles one call of wire_run_queries() may list before it gives WIRE_WORK_LIMIT; 0, as
     * decoded, sets no limit. A list can take far longer to write than to compute. */
    uint32_t most_listed;

    bool one_at_a_time; /* give WIRE_WORK_LIMIT between the queries of a batch too */

    wire_tally tally; /* of the queries answered so far */

    /* The rest is the codec's. */
    struct wire_query *items;
    uint32_t count, answered;
    struct wire_batch *batch; /* NULL for a lone query */
    size_t reply_length;
} wire_queries;

bool wire_decode_query_get(const wire_request *request, const wire_query_type *type,
                           wire_queries *queries, wire_error *error);
bool wire_decode_query_post(const wire_request *request, const wire_query_type *type,
                            wire_queries *queries, wire_error *error);
bool wire_decode_batch(const wire_request *request, wire_queries *queries, wire_error *error);

typedef enum wire_outcome {
    WIRE_ANSWERED,  /* the whole reply is at the end of `out` */
    WIRE_REFUSED,   /* the error is filled, and all of the reply is taken back out of `out` */
    WIRE_WORK_LIMIT /* the scratch's work limit, or `most_listed`, was reached */
} wire_outcome;

/* Checks `if_hash` and the fields that need the map, runs the queries on `map`, which is at
 * `version`, and appends the reply.
 *
 * After WIRE_WORK_LIMIT, call it again with the same map, on any thread and with any scratch: it
 * goes on from the query that was cut short. A batch has by then appended the first `reply_length`
 * bytes of its reply, and the buffer given next must end with them. A lone query has appended none.
 */
wire_outcome wire_run_queries(wire_queries *queries, const tp_map *map, int64_t version,
                              tp_scratch *scratch, wire_buffer *out, wire_error *error);

#endif
