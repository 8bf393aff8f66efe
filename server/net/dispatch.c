#include "server/net/dispatch.h"

#include <stdlib.h>
#include <time.h>

#include "server/http/gzip.h"

enum {
    LOOP_PACKED_BYTES = 32 * 1024, /* under a millisecond's work */
    MOST_THOROUGH_BYTES = 1 << 20
};

/* ---- Moving between threads ---- */

static void run_on_worker(task *item, tp_scratch *scratch);
static void run_at_home(task *item, tp_scratch *unused);

static void deliver(task *item, tp_scratch *unused) {
    (void)unused;
    job *work = OWNER_OF(item, job, task);
    work->answered(work);
}

static void send_home(job *work, void (*run)(task *, tp_scratch *)) {
    work->task.run = run;
    mailbox_post(&work->home->mail, &work->task);
}

/* ---- Packing a reply ---- */

/* With no memory for that, the reply goes as it is. */
static void pack_reply(api_call *call) {
    /* Rows of tiles and the lab's files repay the effort. Lists of numbers do not. */
    bool thorough = call->reply.length <= MOST_THOROUGH_BYTES &&
                    call->request.method == METHOD_GET && call->steps == 0;
    wire_buffer packed;
    wire_buffer_init(&packed, &call->reply.allocator);
    call->gzipped = gzip_pack((wire_text){call->reply.data, call->reply.length}, thorough, &packed);
    wire_buffer_free(call->gzipped ? &call->reply : &packed);
    if (call->gzipped) {
        call->reply = packed;
    }
}

static void pack_on_worker(task *item, tp_scratch *unused) {
    (void)unused;
    job *work = OWNER_OF(item, job, task);
    if (!atomic_load(&work->call.abandoned)) {
        pack_reply(&work->call);
    }
    send_home(work, deliver);
}

/* True if the reply is ready to send, and the job still this thread's. */
static bool finish_reply(job *work, const api_thread *thread) {
    size_t length = work->call.reply.length;
    if (length < GZIP_LEAST_BYTES || !work->parser.progress.reply.accepts_gzip ||
        work->call.is_write) {
        return true;
    }
    if (!thread->on_event_loop || length <= LOOP_PACKED_BYTES) {
        pack_reply(&work->call);
        return true;
    }
    work->task.run = pack_on_worker;
    return !workers_submit(work->home->settings.readers, &work->task);
}

/* ---- Waiting for a change. A request does that on its home loop, which it never leaves ---- */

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
        run_at_home(item, unused);
    } else {
        api_refuse(&work->call, &work->home->api, &work->parser.error);
        deliver(item, unused);
    }
}

void dispatch_resume_watcher(store_watcher *watcher) {
    send_home(OWNER_OF(watcher, job, call.watcher), end_wait);
}

static void cut_wait_short(job *work) {
    if (api_stop_waiting(&work->call, work->home->settings.service)) {
        send_home(work, end_wait);
    }
}

void dispatch_stop_waiting(job *work) {
    if (work->wait_timer) {
        cut_wait_short(work);
    }
}

void dispatch_abandon(job *work) {
    atomic_store(&work->call.abandoned, true);
    dispatch_stop_waiting(work);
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

static void begin_wait(job *work) {
    loop *home = work->home;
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

/* ---- Advancing ---- */

/* True if it is answered, and so still this thread's. */
static bool advance(job *work, api_thread *thread) {
    switch (api_advance(&work->call, thread)) {
    case API_ANSWERED:
        return finish_reply(work, thread);
    case API_QUEUED:
        return false;
    case API_WAITING:
        begin_wait(work);
        return false;
    case API_NEEDS_TIME:
        break;
    }
    const loop_settings *settings = &work->home->settings;
    work->task.run = run_on_worker;
    if (workers_submit(work->call.is_write ? settings->writers : settings->readers, &work->task)) {
        return false;
    }
    wire_error busy;
    wire_fail(&busy, WIRE_BUSY, "too many long requests are waiting; try again in a moment");
    api_refuse(&work->call, thread, &busy);
    return true;
}

/* A loop serves the writers that queued behind its own, since sending the turn from loop to loop
 * costs more than an edit. A worker does not, as it may be kept off the processor. */
static void serve_next_writers(api_thread *thread) {
    if (!thread->next_writer) {
        return;
    }
    uint64_t turn_end = thread->on_event_loop ? uv_hrtime() + LOOP_TURN_NS : 0;
    while (thread->next_writer) {
        job *next = OWNER_OF(thread->next_writer, job, call);
        thread->next_writer = NULL;
        if (uv_hrtime() >= turn_end) {
            send_home(next, run_at_home);
        } else if (advance(next, thread)) {
            send_home(next, deliver);
        }
    }
}

static void run_on_worker(task *item, tp_scratch *scratch) {
    job *work = OWNER_OF(item, job, task);
    api_thread thread = {.service = work->home->settings.service, .scratch = scratch};
    if (advance(work, &thread)) {
        send_home(work, deliver);
    }
    serve_next_writers(&thread);
}

static bool advance_at_home(job *work) {
    api_thread *thread = &work->home->api;
    bool answered = advance(work, thread);
    serve_next_writers(thread);
    return answered;
}

static void run_at_home(task *item, tp_scratch *unused) {
    if (advance_at_home(OWNER_OF(item, job, task))) {
        deliver(item, unused);
    }
}

void dispatch_resume_write(store_turn *turn) {
    send_home(OWNER_OF(turn, job, call.turn), run_at_home);
}

/* ---- Starting ---- */

static void begin(job *work) {
    http_request request = http_parser_request(&work->parser);
    api_call_begin(&work->call, &request);
    work->started = work->home->clock;
}

void dispatch_refusal(job *work, const wire_error *error) {
    begin(work);
    work->call.route = api_route_of(work->call.request.target);
    api_refuse(&work->call, &work->home->api, error);
}

bool dispatch_request(job *work) {
    http_parser *parser = &work->parser;
    switch (access_check(work->home->settings.access, &work->home->tokens, &work->pass, parser,
                         false, &parser->error)) {
    case ACCESS_GRANTED:
        begin(work);
        work->call.grant = access_pass_grant(&work->pass);
        return advance_at_home(work);
    case ACCESS_PREFLIGHT:
        begin(work);
        work->call.route = api_route_of(work->call.request.target);
        work->call.status = 204;
        parser->progress.reply.preflight = true;
        break;
    case ACCESS_REFUSED:
        dispatch_refusal(work, &parser->error);
        break;
    }
    return true;
}

bool dispatch_expiry(job *work, const char *name) {
    wire_buffer *target = &work->parser.head;
    WIRE_WRITE(target, "/v1/maps/");
    wire_write_raw(target, name);
    api_call_begin(&work->call, &(http_request){.method = METHOD_DELETE,
                                                .target = {target->data, target->length}});
    work->call.is_expiry = true;
    return target->failed || advance_at_home(work);
}
