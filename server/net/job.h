/* One request from its first byte to its reply's last, and its travels between threads. A loop
 * lends a job to a connection for that long, so an idle connection holds no buffers. */
#ifndef SERVER_NET_JOB_H
#define SERVER_NET_JOB_H

#include "server/http/parser.h"
#include "server/net/loop.h"

typedef struct job {
    task errand;
    loop *home;
    struct connection *client;
    http_parser parser;
    api_call call;
} job;

/* NULL when out of memory. */
job *job_take(loop *home, struct connection *client);

/* NULL is allowed. */
void job_give_back(job *done);

/* Serves the request that the parser holds. True if it is answered already. If not, the job is
 * another thread's until connection_answered() is called on its home loop. */
bool job_start(job *work);

void jobs_free_spares(loop *home);

#endif
