#include "tests/support/wire_files.h"

#include <stdio.h>

static void expect_export(const char *rows) {
    char wanted[1024];
    snprintf(wanted, sizeof wanted, "'rows':[%s]", rows);
    expect_reply("tiles", NULL, wanted);
}

void expect_rows(const char *target, const char *file, const char *rows) {
    expect_reply(target, file, "'hash'");
    expect_export(rows);
}

void expect_bad_files(const char *target, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_refusal(target, cases[i][0], WIRE_BAD_MAP_FILE, "", cases[i][1]);
    }
}

void expect_no_allocation_is_vital(const char *target, const char *file, const char *rows) {
    size_t failures = 0;
    /* Each room moves the point at which the arena first needs a new block. */
    for (session.arena_room = 8; session.arena_room < 6000; session.arena_room += 8) {
        bool reached = true;
        for (size_t nth = 1; reached; nth++) {
            session.failing_allocation = nth;
            bool answered = session_call(target, file);
            reached = allocation_failed(&session.counts);
            session.failing_allocation = 0;
            if (answered) {
                expect_export(rows);
            } else {
                assert_true(reached);
                assert_int_equal(session.error.code, WIRE_OUT_OF_SPACE);
                failures++;
            }
        }
    }
    session.arena_room = 0;
    assert_true(failures > 0);
}
