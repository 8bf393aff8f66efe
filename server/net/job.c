#include "server/net/job.h"

#include <stdlib.h>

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
    memory_unclaim(&done->call.memory, done->body_claim);
    free(done);
}

static bool fail_body(job *work, size_t size) {
    return memory_could_claim(account_of(work), size)
               ? wire_fail(
                     &work->parser.error, WIRE_BUSY,
                     "other requests hold the memory that this body needs; try again in a moment")
               : wire_fail_memory(&work->parser.error);
}

/* A large body is refused before it is sent if it would be afterwards. It claims nothing yet, as it
 * may never come. */
static bool admit_length(http_parser *parser, size_t size) {
    job *work = OWNER_OF(parser, job, parser);
    if (size <= SMALL_BODY_BYTES) {
        return true;
    }
    return access_check(work->home->settings.access, &work->home->tokens, &work->pass, parser, true,
                        &parser->error) != ACCESS_REFUSED &&
           (size <= work->body_claim || size <= MEMORY_SMALL_BYTES ||
            memory_can_claim(&work->call.memory, size - work->body_claim) || fail_body(work, size));
}

/* A body is counted by the bytes that have come, as its buffer's other pages are untouched. One
 * that is unfinished may stay so, and therefore leaves the share of small requests alone. */
static bool admit_bytes(http_parser *parser, size_t size, bool is_whole) {
    job *work = OWNER_OF(parser, job, parser);
    if (size <= work->body_claim || size <= MEMORY_UNCOUNTED_BYTES) {
        return true;
    }
    if (!memory_claim(&work->call.memory, size - work->body_claim,
                      is_whole && size <= MEMORY_SMALL_BYTES)) {
        return fail_body(work, size);
    }
    work->body_claim = size;
    return true;
}

static job *create(loop *home) {
    job *work = calloc(1, sizeof *work);
    if (!work) {
        return NULL;
    }
    work->home = home;
    api_call_init(&work->call);
    api_call_use_account(&work->call, account_of(work));
    http_parser_init(&work->parser);
    wire_buffer_init(&work->parser.head, &work->call.reply.allocator);
    work->parser.admit_length = admit_length;
    work->parser.admit_bytes = admit_bytes;
    return work;
}

static job *pop_spare(loop *home) {
    job *spare = OWNER_OF(home->spare_jobs, job, task);
    home->spare_jobs = spare->task.next;
    home->spare_job_count--;
    return spare;
}

job *job_take(loop *home, void (*answered)(job *work), void *client) {
    job *work = NULL;
    if (home->spare_jobs) {
        work = pop_spare(home);
        http_parser_reset(&work->parser);
    } else {
        work = create(home);
    }
    if (work) {
        work->client = client;
        work->answered = answered;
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
        workers_clean_up(home->settings.writers, &done->task);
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

void job_send_home(job *work, void (*run)(task *item, tp_scratch *unused)) {
    work->task.run = run;
    mailbox_post(&work->home->mail, &work->task);
}

void job_deliver(task *item, tp_scratch *unused) {
    (void)unused;
    job *work = OWNER_OF(item, job, task);
    work->answered(work);
}
