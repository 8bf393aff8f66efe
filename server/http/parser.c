/* llhttp limits no sizes, and some of its releases accept bare line feeds, folded headers and
 * empty header names. So it is fed a line at a time, and each line is checked first. */
#include "server/http/parser.h"

#include "proto/codec/text.h"
#include "server/http/gzip.h"

enum {
    CRLF_BYTES = 2,
    TLS_HANDSHAKE = 0x16, /* the first byte that a TLS client sends */
    CHUNK_LINE_BYTES = 1024,
    /* A body that outgrows this gets all its room at once, so that it is never copied again. */
    GROWING_BODY_BYTES = 256 * 1024
};

static const char *const header_names[HTTP_HEADER_OTHER] = {
    [HTTP_HEADER_HOST] = "Host",
    [HTTP_HEADER_AUTHORIZATION] = "Authorization",
    [HTTP_HEADER_ORIGIN] = "Origin",
    [HTTP_HEADER_EXPECT] = "Expect",
    [HTTP_HEADER_IF_MATCH] = "If-Match",
    [HTTP_HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HTTP_HEADER_CONTENT_RANGE] = "Content-Range",
    [HTTP_HEADER_CONTENT_ENCODING] = "Content-Encoding",
    [HTTP_HEADER_ACCEPT_ENCODING] = "Accept-Encoding",
    [HTTP_HEADER_TRANSFER_ENCODING] = "Transfer-Encoding",
};

static bool fail_syntax(http_parser *parser, const char *message) {
    return wire_fail(&parser->error, WIRE_BAD_REQUEST, "%s", message);
}

/* ---- llhttp's callbacks ---- */

static int verdict(http_parser *parser, bool accepted) {
    parser->progress.refused = !accepted;
    return accepted ? 0 : -1;
}

static int keep(http_parser *parser, wire_buffer *buffer, const char *bytes, size_t length) {
    wire_write(buffer, bytes, length);
    return verdict(parser, !buffer->failed || wire_fail_memory(&parser->error));
}

static int on_url(llhttp_t *llhttp, const char *bytes, size_t length) {
    http_parser *parser = llhttp->data;
    parser->progress.reply.head_only = llhttp->method == HTTP_HEAD;
    int outcome = keep(parser, &parser->head, bytes, length);
    parser->progress.target_length = parser->head.length;
    return outcome;
}

static int on_header_name(llhttp_t *llhttp, const char *bytes, size_t length) {
    struct http_progress *progress = &((http_parser *)llhttp->data)->progress;
    if (progress->name_length + length <= sizeof progress->name) {
        memcpy(progress->name + progress->name_length, bytes, length);
    }
    progress->name_length += length;
    return 0;
}

static void note_accepted_codings(http_parser *parser) {
    gzip_note_accepted(http_parser_header(parser, HTTP_HEADER_ACCEPT_ENCODING),
                       &parser->progress.reply.accepts_gzip, &parser->progress.refuses_gzip);
}

static int on_header_name_end(llhttp_t *llhttp) {
    http_parser *parser = llhttp->data;
    struct http_progress *progress = &parser->progress;
    wire_text name = {progress->name, progress->name_length};
    http_header header = progress->part == HTTP_PART_HEADERS ? 0 : HTTP_HEADER_OTHER;
    while (header < HTTP_HEADER_OTHER && !http_is_word(name, header_names[header])) {
        header++;
    }
    progress->name_length = 0;
    progress->header = header;
    if (header == HTTP_HEADER_OTHER) {
        return 0;
    }
    if (header == HTTP_HEADER_ACCEPT_ENCODING) {
        note_accepted_codings(parser);
        progress->values[header].length = 0;
    } else if (progress->values[header].sent) {
        return verdict(parser, wire_fail(&parser->error, WIRE_BAD_REQUEST,
                                         "the %s header is sent twice", header_names[header]));
    }
    progress->values[header].sent = true;
    progress->values[header].start = (uint32_t)parser->head.length;
    return 0;
}

