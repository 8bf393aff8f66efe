/* How other threads give a loop tasks. Unlike uv_async_t, whose loop spins until a sender has
 * finished, it never makes a loop wait for a low-priority thread. */
#ifndef SERVER_NET_MAILBOX_H
#define SERVER_NET_MAILBOX_H

#include <stdatomic.h>

#include <uv.h>

#include "server/base/task.h"

typedef struct mailbox {
    _Atomic(task *) newest;
    int pipe[2];
    uv_poll_t watcher;
} mailbox;

/* Tasks run on `events` in the order posted, with no scratch. Returns 0 or a libuv error. */
int mailbox_open(mailbox *box, uv_loop_t *events);

void mailbox_post(mailbox *box, task *message);

/* On the loop's thread, when no more will be posted. */
void mailbox_close(mailbox *box);

/* Once every thread that posted has ended. */
void mailbox_destroy(mailbox *box);

#endif
