/* Whatever is sent, and whenever memory runs out, the reply is valid JSON and nothing leaks. */
#include <stdio.h>

#include "proto/codec/json.h"
#include "tests/support/wire_session.h"

static const struct {
    const char *target, *body;
} samples[] = {
    {"path",
     "{'from':[0,0],'goals':[{'x':5,'y':5}],'algorithm':'bfs','moves':[[1,1]],'trace':true}"},
    {"path?from=0,0&to=7,7&blocked=1,1,2,2&smooth=true&algorithm=astar&tie=larger_g", NULL},
    {"fov",
     "{'observers':[{'from':[1,1],'radius':3,'shape':'cone','facing':'down'}],'walls':true}"},
    {"batch", "{'blocked':[[3,3]],'queries':[{'query':'field','sources':[[0,0]],'max_cost':900},"
              "{'query':'tile','at':[1,2]},{'query':'overlap','box':[-9,-9,3,3]}]}"},
    {"crowd", "{'ticks':3,'units':[{'at':[0,0],'to':[7,7],'within':1,'memory':5},{'at':[1,1]}],"
              "'avoid':[{'rect':[2,2,1,1],'add':3}]}"},
    {"edits", "{'edits':[{'op':'paint','tiles':[[1,1]],'cost':3},{'op':'fill','rect':[6,0,1,2]}]}"},
    {"carve", "{'center':[1,1],'radius':2,'space':'world'}"},
    {"put", "{'rows':['.\xE2\x96\x88','#\\u2588'],'legend':{'\xE2\x96\x88':{'solid':true}}}"},
    {"put?format=movingai&origin=1,2", "type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n.@\r\nTW\r\n"},
    {"tiles?version=1", NULL},
};

/* With each amount of room left in the arena, every one of its allocations gets to be the one that
 * needs a new block. */
static void fail_each_allocation(const char *target, const char *body) {
    size_t failures = 0;
    for (session.arena_room = 8; session.arena_room < 6000; session.arena_room += 8) {
        for (size_t nth = 1;; nth++) {
            session.failing_allocation = nth;
            bool answered = session_call(target, body);
            if (!allocation_failed(&session.counts)) {
                assert_true(answered);
                break;
            }
            assert_false(answered);
            assert_int_equal(session.error.code, WIRE_OUT_OF_SPACE);
            failures++;
        }
    }
    assert_true(failures > 0);
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        fail_each_allocation(samples[i].target, samples[i].body);
    }
}

static void a_reset_arena_serves_the_same_request_without_allocating(void **state) {
    (void)state;
    const char *body = repeated("{\"queries\":[", "{\"from\":[1,2],\"to\":[3,4]}", 1024, "]}");
    wire_request request = {.body = {body, strlen(body)}, .arena = &session.arena};
    size_t calls = 0;
    for (int round = 0; round < 3; round++) {
        wire_arena_reset(&session.arena, 1 << 20);
        calls = session.counts.calls;
        assert_non_null(wire_parse_body(&request, WIRE_LIMIT_JSON_VALUES, &session.error));
    }
    assert_int_equal(session.counts.calls, calls);
}

static void damage(rng *random, char *text) {
    static const char likely[] = "0123456789-,.e[]{}':\\u%&= \n";
    size_t length = strlen(text);
    size_t at = (size_t)rng_between(random, 0, (int32_t)length);
    if (at == length || rng_chance(random, 25)) {
        memmove(text + at + 1, text + at, length - at + 1);
    } else if (rng_chance(random, 25)) {
        memmove(text + at, text + at + 1, length - at);
        return;
    }
    text[at] = (char)(rng_chance(random, 70) ? likely[rng_between(random, 0, sizeof likely - 2)]
                                             : rng_between(random, 0, 255));
}

static void damaged_requests_get_a_valid_reply(void **state) {
    (void)state;
    rng random = {1};
    for (size_t round = 0; round < 20000; round++) {
        char target[256];
        char body[256];
        size_t sample = round % COUNT_OF(samples);
        snprintf(target, sizeof target, "%s", samples[sample].target);
        snprintf(body, sizeof body, "%s", samples[sample].body ? samples[sample].body : "");
        for (int32_t left = rng_between(&random, 1, 3); left > 0; left--) {
            damage(&random, samples[sample].body ? body : strchr(target, '?') + 1);
        }
        if (session_call(target, samples[sample].body ? body : NULL)) {
            continue;
        }
        /* Nothing that the codec lets through may be left for the library to refuse. */
        assert_null(strstr(session.error.message, "could not be carried out"));
        wire_request reply = {.body = {session.reply.data, session.reply.length},
                              .arena = &session.arena};
        if (!wire_parse_body(&reply, WIRE_LIMIT_JSON_VALUES, &session.error)) {
            fail_msg("%s", session_reply());
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(running_out_of_memory_is_an_error),
        SESSION_TEST(a_reset_arena_serves_the_same_request_without_allocating),
        SESSION_TEST(damaged_requests_get_a_valid_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
