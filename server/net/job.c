#include "server/net/job.h"

#include <stdlib.h>

#include "server/net/connection.h"

enum {
    SPARE_JOBS = 8,
    SPARE_BUFFER_BYTES = 1 << 20,
    SPARE_BYTES_WHEN_TIGHT = 32 * 1024,
    /* A client that may not send a body up to this size is refused at its end, and so keeps its
       connection. */
    SMALL_BODY_BYTES = 16 * 1024
};

static memory_account *account_of(const job *work) {
    return work->home->settings.service->account;
}

static void destroy(task *item, tp_scratch *unused) {
    (void)unused;
    job *done = OWNER_OF(item, job, task);
    http_parser_destroy(&done->parser);
    access_pass_destroy(&done->pass);
    api_call_destroy(&done->call);
    memory_give_back(account_of(done), sizeof *done + done->body_claim);
    free(done);
}

/* A body is counted as it is announced rather than as it is allocated, so that it can be refused
 * before it is sent. */
static bool admit_body(http_parser *parser, size_t size) {
    job *work = OWNER_OF(parser, job, parser);
    if (size > SMALL_BODY_BYTES &&
        access_check(work->home->settings.access, &work->home->tokens, &work->pass, parser, true,
                     &parser->error) == ACCESS_REFUSED) {
        return false;
    }
    if (size <= work->body_claim) {
        return true;
    }
    if (memory_claim(account_of(work), work->body_claim, size)) {
        work->body_claim = size;
        return true;
    }
    return memory_could_claim(account_of(work), size)
               ? wire_fail(
                     &parser->error, WIRE_BUSY,
                     "other requests hold the memory that this body needs; try again in a moment")
               : wire_fail_memory(&parser->error);
}

static job *create(loop *home) {
    job *work = malloc(sizeof *work);
    if (!work) {
        return NULL;
    }
    work->home = home;
    work->body_claim = 0;
    work->pass = (access_pass){0};
    memory_take(account_of(work), sizeof *work);
    tp_allocator counted = memory_request_allocator(account_of(work));
    http_parser_init(&work->parser);
    wire_buffer_init(&work->parser.head, &counted);
    work->parser.admit_body = admit_body;
    api_call_init(&work->call);
    api_call_use_allocator(&work->call, &counted);
    return work;
}

static job *pop_spare(loop *home) {
    job *spare = OWNER_OF(home->spare_jobs, job, task);
    home->spare_jobs = spare->task.next;
    home->spare_job_count--;
    return spare;
}

job *job_take(loop *home, struct connection *client) {
    job *work = NULL;
    if (home->spare_jobs) {
        work = pop_spare(home);
        http_parser_reset(&work->parser);
    } else {
        work = create(home);
    }
    if (work) {
        work->client = client;
    }
    return work;
}

static bool is_worth_keeping(const job *done) {
    size_t size = done->body_claim + done->call.reply.capacity + done->call.arena.room;
    return done->home->spare_job_count < SPARE_JOBS &&
           (size <= SPARE_BYTES_WHEN_TIGHT ||
            (done->body_claim <= SPARE_BUFFER_BYTES && !memory_is_tight(account_of(done))));
}

void job_give_back(job *done) {
    if (!done) {
        return;
    }
    loop *home = done->home;
    if (done->parser.body.capacity > SPARE_BUFFER_BYTES ||
        done->call.reply.capacity > SPARE_BUFFER_BYTES) {
        done->task.run = destroy;
        workers_clean_up(home->settings.pool, &done->task);
    } else if (!is_worth_keeping(done)) {
        destroy(&done->task, NULL);
    } else {
        done->task.next = home->spare_jobs;
        home->spare_jobs = &done->task;
        home->spare_job_count++;
    }
}

void jobs_free_spares(loop *home) {
    while (home->spare_jobs) {
        destroy(&pop_spare(home)->task, NULL);
    }
}

/* ---- Moving between threads ---- */

static void run_on_worker(task *item, tp_scratch *scratch);
static void run_at_home(task *item, tp_scratch *unused);

static void deliver(task *item, tp_scratch *unused) {
    (void)unused;
    connection_answered(OWNER_OF(item, job, task)->client);
}

static void send_home(job *work, void (*run)(task *, tp_scratch *)) {
    work->task.run = run;
    mailbox_post(&work->home->mail, &work->task);
}

/* True if it is answered, and so still this thread's. */
static bool advance(job *work, api_thread *thread) {
    api_outcome outcome = api_advance(&work->call, thread);
    if (outcome != API_NEEDS_TIME) {
        return outcome == API_ANSWERED;
    }
    work->task.run = run_on_worker;
    if (workers_submit(work->home->settings.pool, &work->task)) {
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

void job_resume(store_turn *turn) {
    send_home(OWNER_OF(turn, job, call.turn), run_at_home);
}

/* ---- Starting ---- */

static void begin(job *work) {
    http_request request = http_parser_request(&work->parser);
    api_call_begin(&work->call, &request);
    work->started = work->home->clock;
}

void job_refuse(job *work, const wire_error *error) {
    begin(work);
    work->call.route = api_route_of(work->call.request.target);
    api_refuse(&work->call, &work->home->api, error);
}

bool job_start(job *work) {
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
        job_refuse(work, &parser->error);
        break;
    }
    return true;
}
