#include "server/net/dispatch.h"

#include "server/net/packing.h"
#include "server/net/waiting.h"

static void run_on_worker(task *item, tp_scratch *scratch);
static void run_at_home(task *item, tp_scratch *unused);

/* True if it is answered, and so still this thread's. */
static bool advance(job *work, api_thread *thread) {
    switch (api_advance(&work->call, thread)) {
    case API_ANSWERED:
        return packing_finish_reply(work, thread);
    case API_QUEUED:
        return false;
    case API_WAITING:
        waiting_begin(work, run_at_home);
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
            job_send_home(next, run_at_home);
        } else if (advance(next, thread)) {
            job_send_home(next, job_deliver);
        }
    }
}

static void run_on_worker(task *item, tp_scratch *scratch) {
    job *work = OWNER_OF(item, job, task);
    api_thread thread = {.service = work->home->settings.service, .scratch = scratch};
    if (advance(work, &thread)) {
        job_send_home(work, job_deliver);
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
        job_deliver(item, unused);
    }
}

void dispatch_resume_write(store_turn *turn) {
    job_send_home(OWNER_OF(turn, job, call.turn), run_at_home);
}

void dispatch_abandon(job *work) {
    atomic_store(&work->call.abandoned, true);
    waiting_stop(work);
}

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