static int on_header_value(llhttp_t *llhttp, const char *bytes, size_t length) {
    http_parser *parser = llhttp->data;
    if (parser->progress.header == HTTP_HEADER_OTHER) {
        return 0;
    }
    int outcome = keep(parser, &parser->head, bytes, length);
    if (outcome == 0) {
        parser->progress.values[parser->progress.header].length += (uint32_t)length;
    }
    return outcome;
}

static size_t body_limit(const http_parser *parser) {
    return http_body_limit(parser->llhttp.method == HTTP_PUT);
}

/* llhttp has just read the length of the body, or of a chunk. */
static bool expect_data(http_parser *parser) {
    uint64_t size = parser->llhttp.content_length;
    parser->progress.data_bytes = size;
    if (size > body_limit(parser) - parser->body.length) {
        return wire_fail(&parser->error, WIRE_TOO_LARGE, "the body is over the limit of %zu bytes",
                         body_limit(parser));
    }
    return size == 0 || !parser->admit_length ||
           parser->admit_length(parser, parser->body.length + (size_t)size);
}

static bool check_framing(http_parser *parser) {
    wire_text coding = http_parser_header(parser, HTTP_HEADER_TRANSFER_ENCODING);
    if (!coding.data) {
        return true;
    }
    if (!http_is_word(coding, "chunked") || !(parser->llhttp.flags & F_CHUNKED)) {
        return fail_syntax(parser, "Transfer-Encoding must be \"chunked\" alone");
    }
    return !parser->progress.reply.old_version ||
           fail_syntax(parser, "HTTP/1.0 has no Transfer-Encoding; send Content-Length");
}

static bool check_headers(http_parser *parser) {
    const struct http_progress *progress = &parser->progress;
    if (!progress->reply.old_version && !progress->values[HTTP_HEADER_HOST].sent) {
        return fail_syntax(parser, "HTTP/1.1 needs a Host header");
    }
    return parser->llhttp.method != HTTP_PUT || !progress->values[HTTP_HEADER_CONTENT_RANGE].sent ||
           fail_syntax(parser, "a PUT takes a whole map; leave out Content-Range, or POST edits");
}

static int on_head_end(llhttp_t *llhttp) {
    http_parser *parser = llhttp->data;
    struct http_progress *progress = &parser->progress;
    progress->part = HTTP_PART_BODY;
    progress->reply.old_version = llhttp->http_minor == 0;
    /* What follows CONNECT is not HTTP. */
    progress->reply.keep_alive = llhttp_should_keep_alive(llhttp) && llhttp->method != HTTP_CONNECT;
    note_accepted_codings(parser);
    progress->owes_continue =
        !progress->reply.old_version &&
        http_is_word(http_parser_header(parser, HTTP_HEADER_EXPECT), "100-continue");
    return verdict(parser, check_headers(parser) && check_framing(parser) && expect_data(parser));
}

static int on_chunk_start(llhttp_t *llhttp) {
    http_parser *parser = llhttp->data;
    if (llhttp->content_length == 0) {
        parser->progress.part = HTTP_PART_TRAILERS;
        parser->progress.part_bytes = 0;
    }
    return verdict(parser, expect_data(parser));
}

static int on_body(llhttp_t *llhttp, const char *bytes, size_t length) {
    http_parser *parser = llhttp->data;
    wire_buffer *body = &parser->body;
    bool is_whole = length == parser->progress.data_bytes;
    if (parser->admit_bytes && !parser->admit_bytes(parser, body->length + length, is_whole)) {
        return verdict(parser, false);
    }
    if (body->length <= GROWING_BODY_BYTES && body->length + length > GROWING_BODY_BYTES) {
        /* Pages cost nothing until they are written. */
        wire_buffer_reserve(body, llhttp->flags & F_CHUNKED ? body_limit(parser) - body->length
                                                            : (size_t)parser->progress.data_bytes);
    }
    return keep(parser, body, bytes, length);
}

static int on_request_end(llhttp_t *llhttp) {
    ((http_parser *)llhttp->data)->progress.part = HTTP_PART_END;
    return 0;
}

static const llhttp_settings_t callbacks = {
    .on_url = on_url,
    .on_header_field = on_header_name,
    .on_header_field_complete = on_header_name_end,
    .on_header_value = on_header_value,
    .on_headers_complete = on_head_end,
    .on_chunk_header = on_chunk_start,
    .on_body = on_body,
    .on_message_complete = on_request_end,
};

