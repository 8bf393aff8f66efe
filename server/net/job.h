/* One request from its first byte to its reply's last. A loop
 * lends a job to a connection for that long, so an idle connection holds no buffers. */
#ifndef SERVER_NET_JOB_H
#define SERVER_NET_JOB_H

#include "server/http/parser.h"
#include "server/net/loop.h"

typedef struct job {
    task task;
    loop *home;
    void (*answered)(struct job *self); /* when it comes home from being away */
    void *client;
    uv_timer_t *wait_timer; /* while it waits for a change */
    void (*after_wait)(task *item, tp_scratch *unused);
    uint64_t started;  /* by its loop's clock */
    size_t body_claim; /* what is counted for the parser's body */
    http_parser parser;
    access_pass pass;
    api_call call;
} job;

/* NULL when out of memory. */
job *job_take(loop *home, void (*answered)(job *work), void *client);

/* NULL is allowed. */
void job_give_back(job *done);

void jobs_free_spares(loop *home);

/* From any thread: has the job's home loop call `run` with its task. */
void job_send_home(job *work, void (*run)(task *item, tp_scratch *unused));

/* A task for the home loop, which hands an answered job back to its client. */
void job_deliver(task *item, tp_scratch *unused);

#endif
