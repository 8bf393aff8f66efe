/* What can be known of a request from its method and target alone. */
#ifndef SERVER_API_ROUTES_H
#define SERVER_API_ROUTES_H

#include "server/api/grant.h"
#include "server/http/message.h"

/* What a request asks of its token. The first four are the actions that a signed one may list. */
typedef enum api_right {
    API_RIGHT_TO_QUERY = GRANT_QUERY,
    API_RIGHT_TO_READ = GRANT_READ,
    API_RIGHT_TO_EDIT = GRANT_EDIT,
    API_RIGHT_TO_MANAGE = GRANT_MANAGE,
    API_RIGHT_TO_MONITOR, /* no signed token has it */
    API_ANY_TOKEN,
    API_NO_TOKEN
} api_right;

/* `*map` is the name in the path, still percent-encoded. Its `data` is NULL if there is none. */
api_right api_right_needed(const http_request *request, wire_text *map);

/* Routes are numbered from 0 up to the count, within one run of the program. */
enum { API_UNKNOWN_ROUTE };
unsigned api_route_count(void);
unsigned api_route_of(wire_text target);

/* Such as /v1/maps/{name}/path. It holds nothing that a client sent. */
void api_write_route(wire_buffer *out, unsigned number);

#endif
