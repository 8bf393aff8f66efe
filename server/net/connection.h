/* One client's socket: its requests are served one at a time, so replies keep their order. */
#ifndef SERVER_NET_CONNECTION_H
#define SERVER_NET_CONNECTION_H

#include "server/net/loop.h"

typedef struct connection connection;

/* From any thread. `home` takes over the socket. */
void connection_open(loop *home, int socket, bool on_its_thread);

/* Ends those that are past their deadline. */
void connections_expire(loop *home);

/* Once the loop is stopping: closes those with no request in flight, and ends every wait. */
void connections_wind_down(loop *home);

#endif