/* ---- Feeding ---- */

static bool fail_version(http_parser *parser) {
    return fail_syntax(parser, "this server speaks HTTP/1.1 and HTTP/1.0 only");
}

static bool execute(http_parser *parser, wire_text *input, size_t length) {
    llhttp_errno_t status = llhttp_execute(&parser->llhttp, input->data, length);
    input->data += length;
    input->length -= length;
    /* An offer to upgrade, such as to h2c, is declined by answering as usual. */
    if (status == HPE_OK || status == HPE_PAUSED_UPGRADE) {
        return true;
    }
    if (parser->progress.refused) {
        return false;
    }
    const char *remedy = "";
    if (status == HPE_INVALID_URL) {
        remedy = "; percent-encode spaces and all that is not ASCII";
    } else if (status == HPE_INVALID_METHOD) {
        remedy = parser->progress.first_byte == TLS_HANDSHAKE
                     ? "; this port takes plain HTTP, not TLS"
                     : "; the methods are GET, HEAD, POST, PUT and DELETE";
    }
    return wire_fail(&parser->error, WIRE_BAD_REQUEST, "this is not valid HTTP/1.1: %s%s",
                     llhttp_get_error_reason(&parser->llhttp), remedy);
}

static bool check_size(http_parser *parser) {
    const struct http_progress *progress = &parser->progress;
    if (progress->part == HTTP_PART_BODY) {
        return progress->line_bytes <= CHUNK_LINE_BYTES ||
               wire_fail(&parser->error, WIRE_TOO_LARGE,
                         "a chunk's size line is over the limit of %d bytes", CHUNK_LINE_BYTES);
    }
    /* The line break that ends the part is not counted. */
    if (progress->part_bytes <= WIRE_LIMIT_HEAD_BYTES + CRLF_BYTES) {
        return true;
    }
    if (progress->part == HTTP_PART_REQUEST_LINE) {
        return wire_fail(&parser->error, WIRE_TOO_LARGE_TARGET,
                         "the request line is over the limit of %d bytes; POST a long query",
                         WIRE_LIMIT_HEAD_BYTES);
    }
    return wire_fail(&parser->error, WIRE_TOO_LARGE_HEADERS,
                     "the headers are over the limit of %d bytes", WIRE_LIMIT_HEAD_BYTES);
}

static bool check_line_start(http_parser *parser, char first) {
    if (parser->progress.part != HTTP_PART_HEADERS && parser->progress.part != HTTP_PART_TRAILERS) {
        return true;
    }
    if (wire_is_blank(first)) {
        return fail_syntax(parser, "a header is folded over two lines; send it on one");
    }
    return first != ':' || fail_syntax(parser, "a header has no name");
}

/* Feeds the rest of a line, or as much of it as has come. */
static bool feed_line(http_parser *parser, wire_text *input) {
    struct http_progress *progress = &parser->progress;
    const char *end = memchr(input->data, '\n', input->length);
    size_t length = end ? (size_t)(end - input->data) + 1 : input->length;
    if (progress->line_bytes == 0 && !check_line_start(parser, input->data[0])) {
        return false;
    }
    progress->line_bytes += length;
    progress->part_bytes += length;
    if (!check_size(parser)) {
        return false;
    }
    bool bare = end && (length > 1 ? end[-1] : progress->last_byte) != '\r';
    if (bare) {
        /* An earlier fault, such as TLS on this port, explains more. */
        return execute(parser, input, length - 1) &&
               fail_syntax(parser, "a line ends with LF alone; HTTP needs CR LF");
    }
    progress->last_byte = input->data[length - 1];
    if (!execute(parser, input, length)) {
        return false;
    }
    if (!end) {
        return true;
    }
    progress->line_bytes = 0;
    if (progress->part == HTTP_PART_REQUEST_LINE) {
        progress->part = HTTP_PART_HEADERS;
        progress->part_bytes = 0;
        return parser->llhttp.http_major == 1 || fail_version(parser);
    }
    return true;
}

