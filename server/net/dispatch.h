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

/* These two are for a job that is away, on its home loop. Each may have it answered soon, but never
 * before it returns. The second is for one whose client has gone. */
void dispatch_stop_waiting(job *work);
void dispatch_abandon(job *work);

/* From any thread: has a job go on at home, after it waited for the disk or for a change. */
void dispatch_resume_write(store_turn *turn);
void dispatch_resume_watcher(store_watcher *watcher);

#endif
