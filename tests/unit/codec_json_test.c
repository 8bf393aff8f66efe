/* Bodies are strict JSON within the limits, and whatever is written is valid JSON. */
#include <inttypes.h>
#include <stdio.h>

#include "proto/codec/json.h"
#include "tests/support/wire_session.h"

static void what_cjson_would_accept_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'at':[1,1]} x", "nothing may follow"},
        {"{'at':[1,1]}{}", "nothing may follow"},
        {"{'at\\u0000x':[1,1]}", "\\u0000"},
        {"{'at\\uZZZZx':[1,1]}", "not an escape"},
        {"{'at':'\xFF'}", "UTF-8"},
        {"{'at':'\xC0\xAF'}", "UTF-8"},
        {"{'at':'\xED\xA0\x80'}", "UTF-8"},
        {"{'at':'\xF4\x90\x80\x80'}", "UTF-8"},
        {"{'at':'\xE2\x82", "UTF-8"},
        {"{'at':'a\nb'}", "must be escaped"},
        {"{'at':\x01[1,1]}", "expected a value"},
        {"{'at':[01,1]}", "leading zero"},
        {"{'at':[1.,1]}", "lacks a digit"},
        {"{'at':[-.5,1]}", "lacks a digit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal("tile", cases[i][0], WIRE_BAD_JSON, "", cases[i][1]);
    }
    static const char with_nul[] = "{\"at\":[1,1]}\0x";
    assert_false(session_send("tile", with_nul, sizeof with_nul - 1));
    assert_int_equal(session.error.code, WIRE_BAD_JSON);
}

static void bad_json_says_where(void **state) {
    (void)state;
    expect_refusal("tile", "", WIRE_BAD_JSON, "", "empty");
    expect_refusal("tile", " \n", WIRE_BAD_JSON, "", "one JSON object");
    expect_refusal("tile", "[1,2]", WIRE_BAD_JSON, "", "one JSON object");
    expect_refusal("tile", "{\n  at: 1}", WIRE_BAD_JSON, "", "line 2, column 3");
    expect_refusal("tile", "{'at':[1,1],}", WIRE_BAD_JSON, "", "extra comma");
    expect_refusal("tile", "{'at':[1,1]", WIRE_BAD_JSON, "", "before its object is closed");
    expect_refusal("tile", "{'at", WIRE_BAD_JSON, "", "no closing quote");
    expect_refusal("tile", "{'\\ud800':1}", WIRE_BAD_JSON, "", "surrogate");
}

static void a_body_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    expect_reply("tile", "\xEF\xBB\xBF\r\n{ 'a\\u0074' :\t[3.0, 2e0] }\r\n\r\n", "'tile':[3,2]");
    expect_reply("tile", "{'at':{'y':2,'x':-0},'space':null}", "'tile':[0,2]");
}

static void numbers_are_exact_integers(void **state) {
    (void)state;
    expect_refusal("tile", "{'at':[1.5,1]}", WIRE_INVALID_FIELD, "at", "got 1.5");
    expect_refusal("tile", "{'at':[1,-1e999]}", WIRE_INVALID_FIELD, "at", "too large");
    expect_refusal("tile", "{'at':[4294967297,1]}", WIRE_INVALID_FIELD, "at", "4294967297");
    expect_refusal("tile", "{'at':[1,1],'version':1e999}", WIRE_INVALID_FIELD, "version", "large");
    expect_refusal("tile", "{'at':['1',1]}", WIRE_INVALID_FIELD, "at", "got '1'");
}

static void keys_are_exact_and_given_once(void **state) {
    (void)state;
    expect_refusal("tile", "{'at':[1,1],'at':[2,2]}", WIRE_INVALID_FIELD, "at", "twice");
    expect_refusal("tile", "{'at':null,'at':[2,2]}", WIRE_INVALID_FIELD, "at", "twice");
    expect_refusal("tile", "{'AT':[1,1]}", WIRE_INVALID_FIELD, "AT", "did you mean 'at'");
    expect_refusal("tile", "{'at':{'x':1,'x':2}}", WIRE_INVALID_FIELD, "at", "[x, y]");
    expect_refusal("tile", "{'at':{'x':1,'y':2,'z':3}}", WIRE_INVALID_FIELD, "at", "[x, y]");
}

