/* What a connection has yet to send. It holds memory only while the socket is full. */
#ifndef SERVER_NET_OUTBOX_H
#define SERVER_NET_OUTBOX_H

#include "server/net/job.h"

/* Bytes put by for later. All zeroes is an empty one. */
typedef struct stash {
    char *memory;
    size_t size;
    wire_text rest;
} stash;

/* Makes `bytes`, which are new or the end of `rest`, all that it holds. False if out of memory. */
bool stash_keep(stash *kept, wire_text bytes, memory_account *account);

typedef struct outbox {
    stash first;
    job *large; /* a reply too large to copy, which follows `first` */
    size_t large_sent;
} outbox;

static inline bool outbox_is_empty(const outbox *box) {
    return box->first.rest.length == 0 && !box->large;
}

/* Sends what the socket will take, in one call, and keeps the rest. `fresh` goes ahead of `large`;
 * it must be empty if `first` is not. Returns the bytes sent, or -1 if the connection is lost. */
ssize_t outbox_send(outbox *box, int socket, wire_text fresh, memory_account *account);

void outbox_clear(outbox *box, memory_account *account);

#endif
