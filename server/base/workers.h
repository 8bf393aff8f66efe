/* Low-priority threads for work that would hold up an event loop. */
#ifndef SERVER_BASE_WORKERS_H
#define SERVER_BASE_WORKERS_H

#include "server/base/memory.h"
#include "server/base/task.h"

typedef struct workers workers;

/* NULL when there is no memory or no thread to be had. */
workers *workers_start(unsigned count, size_t queue_limit, memory_account *account);

/* Runs all that is queued, then ends the threads. NULL is allowed. */
void workers_stop(workers *pool);

/* False when the queue is full. */
bool workers_submit(workers *pool, task *work);

/* For freeing memory, so it is never refused and goes ahead of other work. With a NULL pool it
 * runs here and now. It may be given no scratch. */
void workers_clean_up(workers *pool, task *cleanup);

/* Does one of those cleanups here, or waits for one that is under way. False if there is none. */
bool workers_finish_a_cleanup(workers *pool);

bool workers_are_cleaning(workers *pool); /* NULL is allowed */

/* The work that is waiting for a thread. */
size_t workers_queued(workers *pool);

#endif
