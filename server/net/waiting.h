/* A job that waits for a change to a map. It holds no thread, and never leaves its home loop. */
#ifndef SERVER_NET_WAITING_H
#define SERVER_NET_WAITING_H

#include "server/net/job.h"

/* `resume` runs on the home loop once the wait is over, unless the job's token has expired. */
void waiting_begin(job *work, void (*resume)(task *item, tp_scratch *unused));

/* Ends the wait soon, but not before it returns. Does nothing to a job that is not waiting. */
void waiting_stop(job *work);

/* From any thread: the map has changed. */
void waiting_wake(store_watcher *watcher);

#endif
