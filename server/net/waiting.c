#include "server/net/waiting.h"

#include <stdlib.h>
#include <time.h>

static void free_timer(uv_handle_t *timer) {
    free(timer);
}

/* A signed token may have expired meanwhile. False with the parser's `error` set. */
static bool is_still_admitted(job *work) {
    if (!work->call.grant) {
        return true;
    }
    access_verdict verdict = access_check(work->home->settings.access, &work->home->tokens,
                                          &work->pass, &work->parser, false, &work->parser.error);
    work->call.grant = access_pass_grant(&work->pass);
    return verdict == ACCESS_GRANTED;
}

static void end_wait(task *item, tp_scratch *unused) {
    job *work = OWNER_OF(item, job, task);
    if (work->wait_timer) {
        uv_close((uv_handle_t *)work->wait_timer, free_timer);
        work->wait_timer = NULL;
    }
    metrics_add(&work->home->settings.tally->waits_ended, 1);
    work->started = uv_hrtime(); /* the wait is the client's choice, and no part of our latency */
    if (is_still_admitted(work)) {
        work->after_wait(item, unused);
    } else {
        api_refuse(&work->call, &work->home->api, &work->parser.error);
        job_deliver(item, unused);
    }
}

void waiting_wake(store_watcher *watcher) {
    job_send_home(OWNER_OF(watcher, job, call.watcher), end_wait);
}

static void cut_wait_short(job *work) {
    if (api_stop_waiting(&work->call, work->home->settings.service)) {
        job_send_home(work, end_wait);
    }
}

void waiting_stop(job *work) {
    if (work->wait_timer) {
        cut_wait_short(work);
    }
}

static void on_wait_over(uv_timer_t *timer) {
    cut_wait_short(timer->data);
}

/* As long as was asked, but not past the end of a signed token. */
static uint64_t milliseconds_to_wait(const api_call *call) {
    int64_t length = call->wait_seconds * INT64_C(1000);
    if (call->grant && call->grant->access_ends > 0) {
        struct timespec now = {0};
        (void)timespec_get(&now, TIME_UTC);
        int64_t left = (call->grant->access_ends - now.tv_sec) * 1000 - now.tv_nsec / 1000000;
        length = left < length ? left : length;
    }
    return length > 0 ? (uint64_t)length : 0;
}

/* A job that is used again still has the buffer of an earlier request's body. */
static void free_unused_body(job *work) {
    if (work->parser.body.length == 0) {
        wire_buffer_free(&work->parser.body);
        work->call.request.body = work->call.wire.body = (wire_text){0};
        memory_unclaim(&work->call.memory, work->body_claim);
        work->body_claim = 0;
    }
}

void waiting_begin(job *work, void (*resume)(task *item, tp_scratch *unused)) {
    loop *home = work->home;
    work->after_wait = resume;
    free_unused_body(work);
    metrics_add(&home->settings.tally->waits_begun, 1);
    work->wait_timer = home->stopping ? NULL : malloc(sizeof *work->wait_timer);
    if (!work->wait_timer) {
        cut_wait_short(work);
        return;
    }
    uv_timer_init(&home->events, work->wait_timer);
    work->wait_timer->data = work;
    uv_update_time(&home->events);
    /* libuv rounds its clock down, so without the 1 it could end early. */
    uv_timer_start(work->wait_timer, on_wait_over, milliseconds_to_wait(&work->call) + 1, 0);
}
