#include "server/net/outbox.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>

/* The kernel copies as we wait, so more at once would hold up the loop. */
enum { LARGE_SLICE_BYTES = 256 * 1024 };

bool stash_keep(stash *kept, wire_text bytes, memory_account *account) {
    if (bytes.length == 0) {
        if (kept->memory) {
            free(kept->memory);
            memory_give_back(account, kept->size);
            *kept = (stash){0};
        }
        return true;
    }
    if (!kept->memory) {
        kept->memory = malloc(bytes.length);
        if (!kept->memory) {
            return false;
        }
        kept->size = bytes.length;
        memory_take(account, kept->size);
        bytes.data = memcpy(kept->memory, bytes.data, bytes.length);
    }
    kept->rest = bytes;
    return true;
}

static ssize_t send_with_large(const outbox *box, int socket, wire_text first) {
    const wire_buffer *reply = &box->large->call.reply;
    size_t left = reply->length - box->large_sent;
    struct iovec parts[] = {
        {(void *)first.data, first.length},
        {reply->data + box->large_sent, left < LARGE_SLICE_BYTES ? left : LARGE_SLICE_BYTES},
    };
    return sendmsg(socket, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0);
}

ssize_t outbox_send(outbox *box, int socket, wire_text fresh, memory_account *account) {
    wire_text first = fresh.length > 0 ? fresh : box->first.rest;
    if (first.length == 0 && !box->large) {
        return 0;
    }
    ssize_t sent = box->large ? send_with_large(box, socket, first)
                              : send(socket, first.data, first.length, 0);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) {
        return -1;
    }
    size_t total = sent > 0 ? (size_t)sent : 0;
    size_t of_first = total < first.length ? total : first.length;
    if (of_first > 0) {
        first = (wire_text){first.data + of_first, first.length - of_first};
    }
    box->large_sent += total - of_first;
    if (box->large && box->large_sent == box->large->call.reply.length) {
        outbox_clear(box, account);
    }
    return stash_keep(&box->first, first, account) ? (ssize_t)total : -1;
}

void outbox_clear(outbox *box, memory_account *account) {
    stash_keep(&box->first, (wire_text){0}, account);
    job_give_back(box->large);
    *box = (outbox){0};
}
