/* PUT bodies, export, names, and the routes that read about maps. */
#include "proto/codec/maps.h"
#include "tests/support/wire_session.h"

static void each_form_of_put_makes_its_map(void **state) {
    (void)state;
    expect_reply("put", "{'width':3,'height':2,'solid':true,'tile_size':16,'origin':[-8,4]}",
                 "{'name':'map','width':3,'height':2,'tile_size':16,'origin':[-8,4],'version':1,");
    expect_reply("tiles", NULL, "{'tile_size':16,'origin':[-8,4],'rows':['###','###']}");
    expect_reply("put?_=1", "{'copy_of':'cave-1','version':7}", "'name':'cave-1'");

    assert_true(session_call("put", "{'rows':['.#19~\\ud83c\\udf32 '],'legend':{'~':{'solid':true,"
                                    "'opaque':false},'\xF0\x9F\x8C\xB2':{'solid':true},' ':{},"
                                    "'#':{'cost':40},'9':null}}"));
    tp_tile tiles[7];
    const tp_tile wanted[] = {0, TP_TILE(0, 0, 40), 0, TP_TILE(0, 0, 9), 1, 3, 0};
    assert_int_equal(tp_map_read(session.map, (tp_rect){0, 0, 7, 1}, tiles), TP_OK);
    assert_memory_equal(tiles, wanted, sizeof wanted);
}

static void a_bad_put_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{}", "width", "unless rows or copy_of"},
        {"{'width':4097,'height':1}", "width", "1 to 4096"},
        {"{'width':1,'height':1,'legend':{}}", "legend", "without rows"},
        {"{'width':1,'height':1,'version':1}", "version", "without copy_of"},
        {"{'width':2,'height':1,'tile_size':500000001}", "tile_size", "1000000002"},
        {"{'width':1,'height':2,'origin':[0,999999999]}", "origin", "1000000001"},
        {"{'rows':['.'],'width':1}", "width", "beside rows"},
        {"{'rows':[]}", "rows", "1 to 4096"},
        {"{'rows':['']}", "rows[0]", "1 to 4096"},
        {"{'rows':['.',3]}", "rows[1]", "a string"},
        {"{'rows':['..','.']}", "rows[1]", "same length"},
        {"{'rows':['..','.\xC3\xA9']}", "rows[1]", "U+00E9) at x = 1"},
        {"{'rows':['0']}", "rows[0]", "add it to legend"},
        {"{'rows':['.'],'legend':[]}", "legend", "an object"},
        {"{'rows':['.'],'legend':{'ab':{}}}", "legend.ab", "one Unicode code point"},
        {"{'rows':['.'],'legend':{'a':{},'a':{}}}", "legend.a", "twice"},
        {"{'rows':['.'],'legend':{'a':true}}", "legend.a", "an object"},
        {"{'rows':['.'],'legend':{'a':{'cost':0}}}", "legend.a.cost", "1 to 255"},
        {"{'copy_of':'a/b'}", "copy_of", "a map"},
        {"{'copy_of':'a','rows':['.']}", "rows", "a copy"},
        {"{'copy_of':'a','tile_size':1}", "tile_size", "a copy"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal("put", cases[i][0], WIRE_INVALID_FIELD, cases[i][1], cases[i][2]);
    }
    expect_reply("put", "{'width':2,'height':1,'tile_size':1e9,'origin':[-1e9,0]}", "'width':2");
}

static void max_tiles_holds_on_each_side(void **state) {
    (void)state;
    session.limits.max_tiles = 4;
    assert_true(session_call("put", "{'width':2,'height':2}"));
    assert_true(session_call("put", "{'rows':['..','..']}"));
    expect_refusal("put", "{'width':5,'height':1}", WIRE_OVER_LIMIT, "width", "--max-tiles");
    expect_refusal("put", "{'rows':['.....']}", WIRE_OVER_LIMIT, "rows", "--max-tiles");
    assert_int_equal(session.error.limit, 4);
}

