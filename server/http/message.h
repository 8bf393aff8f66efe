/* A request and the head of its reply, as the layers above the parser see them. */
#ifndef SERVER_HTTP_MESSAGE_H
#define SERVER_HTTP_MESSAGE_H

#include "proto/codec/buffer.h"

/* HEAD counts as GET. */
typedef enum http_method {
    METHOD_GET,
    METHOD_POST,
    METHOD_PUT,
    METHOD_DELETE,
    METHOD_OTHER
} http_method;

/* It borrows its bytes. */
typedef struct http_request {
    http_method method;
    wire_text target; /* the path and the query string, as sent */
    wire_text body;
    wire_text if_match; /* NULL `data` if it was not sent */
    bool only_absent;   /* If-None-Match: * */
} http_request;

typedef struct http_reply_head {
    int status;
    const char *allow;        /* with 405, the methods that the route has */
    const char *content_type; /* NULL for the API's own JSON */
    size_t content_length;
} http_reply_head;

#endif
