/* A request and the head of its reply, as the layers above the parser see them. */
#ifndef SERVER_HTTP_MESSAGE_H
#define SERVER_HTTP_MESSAGE_H

#include <strings.h>

#include "proto/codec/request.h"

/* HEAD counts as GET. */
typedef enum http_method {
    METHOD_GET,
    METHOD_POST,
    METHOD_PUT,
    METHOD_DELETE,
    METHOD_OTHER
} http_method;

typedef enum http_coding { CODING_NONE, CODING_GZIP, CODING_OTHER } http_coding;

/* It borrows its bytes. */
typedef struct http_request {
    http_method method;
    wire_text target; /* the path and the query string, as sent */
    wire_text body;
    http_coding coding; /* of the body */
    wire_text if_match; /* NULL `data` if it was not sent */
    bool only_absent;   /* If-None-Match: * */
} http_request;

typedef struct http_reply_head {
    int status;
    const char *allow;        /* with 405, the methods that the route has */
    const char *content_type; /* NULL for the API's own JSON */
    size_t content_length;
    bool gzipped;
} http_reply_head;

/* Header names and their tokens match in any case. */
static inline bool http_is_word(wire_text text, const char *word) {
    /* The first letter rules out most words without a call. */
    return text.length > 0 && (text.data[0] | ' ') == (word[0] | ' ') &&
           text.length == strlen(word) && strncasecmp(text.data, word, text.length) == 0;
}

/* The most bytes that a body may have, as sent and once unpacked. */
static inline size_t http_body_limit(bool is_put) {
    return is_put ? WIRE_LIMIT_PUT_BYTES : WIRE_LIMIT_BODY_BYTES;
}

#endif
