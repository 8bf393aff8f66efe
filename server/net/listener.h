/* The one listening socket. It runs on the first loop, and gives each new connection to the loop
 * that has the fewest. SO_REUSEPORT would spread them worse, and let a second server share the
 * port unnoticed. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include "server/net/loop.h"

typedef struct listener {
    int socket;
    loop *const *loops;
    unsigned loop_count;
    uv_poll_t watcher;
    uv_timer_t retry;
    bool loopback; /* only this machine can reach it */
    char url[96];  /* with the port that it really got */
} listener;

/* Says on stderr why it fails. */
bool listener_open(listener *self, const char *host, unsigned port, loop *const *loops,
                   unsigned loop_count);

/* Accepts the connections that are already waiting, and no more. */
void listener_close(listener *self);

#endif
