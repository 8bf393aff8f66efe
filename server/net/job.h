/* One request from its first byte to its reply's last, and its travels between threads. A loop
 * lends a job to a connection for that long, so an idle connection holds no buffers. */
#ifndef SERVER_NET_JOB_H
#define SERVER_NET_JOB_H

#include "server/http/parser.h"
#include "server/net/loop.h"

typedef struct job {
    task task;
    loop *home;
    struct connection *client;
    uint64_t started;  /* by its loop's clock */
    size_t body_claim; /* what is counted for the parser's body */
    http_parser parser;
    access_pass pass;
    api_call call;
} job;

/* NULL when out of memory. */
job *job_take(loop *home, struct connection *client);

/* NULL is allowed. */
void job_give_back(job *done);

/* Serves the request that the parser holds. True if it is answered already. If not, the job is
 * another thread's until connection_answered() is called on its home loop. */
bool job_start(job *work);

/* Answers it with an error, in place of starting it. */
void job_refuse(job *work, const wire_error *error);

/* From any thread: has a write that waited for the disk go on at home. */
void job_resume(store_turn *turn);

void jobs_free_spares(loop *home);

#endif
