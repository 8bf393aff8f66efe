/* The input is what a client sends on one connection. It is served twice: whole, and in pieces by
 * an event loop. The answers must be the same. */
#include "server/http/response.h"
#include "tests/fuzz/checks.h"

static const char length_mark[] = ": ?\r\n\r\n";

/* "Content-Length: ?" gets the length of the line after the head, so that a mutation of a body
 * need not be matched by one of its length. */
static void fill_in_lengths(wire_buffer *out, const char *at, const char *end) {
    const size_t mark_size = sizeof length_mark - 1;
    for (const char *mark; (mark = memmem(at, (size_t)(end - at), length_mark, mark_size));) {
        wire_write(out, at, (size_t)(mark - at));
        at = mark + mark_size;
        const char *body_end = memmem(at, (size_t)(end - at), "\r\n", 2);
        WIRE_WRITE(out, ": ");
        wire_write_integer(out, (body_end ? body_end : end) - at);
        WIRE_WRITE(out, "\r\n\r\n");
    }
    wire_write(out, at, (size_t)(end - at));
}

/* False once the connection would be closed. */
static bool serve_piece(offline_server *server, wire_text piece, wire_buffer *answers) {
    while (piece.length > 0) {
        http_event event = offline_feed(server, &piece);
        if (event == HTTP_REFUSED) {
            /* Which of a line's two faults is named may depend on where it was cut. */
            check_answer(&server->call);
            WIRE_WRITE(answers, "refused");
            return false;
        }
        if (event == HTTP_HAS_REQUEST) {
            check_answer(&server->call);
            size_t before_head = answers->length;
            http_write_head(answers, api_reply_head(&server->call),
                            (http_reply_options){.keep_alive = true});
            wire_buffer_truncate(answers, before_head); /* it may hold the time */
            wire_write_integer(answers, server->call.status);
            wire_write(answers, server->call.reply.data, server->call.reply.length);
        }
    }
    return true;
}

/* With `cuts` 0, in one piece. */
static void serve(const wire_buffer *sent, uint32_t cuts, wire_buffer *answers) {
    offline_server server;
    open_small_server(&server);
    server.on_event_loop = cuts != 0;
    uint32_t longest_piece = 1U << cuts % 8;
    bool open = true;
    for (size_t at = 0, size = 0; open && at < sent->length; at += size) {
        size = sent->length - at;
        if (server.on_event_loop) {
            cuts = cuts * 1664525 + 1013904223;
            size_t wanted = 1 + (cuts >> 16) % longest_piece;
            size = wanted < size ? wanted : size;
        }
        /* A copy, so that a read past the piece or after its turn is caught. */
        char *piece = malloc(size);
        REQUIRE(piece);
        memcpy(piece, sent->data + at, size);
        open = serve_piece(&server, (wire_text){piece, size}, answers);
        free(piece);
    }
    close_server(&server);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    wire_buffer sent;
    wire_buffer whole;
    wire_buffer in_pieces;
    wire_buffer_init(&sent, NULL);
    wire_buffer_init(&whole, NULL);
    wire_buffer_init(&in_pieces, NULL);
    fill_in_lengths(&sent, (const char *)data + 1, (const char *)data + size);
    serve(&sent, 0, &whole);
    serve(&sent, 1U + data[0], &in_pieces);
    REQUIRE(whole.length == in_pieces.length);
    REQUIRE(whole.length == 0 || memcmp(whole.data, in_pieces.data, whole.length) == 0);
    wire_buffer_free(&sent);
    wire_buffer_free(&whole);
    wire_buffer_free(&in_pieces);
    return 0;
}
