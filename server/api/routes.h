/* What can be known of a request from its method and target alone. */
#ifndef SERVER_API_ROUTES_H
#define SERVER_API_ROUTES_H

#include "server/http/message.h"

typedef enum api_right { API_NO_RIGHT, API_RIGHT_TO_READ, API_RIGHT_TO_WRITE } api_right;

api_right api_right_needed(const http_request *request);

/* Routes are numbered from 0 up to the count, within one run of the program. */
enum { API_UNKNOWN_ROUTE };
unsigned api_route_count(void);
unsigned api_route_of(wire_text target);

/* Such as /v1/maps/{name}/path. It holds nothing that a client sent. */
void api_write_route(wire_buffer *out, unsigned number);

#endif
