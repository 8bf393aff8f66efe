/* The API with no sockets: a request goes in, and a status and a reply come out.
 *
 *     api_call_begin(&call, &request);
 *     api_advance(&call, &thread);
 *
 * That is all for a program with one thread that is not `on_event_loop`: it always gets
 * API_ANSWERED. */
#ifndef SERVER_API_API_H
#define SERVER_API_API_H

#include "proto/codec/edit.h"
#include "proto/codec/put.h"
#include "proto/codec/query.h"
#include "server/api/grant.h"
#include "server/api/observer.h"
#include "server/api/routes.h"
#include "server/http/message.h"
#include "server/store/store.h"

typedef struct metrics metrics;

/* What all threads share. */
typedef struct api_service {
    store *maps;
    wire_limits limits;
    tp_allocator map_allocator;
    memory_account *account; /* NULL sets no limit */
    metrics *metrics;        /* NULL has none; needs `account` */
    api_observer *observer;  /* may be NULL */
} api_service;

enum { API_TAG_LENGTH = 18 }; /* of a hash in quotes */

typedef struct api_call api_call;

/* The thread that is advancing a call. */
typedef struct api_thread {
    const api_service *service;
    tp_scratch *scratch;
    bool on_event_loop; /* others are waiting for it: do about a millisecond's work at most */

    /* Set when a write ends and another to the same map was API_QUEUED. The caller clears it and
     * has that call advanced, on any thread. */
    api_call *next_writer;
} api_thread;

typedef enum api_outcome {
    API_ANSWERED,
    API_NEEDS_TIME, /* advance it on a worker, or refuse it */
    API_QUEUED      /* hands off: it comes back as some thread's `next_writer` */
} api_outcome;

typedef api_outcome api_step(api_call *call, api_thread *thread);

/* One request on its way to an answer. It must not move meanwhile, and can then be used again. */
struct api_call {
    http_request request;
    const api_grant *grant; /* NULL, as api_call_begin() leaves it, allows everything */

    int status;
    wire_buffer reply;
    const char *allow;        /* with 405, the methods that the route has */
    const char *content_type; /* NULL for the API's own JSON */
    unsigned route;
    uint64_t steps;     /* of its queries */
    uint32_t exhausted; /* how many of them ran out of budget */

    /* The rest is the API's. */
    api_step *step;
    wire_arena arena;
    wire_request wire;
    char name[STORE_NAME_SIZE];
    const wire_query_type *query_type;
    map_version *snapshot;
    store_turn turn;
    union {
        wire_queries queries;
        wire_edits edits;
        wire_put put;
    } decoded;
    wire_error error;
    observed_call observed;
};

void api_call_init(api_call *call);
void api_call_destroy(api_call *call);

/* Before its first use: has it take its memory from there, and not from malloc. */
void api_call_use_allocator(api_call *call, const tp_allocator *allocator);

/* The request's bytes must last until the call is answered. */
void api_call_begin(api_call *call, const http_request *request);
api_outcome api_advance(api_call *call, api_thread *thread);

/* Answers a call with an error, in place of advancing it. */
void api_refuse(api_call *call, api_thread *thread, const wire_error *error);

static inline http_reply_head api_reply_head(const api_call *call) {
    return (http_reply_head){call->status, call->allow, call->content_type, call->reply.length};
}

#endif
