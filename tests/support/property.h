/* Seeded property tests that say which case failed.
 *
 * TILEPATH_TEST_ROUNDS=N multiplies the rounds; TILEPATH_TEST_SEED=N replays one of them. */
#ifndef TESTS_SUPPORT_PROPERTY_H
#define TESTS_SUPPORT_PROPERTY_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <tilepath.h>

#include "tests/support/flat_map.h"
#include "tests/support/rng.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct property {
    void (*round)(rng *random);
    long rounds;
} property;

void property_run(void **state);

/* A cmocka test that calls `round` with each seed from 1 to `rounds`. */
#define PROPERTY(round, rounds)                                                                    \
    {                                                                                              \
        .name = #round, .test_func = property_run, .initial_state = &(property) {                  \
            round, rounds                                                                          \
        }                                                                                          \
    }

/* Starts the description that a failure prints. `flat` must last until the next call. */
void property_case(const flat_map *flat);
void property_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void property_note_points(const char *name, const tp_point *points, uint32_t count);

_Noreturn void property_fail(int64_t actual, int64_t expected, const char *text, const char *file,
                             int line);

static inline void property_expect(int64_t actual, int64_t expected, const char *text,
                                   const char *file, int line) {
    if (actual != expected) {
        property_fail(actual, expected, text, file, line);
    }
}

#define EXPECT_EQUAL(actual, expected)                                                             \
    property_expect((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define EXPECT(condition) EXPECT_EQUAL(condition, true)
#define EXPECT_OK(call) EXPECT_EQUAL(call, TP_OK)
#define EXPECT_POINT(actual, expected)                                                             \
    (EXPECT_EQUAL((actual).x, (expected).x), EXPECT_EQUAL((actual).y, (expected).y))

void expect_points(const char *name, const tp_point *actual, uint32_t actual_count,
                   const tp_point *expected, uint32_t expected_count);

/* calloc() that cannot fail. */
void *zeroed_array(size_t count, size_t size);

#endif
