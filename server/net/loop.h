/* One event loop, and all that its connections share. Only its own thread touches it, but for
 * `mail` and its tally's `connections`, which counts those on their way here too. */
#ifndef SERVER_NET_LOOP_H
#define SERVER_NET_LOOP_H

#include "server/access/policy.h"
#include "server/api/metrics.h"
#include "server/base/line_log.h"
#include "server/http/date.h"
#include "server/net/mailbox.h"

enum {
    LOOP_INPUT_BYTES = 64 * 1024,
    /* A client with many requests ready gives way to the others after this long. */
    LOOP_TURN_NS = 200 * 1000
};

typedef struct loop_settings {
    const api_service *service;
    const access_policy *access;
    line_log *access_log;       /* NULL for none */
    metrics_tally *tally;       /* this loop's alone */
    workers *readers, *writers; /* apart, so that long queries cannot hold up writes */
    uint64_t request_timeout_ms, idle_timeout_ms;
} loop_settings;

typedef struct loop {
    uv_loop_t events;
    loop_settings settings;
    api_thread api;
    mailbox mail;
    uv_timer_t sweeper;
    uint64_t clock; /* uv_hrtime() at the start of this turn, or at its last reply */
    http_date date;
    access_cache tokens;

    struct connection *connections;
    task *spare_jobs;
    unsigned spare_job_count;
    unsigned expiries; /* those under way, which it must see to their end */

    task stop_request;
    bool stopping;
    uint64_t stop_deadline;

    wire_buffer log_line;
    wire_buffer output; /* empty between one connection's turn and the next */
    char input[LOOP_INPUT_BYTES];
} loop;

/* Returns 0 or a libuv error. */
int loop_create(const loop_settings *settings, loop **created);

/* Returns once it has been stopped and its last connection has closed. */
void loop_run(loop *self);

/* From any thread, once. Requests in flight get the request timeout to finish. */
void loop_stop(loop *self);

/* After loop_run(), and after the workers have stopped. */
void loop_destroy(loop *self);

#endif
