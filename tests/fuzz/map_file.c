/* The input is a line of URL parameters and then a file, in the format that this program is named
 * after. A file that is refused makes no map. One that is read exports to the same map. */
#include <errno.h>

#include "proto/import/format.h"
#include "tests/fuzz/checks.h"

static const char *format_name(void) {
    for (size_t i = 0; wire_format_at(i); i++) {
        if (strcmp(wire_format_at(i)->name, program_invocation_short_name) == 0) {
            return wire_format_at(i)->name;
        }
    }
    report_finding("the program has the name of a format");
}

static int ask(offline_server *server, http_method method, const char *target, wire_text body) {
    http_request request = {.method = method, .target = {target, strlen(target)}, .body = body};
    offline_answer(server, &request);
    check_answer(&server->call);
    return server->call.status;
}

static uint64_t hash_of(offline_server *server, const char *name) {
    map_version *version = NULL;
    uint32_t count = 1;
    store_span span;
    REQUIRE(store_read(server->service.maps, name, STORE_NEWEST, &version, &count, &span) ==
            STORE_FOUND);
    store_release(server->service.maps, version);
    return span.newest_hash;
}

static void check_export(offline_server *server) {
    REQUIRE(ask(server, METHOD_GET, "/v1/maps/file/tiles", (wire_text){0}) == 200);
    wire_buffer rows;
    wire_buffer_init(&rows, NULL);
    wire_write(&rows, server->call.reply.data, server->call.reply.length);
    REQUIRE(ask(server, METHOD_PUT, "/v1/maps/rows", (wire_text){rows.data, rows.length}) == 201);
    REQUIRE(hash_of(server, "file") == hash_of(server, "rows"));
    wire_buffer_free(&rows);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *line_end = memchr(data, '\n', size);
    if (!line_end) {
        return -1;
    }
    int line_length = (int)(line_end - data);
    char target[256];
    (void)snprintf(target, sizeof target, "/v1/maps/file?format=%s%s%.*s", format_name(),
                   line_length > 0 ? "&" : "", line_length, (const char *)data);
    wire_text file = {(const char *)line_end + 1, size - (size_t)line_length - 1};

    offline_server server;
    open_small_server(&server);
    if (ask(&server, METHOD_PUT, target, file) == 201) {
        check_export(&server);
    } else {
        REQUIRE(ask(&server, METHOD_GET, "/v1/maps/file", (wire_text){0}) == 404);
    }
    close_server(&server);
    return 0;
}