static void every_tile_value_survives_export(void **state) {
    (void)state;
    enum { HEIGHT = 3, VALUES = 1020 };
    static tp_tile tiles[TP_LIMIT_SIDE * HEIGHT];
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        tiles[i] = (tp_tile)(i % VALUES);
    }
    tp_map_options options = tp_map_defaults();
    options.width = TP_LIMIT_SIDE;
    options.height = HEIGHT;
    options.tile_size = 7;
    options.origin = (tp_point){-3, 11};
    options.tiles = tiles;
    tp_map_release(session.map);
    assert_int_equal(tp_map_create(&options, NULL, &session.map), TP_OK);
    uint64_t hash = tp_map_describe(session.map)->hash;

    assert_true(session_call("tiles", NULL));
    size_t length = session.reply.length;
    assert_true(session_send("put", session_reply(), length));
    assert_int_equal(tp_map_describe(session.map)->hash, hash);
    /* Even counting the legend once for every three rows, a full map is within the limit. */
    assert_true(length / HEIGHT * TP_LIMIT_SIDE < WIRE_LIMIT_PUT_BYTES);
}

static bool decodes_name(const char *segment, char *name) {
    return wire_decode_name((wire_text){segment, strlen(segment)}, name, &session.error);
}

static void names_are_decoded_and_checked(void **state) {
    (void)state;
    static const char *const bad[] = {"", ".a", "-a", "a%2Fb", "a%00", "a+b", "caf%C3%A9"};
    char name[WIRE_LIMIT_NAME + 1];
    assert_true(decodes_name("A%2e1_-", name));
    assert_string_equal(name, "A.1_-");
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(decodes_name(bad[i], name));
        assert_string_equal(session.error.field, "name");
    }
    assert_false(decodes_name("a%4", name));
    assert_int_equal(session.error.code, WIRE_BAD_REQUEST);
    char letters[300] = {0};
    for (size_t length = 1; length < sizeof letters; length++) {
        letters[length - 1] = 'x';
        assert_int_equal(decodes_name(letters, name), length <= WIRE_LIMIT_NAME);
    }
}

#define URL(text) (&(wire_request){{text, sizeof(text) - 1}, .arena = &session.arena})

static void query_strings_have_their_defaults_and_ranges(void **state) {
    (void)state;
    wire_error *error = &session.error;
    wire_list list;
    assert_true(wire_decode_list(URL(""), &list, error));
    assert_string_equal(list.after, "");
    assert_int_equal(list.limit, 100);
    assert_true(wire_decode_list(URL("after=12&limit=1000"), &list, error));
    assert_string_equal(list.after, "12");
    assert_false(wire_decode_list(URL("limit=1001"), &list, error));

    wire_changes changes;
    assert_true(
        wire_decode_changes(URL("since=5000000000&if_hash=0000000000000100"), &changes, error));
    assert_int_equal(changes.since, 5000000000);
    assert_int_equal(changes.if_hash.value, 256);
    assert_false(wire_decode_changes(URL("limit=1"), &changes, error));
    assert_string_equal(error->field, "since");

    int64_t version = 0;
    assert_true(wire_decode_export(URL("version=3"), &version, error));
    assert_int_equal(version, 3);
    assert_true(wire_decode_no_parameters(URL("_=1&_=2"), error));
    assert_false(wire_decode_no_parameters(URL("version=3"), error));
    assert_string_equal(error->field, "version");
}

static void the_feed_lists_each_version(void **state) {
    (void)state;
    wire_buffer_truncate(&session.reply, 0);
    wire_write_changes_begin(&session.reply, 3, 3);
    wire_write_changes_item(&session.reply, 2, 2, (wire_text){"[]", 2});
    wire_write_changes_item(&session.reply, 3, 3, (wire_text){"[]", 2});
    wire_write_changes_end(&session.reply);
    assert_string_equal(session_reply(),
                        "{\"version\":3,\"hash\":\"0000000000000003\",\"changes\":["
                        "{\"version\":2,\"hash\":\"0000000000000002\",\"edits\":[]},"
                        "{\"version\":3,\"hash\":\"0000000000000003\",\"edits\":[]}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(each_form_of_put_makes_its_map),
        SESSION_TEST(a_bad_put_is_named),
        SESSION_TEST(max_tiles_holds_on_each_side),
        SESSION_TEST(every_tile_value_survives_export),
        SESSION_TEST(names_are_decoded_and_checked),
        SESSION_TEST(query_strings_have_their_defaults_and_ranges),
        SESSION_TEST(the_feed_lists_each_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
