/* cJSON has global hooks and a global error pointer, yet threads never see each other's. */
#include <pthread.h>
#include <stdio.h>

#include "proto/codec/json.h"
#include "tests/support/counting_allocator.h"
#include "tests/support/property.h"

enum { THREADS = 4, ROUNDS = 2000 };

typedef struct parser {
    pthread_t thread;
    int padding;
    int right_answers;
    allocation_counts counts;
} parser;

static void *parse_bad_bodies(void *argument) {
    parser *self = argument;
    tp_allocator allocator = counting_allocator(&self->counts);
    wire_arena arena;
    wire_arena_init(&arena, &allocator);
    char body[64];
    char place[32];
    snprintf(body, sizeof body, "{\"a\":%*s[1 2]}", self->padding, "");
    snprintf(place, sizeof place, "column %d:", 9 + self->padding);
    wire_request request = {.body = {body, strlen(body)}, .arena = &arena};
    for (int round = 0; round < ROUNDS; round++) {
        wire_error error;
        self->right_answers += !wire_parse_body(&request, WIRE_LIMIT_JSON_VALUES, &error) &&
                               strstr(error.message, place);
        wire_arena_free(&arena);
    }
    return NULL;
}

static void each_thread_has_its_own_memory_and_faults(void **state) {
    (void)state;
    parser parsers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        parsers[i] = (parser){.padding = i};
        assert_int_equal(pthread_create(&parsers[i].thread, NULL, parse_bad_bodies, &parsers[i]),
                         0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(parsers[i].thread, NULL), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(parsers[i].right_answers, ROUNDS);
        assert_int_equal(parsers[i].counts.calls, ROUNDS);
        assert_int_equal(parsers[i].counts.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_thread_has_its_own_memory_and_faults)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
