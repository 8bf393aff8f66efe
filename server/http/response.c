#include "server/http/response.h"

#include "server/http/gzip.h"

static const struct {
    int status;
    const char *reason;
} reasons[] = {
    {201, "Created"},
    {204, "No Content"},
    {400, "Bad Request"},
    {401, "Unauthorized"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {408, "Request Timeout"},
    {409, "Conflict"},
    {410, "Gone"},
    {412, "Precondition Failed"},
    {413, "Content Too Large"},
    {414, "URI Too Long"},
    {415, "Unsupported Media Type"},
    {422, "Unprocessable Content"},
    {431, "Request Header Fields Too Large"},
    {503, "Service Unavailable"},
    {507, "Insufficient Storage"},
};

void http_write_continue(wire_buffer *out) {
    WIRE_WRITE(out, "HTTP/1.1 100 Continue\r\n\r\n");
}

static void write_status_line(wire_buffer *out, int status) {
    if (status == 200) {
        WIRE_WRITE(out, "HTTP/1.1 200 OK");
        return;
    }
    WIRE_WRITE(out, "HTTP/1.1 ");
    wire_write_integer(out, status);
    WIRE_WRITE(out, " ");
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        if (reasons[i].status == status) {
            wire_write_raw(out, reasons[i].reason);
        }
    }
}

static void write_sharing(wire_buffer *out, http_reply_options options) {
    WIRE_WRITE(out, "\r\nVary: Origin\r\nAccess-Control-Allow-Origin: ");
    wire_write(out, options.shared_with.data, options.shared_with.length);
    if (options.preflight) {
        WIRE_WRITE(out,
                   "\r\nAccess-Control-Allow-Methods: GET, HEAD, POST, PUT, DELETE"
                   "\r\nAccess-Control-Allow-Headers: Authorization, Content-Type, If-None-Match, "
                   "If-Match, Content-Encoding, *"
                   "\r\nAccess-Control-Allow-Private-Network: true"
                   "\r\nAccess-Control-Max-Age: 7200");
    } else {
        WIRE_WRITE(out, "\r\nAccess-Control-Expose-Headers: Retry-After");
    }
}

void http_write_head(wire_buffer *out, http_reply_head head, http_reply_options options) {
    write_status_line(out, head.status);
    if (options.date.length > 0) {
        WIRE_WRITE(out, "\r\nDate: ");
        wire_write(out, options.date.data, options.date.length);
    }
    WIRE_WRITE(out, "\r\nCache-Control: no-store");
    if (head.content_type) {
        WIRE_WRITE(out,
                   "\r\nContent-Security-Policy: default-src 'self'; img-src 'self' data: blob:; "
                   "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
                   "\r\nX-Content-Type-Options: nosniff\r\nContent-Type: ");
        wire_write_raw(out, head.content_type);
        WIRE_WRITE(out, "\r\nContent-Length: ");
        wire_write_integer(out, (int64_t)head.content_length);
    } else if (head.status != 204) {
        WIRE_WRITE(out, "\r\nContent-Type: application/json\r\nContent-Length: ");
        wire_write_integer(out, (int64_t)head.content_length);
    }
    if (head.gzipped) {
        WIRE_WRITE(out, "\r\nContent-Encoding: gzip");
    }
    if (head.gzipped || head.content_length >= GZIP_LEAST_BYTES) {
        WIRE_WRITE(out, "\r\nVary: Accept-Encoding");
    }
    if (head.allow) {
        WIRE_WRITE(out, "\r\nAllow: ");
        wire_write_raw(out, head.allow);
    }
    if (head.status == 503) {
        WIRE_WRITE(out, "\r\nRetry-After: 1");
    } else if (head.status == 415) {
        WIRE_WRITE(out, "\r\nAccept-Encoding: gzip");
    } else if (head.status == 401) {
        WIRE_WRITE(out, "\r\nWWW-Authenticate: Bearer realm=\"tilepath\"");
    }
    if (options.shared_with.data) {
        write_sharing(out, options);
    }
    if (!options.keep_alive) {
        WIRE_WRITE(out, "\r\nConnection: close");
    } else if (options.old_version) {
        WIRE_WRITE(out, "\r\nConnection: keep-alive");
    }
    WIRE_WRITE(out, "\r\n\r\n");
}