static void limits_hold_before_memory_is_spent(void **state) {
    (void)state;
    expect_refusal("tile", repeated("{'x':[", "0", WIRE_LIMIT_JSON_VALUES - 2, "]}"),
                   WIRE_INVALID_FIELD, "x", "no field");
    expect_refusal("tile", repeated("{", "'x':0", WIRE_LIMIT_JSON_VALUES - 1, "}"),
                   WIRE_INVALID_FIELD, "x", "no field");
    expect_refusal("tile", repeated("{'x':[", "0", WIRE_LIMIT_JSON_VALUES - 1, "]}"),
                   WIRE_TOO_LARGE, "", "262144");
    assert_true(session.counts.bytes_held < 65536);
    expect_refusal("tile", "{'x':[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]}", WIRE_INVALID_FIELD, "x", "");
    expect_refusal("tile", "{'x':[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]}", WIRE_TOO_LARGE, "", "16 deep");
}

static void expect_written(const char *text) {
    assert_string_equal(session_reply(), text);
    wire_buffer_truncate(&session.reply, 0);
}

static void integers_are_written_as_printf_writes_them(void **state) {
    (void)state;
    wire_buffer_truncate(&session.reply, 0);
    for (int64_t i = -10100; i <= 20200; i++) {
        int64_t value = i <= 10100 ? i : (int64_t)rng_mix((uint64_t)i) / (INT64_C(1) << i % 63);
        char text[32];
        snprintf(text, sizeof text, "%" PRId64, value);
        wire_write_integer(&session.reply, value);
        expect_written(text);
    }
    wire_write_integers(&session.reply, (int64_t[]){INT64_MIN, INT64_MAX}, 2);
    expect_written("[-9223372036854775808,9223372036854775807]");
}

static void errors_hold_their_members(void **state) {
    (void)state;
    wire_error error;
    wire_buffer_truncate(&session.reply, 0);
    wire_fail_limit(&error, "a", 7, "\"\\\n\xFF\xC3\xA9");
    wire_write_error(&session.reply, &error);
    expect_written("{\"error\":{\"code\":\"over_limit\",\"field\":\"a\",\"limit\":7,"
                   "\"message\":\"\\\"\\\\\\u000a\xEF\xBF\xBD\xC3\xA9\"}}");
    wire_fail_conflict(&error, WIRE_VERSION_AHEAD, 3, 0xAB, "m");
    wire_write_error(&session.reply, &error);
    expect_written("{\"error\":{\"code\":\"version_ahead\",\"version\":3,"
                   "\"hash\":\"00000000000000ab\",\"message\":\"m\"}}");
    assert_int_equal(wire_code_status(error.code), 409);
}

static void cjson_works_as_usual_outside_a_request(void **state) {
    (void)state;
    size_t calls = session.counts.calls;
    cJSON *list = cJSON_Parse("[1,2]");
    assert_int_equal(cJSON_GetArraySize(list), 2);
    cJSON_Delete(list);
    assert_int_equal(session.counts.calls, calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(what_cjson_would_accept_is_refused),
        SESSION_TEST(bad_json_says_where),
        SESSION_TEST(a_body_reads_the_same_however_it_was_saved),
        SESSION_TEST(numbers_are_exact_integers),
        SESSION_TEST(keys_are_exact_and_given_once),
        SESSION_TEST(limits_hold_before_memory_is_spent),
        SESSION_TEST(integers_are_written_as_printf_writes_them),
        SESSION_TEST(errors_hold_their_members),
        SESSION_TEST(cjson_works_as_usual_outside_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
