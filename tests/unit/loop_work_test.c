/* Which writes an event loop does itself, and which it leaves to a worker. */
#include <stdio.h>

#include "server/replay/offline.h"
#include "tests/support/property.h"

#define ONE_TILE "{\"tiles\":[[0,0]]}"

static offline_server server;

/* Carries out the call, and says whether an event loop could. */
static bool is_done_at_once(http_method method, const char *target, const char *body) {
    http_request request = {
        .method = method, .target = {target, strlen(target)}, .body = {body, strlen(body)}};
    api_thread thread = {
        .service = &server.service, .scratch = server.scratch, .on_event_loop = true};
    api_call_begin(&server.call, &request);
    while (api_advance(&server.call, &thread) == API_NEEDS_TIME) {
        thread.on_event_loop = false;
    }
    assert_in_range(server.call.status, 200, 201);
    return thread.on_event_loop;
}

/* Puts the map `name`, from the members in `source` and so many profiles and portals. */
static bool put_at_once(const char *name, const char *source, int profiles, int portals) {
    wire_buffer body;
    char text[64];
    wire_buffer_init(&body, NULL);
    WIRE_WRITE(&body, "{\"profiles\":{");
    for (int i = 0; i < profiles; i++) {
        snprintf(text, sizeof text, "%s\"p%d\":{}", i ? "," : "", i);
        wire_write_raw(&body, text);
    }
    WIRE_WRITE(&body, "},");
    for (int i = 0; i < portals; i++) {
        snprintf(text, sizeof text, "%s{\"from\":[%d,%d],\"to\":[%d,%d]}%s",
                 i ? "" : "\"portals\":[", i % 64, i / 64, (i + 9) % 64, i / 64,
                 i + 1 < portals ? "," : "],");
        wire_write_raw(&body, text);
    }
    wire_write_raw(&body, source);
    wire_write(&body, "}", sizeof "}");
    snprintf(text, sizeof text, "/v1/maps/%s", name);
    bool at_once = is_done_at_once(METHOD_PUT, text, body.data);
    wire_buffer_free(&body);
    return at_once;
}

static void profiles_and_portals_count(void **state) {
    (void)state;
    static const char one_block[] = "\"width\":64,\"height\":64";
    static const struct {
        int profiles, portals;
        bool quick;
    } cases[] = {{0, 0, true},  {2, 100, true},  {4, 0, true},
                 {8, 0, false}, {4, 400, false}, {1, 4096, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int profiles = cases[i].profiles;
        assert_int_equal(put_at_once("m", one_block, profiles, cases[i].portals), cases[i].quick);
        assert_int_equal(is_done_at_once(METHOD_POST, "/v1/maps/m/fill", ONE_TILE), cases[i].quick);
        put_at_once("m", one_block, 0, cases[i].portals);
        assert_int_equal(put_at_once("copy", "\"copy_of\":\"m\"", profiles, 0), cases[i].quick);
    }
}

static int open_server(void **state) {
    (void)state;
    offline_settings settings = {wire_limits_from_flags(0, 1 << 20), .history = 1};
    return offline_open(&server, settings) ? 0 : -1;
}

static int close_server(void **state) {
    (void)state;
    offline_close(&server);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(profiles_and_portals_count)};
    return cmocka_run_group_tests(tests, open_server, close_server);
}
