#include "server/net/access_log.h"

#include <netdb.h>
#include <time.h>

enum { LOGGED_PATH_BYTES = 256 };

client_address access_log_address(int socket) {
    client_address client = {{0}};
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    if (getpeername(socket, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, client.text, sizeof client.text, NULL, 0,
                    NI_NUMERICHOST) != 0) {
        client.text[0] = '\0';
    }
    return client;
}

static void write_time(wire_buffer *out) {
    /* gmtime_r() takes a lock that all threads share. */
    static _Thread_local time_t known_second;
    static _Thread_local char second_text[32];
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    struct tm parts;
    if (now.tv_sec != known_second && gmtime_r(&now.tv_sec, &parts)) {
        known_second = now.tv_sec;
        (void)strftime(second_text, sizeof second_text, "%Y-%m-%dT%H:%M:%S.", &parts);
    }
    wire_write_raw(out, second_text);
    for (long unit = 100000000; unit >= 1000000; unit /= 10) {
        wire_write_integer(out, now.tv_nsec / unit % 10);
    }
    WIRE_WRITE(out, "Z");
}

/* Never the query string, where a client may have put its token by mistake. */
static void write_path(wire_buffer *out, wire_text target) {
    size_t length = 0;
    while (length < target.length && length < LOGGED_PATH_BYTES && target.data[length] != '?') {
        length++;
    }
    wire_write_string(out, target.data, length);
}

void access_log_write(const job *done, const client_address *client, uint64_t nanoseconds) {
    const api_call *call = &done->call;
    loop *home = done->home;
    wire_buffer *line = &home->log_line;
    wire_buffer_truncate(line, 0);
    WIRE_WRITE(line, "{\"time\":\"");
    write_time(line);
    WIRE_WRITE(line, "\",\"client\":");
    wire_write_string(line, client->text, strlen(client->text));
    WIRE_WRITE(line, ",\"method\":\"");
    if (call->request.target.length > 0) {
        wire_write_raw(line, llhttp_method_name(done->parser.llhttp.method));
    }
    WIRE_WRITE(line, "\",\"path\":");
    write_path(line, call->request.target);
    WIRE_WRITE(line, ",\"status\":");
    wire_write_integer(line, call->status);
    if (call->status >= 400 && call->status != API_DROPPED) {
        WIRE_WRITE(line, ",\"error\":\"");
        wire_write_raw(line, wire_code_name(call->error.code));
        WIRE_WRITE(line, "\"");
    }
    WIRE_WRITE(line, ",\"request_bytes\":");
    wire_write_integer(line, (int64_t)call->request.body.length);
    WIRE_WRITE(line, ",\"reply_bytes\":");
    wire_write_integer(line,
                       done->parser.progress.reply.head_only ? 0 : (int64_t)call->reply.length);
    WIRE_WRITE(line, ",\"steps\":");
    wire_write_integer(line, (int64_t)call->steps);
    WIRE_WRITE(line, ",\"microseconds\":");
    wire_write_integer(line, (int64_t)(nanoseconds / 1000));
    WIRE_WRITE(line, "}\n");
    if (line->failed ||
        !line_log_add(home->settings.access_log, (wire_text){line->data, line->length})) {
        metrics_add(&home->settings.tally->log_lines_dropped, 1);
    }
}
