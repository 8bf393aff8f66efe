/* From a stream of bytes, cut anywhere, to one request. It knows no sockets. */
#ifndef SERVER_HTTP_PARSER_H
#define SERVER_HTTP_PARSER_H

#include <llhttp.h>

#include "proto/codec/request.h"
#include "server/http/message.h"

/* The headers that are kept. Each may be sent once, but for Accept-Encoding. */
typedef enum http_header {
    HTTP_HEADER_HOST,
    HTTP_HEADER_AUTHORIZATION,
    HTTP_HEADER_ORIGIN,
    HTTP_HEADER_EXPECT,
    HTTP_HEADER_IF_MATCH,
    HTTP_HEADER_IF_NONE_MATCH,
    HTTP_HEADER_CONTENT_RANGE,
    HTTP_HEADER_CONTENT_ENCODING,
    HTTP_HEADER_ACCEPT_ENCODING,
    HTTP_HEADER_TRANSFER_ENCODING,
    HTTP_HEADER_OTHER
} http_header;

typedef enum http_part {
    HTTP_PART_REQUEST_LINE,
    HTTP_PART_HEADERS,
    HTTP_PART_BODY, /* with the lines between its chunks */
    HTTP_PART_TRAILERS,
    HTTP_PART_END
} http_part;

/* How a request wants its reply sent. */
typedef struct http_reply_options {
    bool keep_alive;
    bool old_version; /* HTTP/1.0 */
    bool head_only;
    bool accepts_gzip;
    bool preflight;        /* the server sets these three */
    wire_text date;        /* empty for none */
    wire_text shared_with; /* the origin whose pages may read it, if any */
} http_reply_options;

typedef struct http_parser {
    wire_buffer head; /* the target, then the values of the kept headers */
    wire_buffer body;
    wire_error error;

    /* If set, these are asked when the client announces that the body will reach `size` bytes, and
     * before it does. They refuse by filling `error`. */
    bool (*admit_length)(struct http_parser *parser, size_t size);
    bool (*admit_bytes)(struct http_parser *parser, size_t size, bool is_whole);

    struct http_progress {
        http_part part;
        http_reply_options reply;

        /* The rest is the parser's. */
        bool refused, owes_continue;
        bool refuses_gzip;
        char first_byte, last_byte;
        size_t line_bytes, part_bytes;
        uint64_t data_bytes; /* still to come of the body, or of this chunk */
        size_t target_length;
        char name[24];
        size_t name_length;
        http_header header;
        struct {
            bool sent;
            uint32_t start, length;
        } values[HTTP_HEADER_OTHER];
    } progress;
    llhttp_t llhttp;
} http_parser;

typedef enum http_event {
    HTTP_NEEDS_INPUT,
    HTTP_EXPECTS_CONTINUE, /* send "100 Continue", and go on feeding it */
    HTTP_HAS_REQUEST,
    HTTP_REFUSED /* see `error`. Where the next request starts is unknown */
} http_event;

/* A parser must not move. */
void http_parser_init(http_parser *parser);
void http_parser_destroy(http_parser *parser);

/* Makes it ready for the next request, keeping its buffers. */
void http_parser_reset(http_parser *parser);

/* Drops the blank lines that some clients send between requests. */
void http_skip_blank_lines(wire_text *input);

/* Takes bytes from the front of `input`, never past the end of a request. */
http_event http_parser_feed(http_parser *parser, wire_text *input);

/* The request, or as much as has come. These point into the parser. An absent header has NULL
 * `data`. */
http_request http_parser_request(const http_parser *parser);
wire_text http_parser_header(const http_parser *parser, http_header header);

#endif
