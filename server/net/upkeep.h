/* The server's own periodic work, on one loop: deleting idle maps, and returning freed memory. */
#ifndef SERVER_NET_UPKEEP_H
#define SERVER_NET_UPKEEP_H

#include "server/net/loop.h"

typedef struct upkeep {
    loop *home;
    uv_timer_t timer;
    task trim;
    atomic_bool trimming;
    size_t in_use;          /* counted memory, at the last period */
    unsigned quiet_periods; /* since that changed */
} upkeep;

/* It starts every map's idle time afresh. `self` must last until the workers have stopped. */
void upkeep_start(upkeep *self, loop *home);
void upkeep_stop(upkeep *self);

#endif