static bool feed_data(http_parser *parser, wire_text *input) {
    uint64_t wanted = parser->progress.data_bytes;
    size_t length = wanted < input->length ? (size_t)wanted : input->length;
    bool accepted = execute(parser, input, length);
    parser->progress.data_bytes -= length;
    return accepted;
}

http_event http_parser_feed(http_parser *parser, wire_text *input) {
    struct http_progress *progress = &parser->progress;
    if (progress->part == HTTP_PART_REQUEST_LINE && progress->part_bytes == 0) {
        http_skip_blank_lines(input);
        if (input->length > 0) {
            progress->first_byte = input->data[0];
        }
    }
    while (input->length > 0) {
        if (!(progress->data_bytes > 0 ? feed_data(parser, input) : feed_line(parser, input))) {
            progress->reply.keep_alive = false;
            return HTTP_REFUSED;
        }
        if (progress->part == HTTP_PART_END) {
            return HTTP_HAS_REQUEST;
        }
        if (progress->owes_continue) {
            progress->owes_continue = false;
            return HTTP_EXPECTS_CONTINUE;
        }
    }
    return HTTP_NEEDS_INPUT;
}

void http_skip_blank_lines(wire_text *input) {
    while (input->length > 0 && (input->data[0] == '\r' || input->data[0] == '\n')) {
        input->data++;
        input->length--;
    }
}

/* ---- The parser and its request ---- */

void http_parser_init(http_parser *parser) {
    wire_buffer_init(&parser->head, NULL);
    wire_buffer_init(&parser->body, NULL);
    parser->admit_length = NULL;
    parser->admit_bytes = NULL;
    http_parser_reset(parser);
}

void http_parser_destroy(http_parser *parser) {
    wire_buffer_free(&parser->head);
    wire_buffer_free(&parser->body);
}

void http_parser_reset(http_parser *parser) {
    wire_buffer_truncate(&parser->head, 0);
    wire_buffer_truncate(&parser->body, 0);
    parser->progress = (struct http_progress){.header = HTTP_HEADER_OTHER};
    llhttp_init(&parser->llhttp, HTTP_REQUEST, &callbacks);
    parser->llhttp.data = parser;
}

wire_text http_parser_header(const http_parser *parser, http_header header) {
    if (!parser->progress.values[header].sent) {
        return (wire_text){0};
    }
    const char *value = parser->head.data + parser->progress.values[header].start;
    return wire_trim((wire_text){value, parser->progress.values[header].length});
}

static http_method method_of(const http_parser *parser) {
    if (parser->progress.target_length == 0) {
        return METHOD_OTHER; /* refused before it was known */
    }
    switch (parser->llhttp.method) {
    case HTTP_GET:
    case HTTP_HEAD:
        return METHOD_GET;
    case HTTP_POST:
        return METHOD_POST;
    case HTTP_PUT:
        return METHOD_PUT;
    case HTTP_DELETE:
        return METHOD_DELETE;
    default:
        return METHOD_OTHER;
    }
}

/* A client that takes us for a proxy sends "http://host/path". */
static wire_text without_origin(wire_text target) {
    const char *scheme_end =
        target.length > 0 && target.data[0] != '/' ? memchr(target.data, '/', target.length) : NULL;
    if (!scheme_end) {
        return target;
    }
    size_t start = (size_t)(scheme_end - target.data) + 2;
    while (start < target.length && target.data[start] != '/' && target.data[start] != '?') {
        start++;
    }
    return start < target.length ? (wire_text){target.data + start, target.length - start}
                                 : (wire_text){"/", 1};
}

http_request http_parser_request(const http_parser *parser) {
    return (http_request){
        .method = method_of(parser),
        .target = without_origin((wire_text){parser->head.data, parser->progress.target_length}),
        .body = {parser->body.data, parser->body.length},
        .coding = gzip_coding_of(http_parser_header(parser, HTTP_HEADER_CONTENT_ENCODING)),
        .if_match = http_parser_header(parser, HTTP_HEADER_IF_MATCH),
        .only_absent = http_is_word(http_parser_header(parser, HTTP_HEADER_IF_NONE_MATCH), "*"),
    };
}
