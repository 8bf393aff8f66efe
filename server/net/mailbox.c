#include "server/net/mailbox.h"

#include <errno.h>
#include <unistd.h>

static void on_mail(uv_poll_t *watcher, int status, int events) {
    (void)status;
    (void)events;
    mailbox *box = OWNER_OF(watcher, mailbox, watcher);
    char signals[16];
    if (read(box->pipe[0], signals, sizeof signals) <= 0) {
        return;
    }
    task *oldest = NULL;
    for (task *message = atomic_exchange(&box->newest, NULL); message;) {
        task *older = message->next;
        message->next = oldest;
        oldest = message;
        message = older;
    }
    while (oldest) {
        task *message = oldest;
        oldest = message->next;
        message->run(message, NULL);
    }
}

int mailbox_open(mailbox *box, uv_loop_t *events) {
    atomic_init(&box->newest, NULL);
    if (pipe(box->pipe) != 0) {
        return uv_translate_sys_error(errno);
    }
    int failure = uv_poll_init(events, &box->watcher, box->pipe[0]);
    if (failure) {
        mailbox_destroy(box);
        return failure;
    }
    uv_poll_start(&box->watcher, UV_READABLE, on_mail);
    return 0;
}

void mailbox_post(mailbox *box, task *message) {
    task *older = atomic_load(&box->newest);
    do {
        message->next = older;
    } while (!atomic_compare_exchange_weak(&box->newest, &older, message));
    /* Only the first message rings, so the pipe cannot fill. */
    while (!older && write(box->pipe[1], "", 1) < 0 && errno == EINTR) {
    }
}

void mailbox_close(mailbox *box) {
    uv_close((uv_handle_t *)&box->watcher, NULL);
}

void mailbox_destroy(mailbox *box) {
    close(box->pipe[0]);
    close(box->pipe[1]);
}
