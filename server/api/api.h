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
    /* Called as a store_watcher's `wake`, to have an API_WAITING call advanced. With NULL none
     * waits. */
    void (*wake)(store_watcher *watcher);
    api_observer *observer; /* may be NULL */
} api_service;

/* The status of a call that was dropped, for metrics and logs. It is never sent. */
enum { API_DROPPED = 499 };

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
    API_QUEUED,     /* hands off: it comes back as some thread's `next_writer` */
    API_WAITING     /* for a change: advance it once it is woken, or api_stop_waiting() is true */
} api_outcome;

typedef api_outcome api_step(api_call *call, api_thread *thread);

/* One request on its way to an answer. It must not move meanwhile, and can then be used again. */
struct api_call {
    http_request request;
    const api_grant *grant; /* NULL, as api_call_begin() leaves it, allows everything */

    bool is_expiry; /* a DELETE of the server's own, which is dropped unless the map is idle */
    atomic_bool abandoned; /* any thread may set this: a read is then dropped when it can be */

    bool is_write;         /* known once it has been advanced */
    uint32_t wait_seconds; /* with API_WAITING, how long at most */
    store_watcher watcher;
    memory_holder memory;

    int status;
    wire_buffer reply;
    bool gzipped;             /* the API never packs the reply, but its caller may */
    const char *allow;        /* with 405, the methods that the route has */
    const char *content_type; /* NULL for the API's own JSON */
    unsigned route;
    uint64_t steps;     /* of its queries */
    uint32_t exhausted; /* how many of them ran out of budget */

    /* The rest is the API's. */
    api_step *step;
    wire_arena arena;
    wire_buffer unpacked; /* the body, if it came in gzip */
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

/* Before its first use: has its memory counted. */
void api_call_use_account(api_call *call, memory_account *account);

/* The request's bytes must last until the call is answered. */
void api_call_begin(api_call *call, const http_request *request);
api_outcome api_advance(api_call *call, api_thread *thread);

/* For a call that is API_WAITING. False if it has been woken already. */
bool api_stop_waiting(api_call *call, const api_service *service);

/* Answers a call with an error, in place of advancing it. */
void api_refuse(api_call *call, api_thread *thread, const wire_error *error);

static inline http_reply_head api_reply_head(const api_call *call) {
    return (http_reply_head){call->status, call->allow, call->content_type, call->reply.length,
                             call->gzipped};
}

#endif
