/* One map behind the codec, with no socket and no store. */
#ifndef TESTS_SUPPORT_WIRE_SESSION_H
#define TESTS_SUPPORT_WIRE_SESSION_H

#include "proto/codec/request.h"
#include "tests/support/counting_allocator.h"
#include "tests/support/property.h"

typedef struct wire_session {
    allocation_counts counts; /* of the arena and the reply */
    wire_arena arena;
    wire_buffer reply;
    wire_error error;
    wire_limits limits;
    tp_map *map;
    int64_t version;
    tp_scratch *scratch;
    size_t arena_room;         /* unless 0, each request starts with only this much in the arena */
    size_t failing_allocation; /* unless 0, this one of each request's fails, counting from 1 */
} wire_session;

extern wire_session session;

/* A test that starts with an open 8 by 8 map, and must end with nothing leaked. */
#define SESSION_TEST(test) cmocka_unit_test_setup_teardown(test, session_open, session_close)
int session_open(void **state);
int session_close(void **state);

/* `target` is "put", "path", "batch", "carve", "tiles" and so on, with any query string. A NULL
 * body makes it a GET. The reply, or the encoded error, is then the session's. */
bool session_send(const char *target, const char *body, size_t length);

/* The same for a body in which ' stands for ". It does so in all that follows, too. */
bool session_call(const char *target, const char *body);

/* The reply as a string, which lasts until the next call. */
const char *session_reply(void);

/* The call succeeds, and its reply holds `part`. */
void expect_reply(const char *target, const char *body, const char *part);

/* The call fails with that code and field, and its message holds `part`. */
void expect_refusal(const char *target, const char *body, wire_code code, const char *field,
                    const char *part);

/* `before`, `count` of `item` between commas, and `after`. It lasts until the next such call. */
const char *repeated(const char *before, const char *item, size_t count, const char *after);

#endif
