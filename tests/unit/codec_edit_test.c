/* Edits: shapes, conditions, limits, and their form in the changes feed. */
#include "proto/codec/edit.h"
#include "tests/support/wire_session.h"

static void the_feed_gives_edits_as_they_are_taken(void **state) {
    (void)state;
#define EDITS                                                                                      \
    "[{'op':'fill','center':[1,1],'radius':1},{'op':'carve','rect':[-1,0,3,1],'space':'world'},"   \
    "{'op':'paint','tiles':[[7,7],[6,7]],'solid':true,'opaque':false,'cost':255},"                 \
    "{'op':'paint','tiles':[],'cost':1}]"
    expect_reply("edits", "{'edits':" EDITS "}", EDITS);
    assert_non_null(strstr(session_reply(), "{\"changed\":6,\"version\":2,\"hash\":\""));
    expect_reply("paint", "{'opaque':true,'solid':null,'rect':[0,0,0,0],'space':'tiles'}",
                 "[{'op':'paint','rect':[0,0,0,0],'opaque':true}]");
}

static void a_bad_edit_is_named(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"carve", "{}", "center", "needs a shape"},
        {"carve", "{'center':[1,1]}", "radius", "required"},
        {"carve", "{'radius':1}", "center", "required"},
        {"carve", "{'centre':[1,1]}", "centre", "did you mean 'center'"},
        {"carve", "{'center':[1,1],'radius':-1}", "radius", "from 0"},
        {"carve", "{'center':[1,1],'radius':1,'tiles':[]}", "tiles", "one shape"},
        {"carve", "{'rect':[0,0,1,1],'tiles':[]}", "tiles", "one shape"},
        {"carve", "{'rect':[0,0,1,1],'radius':1}", "radius", "without center"},
        {"carve", "{'rect':[0,0,-1,1]}", "rect", "0 or more"},
        {"carve", "{'rect':[0,0,1,1000001]}", "rect", "'world'"},
        {"carve", "{'center':[1,1],'radius':1000001}", "radius", "'world'"},
        {"carve", "{'tiles':[[0,0],[0,-1000001]]}", "tiles[1]", "'world'"},
        {"carve", "{'tiles':[[0,1000000001]],'space':'world'}", "tiles[0]", "1000000000"},
        {"fill", "{'tiles':[],'cost':2}", "cost", "only to paint"},
        {"fill", "{'tiles':[],'op':'fill'}", "op", "no field"},
        {"paint", "{'tiles':[]}", "solid", "at least one"},
        {"paint", "{'tiles':[],'cost':256}", "cost", "1 to 255"},
        {"edits", "{'edits':[{'tiles':[]}]}", "edits[0].op", "required"},
        {"edits", "{'edits':[{'op':'fill','tiles':[]},{'op':'dig'}]}", "edits[1].op",
         "carve, fill"},
        {"edits", "{'edits':[{'op':'fill','tiles':[],'if_version':1}]}", "edits[0].if_version",
         "beside edits"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(cases[i][0], cases[i][1], WIRE_INVALID_FIELD, cases[i][2], cases[i][3]);
    }
    expect_reply("fill", "{'center':[-1e9,0],'radius':1e9,'space':'world'}", "'changed':1,");
}

static void conditions_are_checked(void **state) {
    (void)state;
    expect_reply("fill", "{'tiles':[[0,0]],'if_version':1}", "'version':2");
    expect_refusal("fill", "{'tiles':[],'if_version':1}", WIRE_VERSION_MISMATCH, "", "version 2");
    assert_int_equal(session.error.version, 2);
    expect_refusal("edits", "{'edits':[{'op':'fill','tiles':[]}],'if_hash':'0123456789abcdef'}",
                   WIRE_HASH_MISMATCH, "", "0123456789abcdef");
}

static void limits_hold_on_each_side(void **state) {
    (void)state;
    static const char one[] = "{'op':'fill','tiles':[[0,0]]}";
    static const char whole[] = "{'op':'carve','rect':[-5,-5,9000,9000]}";
    expect_reply("fill", repeated("{'tiles':[", "[0,0]", WIRE_LIMIT_EDIT_TILES, "]}"),
                 "'changed':1");
    expect_refusal("fill", repeated("{'tiles':[", "[0,0]", WIRE_LIMIT_EDIT_TILES + 1, "]}"),
                   WIRE_OVER_LIMIT, "tiles", "split");
    expect_refusal("edits",
                   repeated("{'edits':[{'op':'fill','tiles':[", "[0,0]", WIRE_LIMIT_EDIT_TILES,
                            "]},{'op':'fill','tiles':[[0,0]]}]}"),
                   WIRE_OVER_LIMIT, "edits", "65537");
    expect_reply("edits", repeated("{'edits':[", one, 1024, "]}"), "'changed':0");
    expect_refusal("edits", repeated("{'edits':[", one, 1025, "]}"), WIRE_INVALID_FIELD, "edits",
                   "");

    assert_true(session_call("put", "{'width':512,'height':512}"));
    expect_reply("edits", repeated("{'edits':[", whole, 256, "]}"), "'changed':0");
    expect_refusal("edits", repeated("{'edits':[", whole, 257, "]}"), WIRE_OVER_LIMIT, "edits", "");
    assert_int_equal(session.error.limit, WIRE_LIMIT_EDIT_AREA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(the_feed_gives_edits_as_they_are_taken),
        SESSION_TEST(a_bad_edit_is_named),
        SESSION_TEST(conditions_are_checked),
        SESSION_TEST(limits_hold_on_each_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
