/* The store's pending writes and its shedding, with the test as the journal. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/store/store.h"

typedef struct bench {
    memory_account account;
    store *maps;
    tp_map *map;
} bench;

static int set_up(void **state) {
    bench *self = test_calloc(1, sizeof *self);
    tp_map_options options = tp_map_defaults();
    options.width = options.height = 1;
    assert_int_equal(tp_map_create(&options, NULL, &self->map), TP_OK);
    self->maps = store_create(3, &self->account, NULL);
    assert_true(store_restore(self->maps, "a", self->map, 1, 0));
    *state = self;
    return 0;
}

static int tear_down(void **state) {
    bench *self = *state;
    store_destroy(self->maps);
    tp_map_release(self->map);
    assert_int_equal(self->account.used, 0);
    test_free(self);
    return 0;
}

static void leave_pending(void *journal, store_turn *turn) {
    (void)journal;
    (void)turn;
}

static store_outcome commit(bench *self, store_turn *turn, store_change_kind kind) {
    store_turn *next = NULL;
    store_change change = {.kind = kind, .map = self->map};
    store_outcome outcome = store_commit(self->maps, turn, &change, &next);
    if (outcome == STORE_SETTLED) {
        store_end_turn(self->maps, turn);
    }
    return outcome;
}

static store_outcome change(bench *self, store_turn *turn, const char *name,
                            store_change_kind kind) {
    assert_int_equal(store_begin_turn(self->maps, name, turn), STORE_YOUR_TURN);
    return commit(self, turn, kind);
}

static void fail_write(bench *self, store_turn *turn) {
    turn->failure = "full";
    store_settle(self->maps, turn);
}

static void assert_span(bench *self, const char *name, int64_t oldest, int64_t newest) {
    uint32_t none = 0;
    store_span span = {0};
    store_read(self->maps, name, STORE_NEWEST, NULL, &none, &span);
    assert_int_equal(span.oldest, oldest);
    assert_int_equal(span.newest, newest);
}

static void writers_build_on_pending_writes_and_readers_wait(void **state) {
    bench *self = *state;
    store_set_journal(self->maps, leave_pending, NULL);
    const store_change_kind kinds[] = {STORE_EDIT,   STORE_NO_CHANGE, STORE_EDIT,
                                       STORE_DELETE, STORE_REPLACE,   STORE_EDIT};
    const int64_t newest[] = {2, 2, 3, 0, 1, 2};
    store_turn turns[6];
    for (int i = 0; i < 6; i++) {
        assert_int_equal(change(self, &turns[i], "a", kinds[i]), STORE_PENDING);
    }
    assert_span(self, "a", 1, 1);
    for (int i = 0; i < 6; i++) {
        store_settle(self->maps, &turns[i]);
        assert_span(self, "a", newest[i] > 0, newest[i]);
        assert_int_equal(store_map_count(self->maps), newest[i] > 0);
    }
    assert_int_equal(change(self, turns, "a", STORE_NO_CHANGE), STORE_SETTLED);
}

static void a_failure_dooms_just_the_writes_built_on_it(void **state) {
    bench *self = *state;
    store_set_journal(self->maps, leave_pending, NULL);
    store_turn failed, behind, under_way, elsewhere, later, last;
    change(self, &failed, "a", STORE_REPLACE);
    change(self, &behind, "a", STORE_EDIT);
    change(self, &elsewhere, "b", STORE_REPLACE);
    store_begin_turn(self->maps, "a", &under_way);
    fail_write(self, &failed);
    commit(self, &under_way, STORE_EDIT);
    change(self, &later, "a", STORE_EDIT);
    assert_true(store_is_doomed(&behind) && store_is_doomed(&under_way));
    fail_write(self, &behind);
    assert_false(store_is_doomed(&elsewhere));
    store_settle(self->maps, &elsewhere);
    fail_write(self, &under_way);
    change(self, &last, "a", STORE_EDIT);
    assert_false(store_is_doomed(&later) || store_is_doomed(&last));
    store_settle(self->maps, &later);
    store_settle(self->maps, &last);
    assert_span(self, "a", 1, 3);
}

static void the_versions_superseded_first_are_shed_first(void **state) {
    bench *self = *state;
    const char *edited[] = {"a", "b", "q", "a", "gone", "b", "a", "a"};
    store_turn turn;
    change(self, &turn, "b", STORE_REPLACE);
    change(self, &turn, "q", STORE_REPLACE);
    change(self, &turn, "gone", STORE_REPLACE);
    for (int i = 0; i < 8; i++) {
        change(self, &turn, edited[i], STORE_EDIT);
    }
    change(self, &turn, "gone", STORE_DELETE);
    const int64_t oldest[][3] = {{2, 1, 1}, {2, 2, 1}, {2, 2, 2}, {3, 2, 2},
                                 {3, 3, 2}, {4, 3, 2}, {5, 3, 2}};
    for (int i = 0; i < 7; i++) {
        assert_span(self, "a", oldest[i][0], 5);
        assert_span(self, "b", oldest[i][1], 3);
        assert_span(self, "q", oldest[i][2], 2);
        assert_int_equal(store_shed_history(self->maps), i < 6);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(writers_build_on_pending_writes_and_readers_wait),
        TEST(a_failure_dooms_just_the_writes_built_on_it),
        TEST(the_versions_superseded_first_are_shed_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
