/* What is kept of signed tokens: their end, and the cache's bound. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "server/access/cache.h"
#include "tests/support/signing.h"

static jwt *make_token(const char *expires, int player, int padding) {
    char claims[8192];
    int length = snprintf(claims, sizeof claims, "{\"exp\":%s,\"maps\":[\"m%d\"],\"may\":[]%*s}",
                          expires, player, padding, "");
    jwt_key key = signing_key();
    wire_buffer text;
    wire_buffer_init(&text, NULL);
    signing_write_part(&text, (wire_text){SIGNING_HEADER, sizeof SIGNING_HEADER - 1});
    WIRE_WRITE(&text, ".");
    signing_write_part(&text, (wire_text){claims, (size_t)length});
    signing_write_signature(&text);
    wire_error error;
    jwt *token = jwt_read(&key, (wire_text){text.data, text.length}, &error);
    wire_buffer_free(&text);
    assert_non_null(token);
    return token;
}

static void test_access_ends_at_the_next_whole_second(void **state) {
    (void)state;
    const struct {
        const char *expires;
        int64_t ends;
    } cases[] = {{"100", 100}, {"100.25", 101}, {"0", 1}, {"-1e999", 1}, {"1e999", 253402300799}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        jwt *token = make_token(cases[i].expires, 0, 0);
        assert_int_equal(token->grant.access_ends, cases[i].ends);
        jwt_release(token);
    }
}

static void test_a_token_is_good_from_nbf_until_before_exp(void **state) {
    (void)state;
    jwt *token = make_token("20.5,\"nbf\":10.5", 0, 0);
    wire_error error;
    assert_false(jwt_check_time(token, 10.499, &error));
    assert_true(jwt_check_time(token, 10.5, &error));
    assert_true(jwt_check_time(token, 20.499, &error));
    assert_false(jwt_check_time(token, 20.5, &error));
    jwt_release(token);
}

static void test_the_oldest_give_way_and_outlive_the_cache(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    static jwt *tokens[COUNT];
    access_cache cache = {0};
    for (int i = 0; i < COUNT; i++) {
        tokens[i] = make_token("100", i, i * 37 % 5000);
        assert_null(access_cache_find(&cache, tokens[i]->text));
        access_cache_add(&cache, tokens[i]);
    }
    size_t held = 0;
    for (int i = 0; i < COUNT; i++) {
        jwt *found = access_cache_find(&cache, tokens[i]->text);
        assert_ptr_equal(found, found || held > 0 ? tokens[i] : NULL);
        held += found ? found->size : 0;
        jwt_release(found);
    }
    assert_in_range(held, ACCESS_CACHE_BYTES / 10 * 9, ACCESS_CACHE_BYTES);
    access_cache_destroy(&cache);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(atomic_load(&tokens[i]->references), 1);
        jwt_release(tokens[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_access_ends_at_the_next_whole_second),
        cmocka_unit_test(test_a_token_is_good_from_nbf_until_before_exp),
        cmocka_unit_test(test_the_oldest_give_way_and_outlive_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
