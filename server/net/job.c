#include "server/net/job.h"

#include <stdlib.h>

#include "server/net/connection.h"

enum { SPARE_JOBS = 8, SPARE_BUFFER_BYTES = 1 << 20 };

static void destroy(task *errand, tp_scratch *unused) {
    (void)unused;
    job *done = OWNER_OF(errand, job, errand);
    http_parser_destroy(&done->parser);
    api_call_destroy(&done->call);
    free(done);
}

static job *pop_spare(loop *home) {
    job *spare = OWNER_OF(home->spare_jobs, job, errand);
    home->spare_jobs = spare->errand.next;
    home->spare_job_count--;
    return spare;
}

job *job_take(loop *home, struct connection *client) {
    job *work = NULL;
    if (home->spare_jobs) {
        work = pop_spare(home);
        http_parser_reset(&work->parser);
    } else {
        work = malloc(sizeof *work);
        if (!work) {
            return NULL;
        }
        work->home = home;
        http_parser_init(&work->parser);
        api_call_init(&work->call);
    }
    work->client = client;
    return work;
}

void job_give_back(job *done) {
    if (!done) {
        return;
    }
    loop *home = done->home;
    if (done->parser.body.capacity > SPARE_BUFFER_BYTES ||
        done->call.reply.capacity > SPARE_BUFFER_BYTES) {
        done->errand.run = destroy;
        workers_clean_up(home->settings.pool, &done->errand);
    } else if (home->spare_job_count == SPARE_JOBS) {
        destroy(&done->errand, NULL);
    } else {
        done->errand.next = home->spare_jobs;
        home->spare_jobs = &done->errand;
        home->spare_job_count++;
    }
}

void jobs_free_spares(loop *home) {
    while (home->spare_jobs) {
        destroy(&pop_spare(home)->errand, NULL);
    }
}

/* ---- Travels ---- */

static void run_on_worker(task *errand, tp_scratch *scratch);
static void run_at_home(task *errand, tp_scratch *unused);

static void deliver(task *errand, tp_scratch *unused) {
    (void)unused;
    connection_answered(OWNER_OF(errand, job, errand)->client);
}

static void send_home(job *work, void (*run)(task *, tp_scratch *)) {
    work->errand.run = run;
    mailbox_post(&work->home->mail, &work->errand);
}

/* True if it is answered, and so still this thread's. */
static bool advance(job *work, api_thread *thread) {
    api_outcome outcome = api_advance(&work->call, thread);
    if (outcome != API_NEEDS_TIME) {
        return outcome == API_ANSWERED;
    }
    work->errand.run = run_on_worker;
    if (workers_submit(work->home->settings.pool, &work->errand)) {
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
    uint64_t turn_end = thread->hurried ? uv_hrtime() + LOOP_TURN_NS : 0;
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

static void run_on_worker(task *errand, tp_scratch *scratch) {
    job *work = OWNER_OF(errand, job, errand);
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

static void run_at_home(task *errand, tp_scratch *unused) {
    if (advance_at_home(OWNER_OF(errand, job, errand))) {
        deliver(errand, unused);
    }
}

bool job_start(job *work) {
    api_request request = http_parser_request(&work->parser);
    api_call_begin(&work->call, &request);
    return advance_at_home(work);
}
