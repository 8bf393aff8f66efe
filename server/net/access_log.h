/* The access log's line for a request. */
#ifndef SERVER_NET_ACCESS_LOG_H
#define SERVER_NET_ACCESS_LOG_H

#include <netinet/in.h>

#include "server/net/job.h"

typedef struct client_address {
    char text[INET6_ADDRSTRLEN];
} client_address;

/* Empty if the client has gone already. */
client_address access_log_address(int socket);

/* On the loop of a job that is answered. */
void access_log_write(const job *done, const client_address *client, uint64_t nanoseconds);

#endif
