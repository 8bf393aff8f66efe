/* What the targets for map files and levels share. */
#ifndef TESTS_FUZZ_FILES_H
#define TESTS_FUZZ_FILES_H

#include "tests/fuzz/checks.h"

static inline int ask(offline_server *server, http_method method, const char *target,
                      wire_text body) {
    http_request request = {.method = method, .target = {target, strlen(target)}, .body = body};
    offline_answer(server, &request);
    check_answer(&server->call);
    return server->call.status;
}

static inline uint64_t hash_of(offline_server *server, const char *name) {
    map_version *version = NULL;
    uint32_t count = 1;
    store_span span;
    REQUIRE(store_read(server->service.maps, name, STORE_NEWEST, &version, &count, &span) ==
            STORE_FOUND);
    store_release(server->service.maps, version);
    return span.newest_hash;
}

static inline void check_export(offline_server *server) {
    REQUIRE(ask(server, METHOD_GET, "/v1/maps/file/tiles", (wire_text){0}) == 200);
    wire_buffer rows;
    wire_buffer_init(&rows, NULL);
    wire_write(&rows, server->call.reply.data, server->call.reply.length);
    REQUIRE(ask(server, METHOD_PUT, "/v1/maps/rows", (wire_text){rows.data, rows.length}) == 201);
    REQUIRE(hash_of(server, "file") == hash_of(server, "rows"));
    wire_buffer_free(&rows);
}

/* A PUT that is refused makes no map. One that is read exports to the same map. */
static inline void check_put(const char *target, wire_text body) {
    offline_server server;
    open_small_server(&server);
    if (ask(&server, METHOD_PUT, target, body) == 201) {
        check_export(&server);
    } else {
        REQUIRE(ask(&server, METHOD_GET, "/v1/maps/file", (wire_text){0}) == 404);
    }
    close_server(&server);
}

#endif
