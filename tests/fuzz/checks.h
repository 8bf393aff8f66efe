/* What the fuzz targets share. */
#ifndef TESTS_FUZZ_CHECKS_H
#define TESTS_FUZZ_CHECKS_H

#include <stdio.h>
#include <stdlib.h>

#include "proto/codec/json.h"
#include "proto/codec/text.h"
#include "server/replay/offline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : report_finding(#condition))

static inline _Noreturn void report_finding(const char *condition) {
    (void)fprintf(stderr, "finding: this does not hold: %s\n", condition);
    abort();
}

/* Maps stay quick to build, and can still span several blocks each way. */
static inline void open_small_server(offline_server *server) {
    offline_settings settings = {wire_limits_from_flags(TP_MAX_STEPS, INT64_C(140) * 140),
                                 .history = 3};
    REQUIRE(offline_open(server, settings));
}

static inline void close_server(offline_server *server) {
    offline_close(server);
    REQUIRE(atomic_load(&server->account.used) == 0);
}

/* Nothing that a client sends is the server's fault, and an error is JSON whatever it quotes. */
static inline void check_answer(const api_call *call) {
    REQUIRE(call->status >= 200 && call->status < 500);
    if (call->status < 400) {
        return;
    }
    wire_arena arena;
    wire_arena_init(&arena, NULL);
    wire_request reply = {.body = {call->reply.data, call->reply.length}, .arena = &arena};
    wire_error fault;
    const cJSON *error =
        cJSON_GetObjectItem(wire_parse_body(&reply, WIRE_LIMIT_JSON_VALUES, &fault), "error");
    const char *message = cJSON_GetStringValue(cJSON_GetObjectItem(error, "message"));
    REQUIRE(message && *message);
    wire_arena_free(&arena);
}

#endif
