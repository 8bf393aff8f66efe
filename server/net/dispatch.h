/* Has a job's request served, on whichever threads it needs. */
#ifndef SERVER_NET_DISPATCH_H
#define SERVER_NET_DISPATCH_H

#include "server/net/job.h"

/* Serves the request that the parser holds. True if it is answered already. If not, the job is away
 * until its `answered` is called on its home loop. */
bool dispatch_request(job *work);

/* The same for a DELETE of the server's own, of a map that is idle. */
bool dispatch_expiry(job *work, const char *name);

/* Answers it with an error, in place of serving it. */
void dispatch_refusal(job *work, const wire_error *error);

/* For a job that is away and whose client has gone, on its home loop. It may be answered soon, but
 * never before this returns. */
void dispatch_abandon(job *work);

/* From any thread: has a write go on at home, after it waited for the disk. */
void dispatch_resume_write(store_turn *turn);

#endif
