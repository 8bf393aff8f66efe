/* Moving AI .map files. */
#include "proto/import/format.h"
#include "tests/support/wire_session.h"

#define PUT "put?format=movingai"
#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        HEADER ".GS@\nOTW.\n",
        HEADER ".GS@\nOTW.",
        HEADER ".GS@ \nOTW.\t\n \n\n",
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n\r\n",
        "type octile\rheight 2\rwidth 4\rmap\r.GS@\rOTW.\r",
        "type\toctile\nwidth  4 \nheight 2\nmap\n.GS@\nOTW.\n",
    };
    assert_true(session_call("put", "{'rows':['...#','##~.'],'tile_size':8,'origin':[-1,2],"
                                    "'legend':{'~':{'solid':true,'opaque':false}}}"));
    uint64_t hash = tp_map_describe(session.map)->hash;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_reply(PUT "&tile_size=8&origin=-1,2", files[i], "'width':4,'height':2");
        assert_int_equal(tp_map_describe(session.map)->hash, hash);
    }
}

static void a_bad_file_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"\xFF\xFEt", "UTF-16"},
        {"....\n....\n", "line 1: expected type"},
        {"type octileheight 2width 4map........", "--data-binary"},
        {"type hex\nmap\n", "line 1: type must be octile"},
        {"type octile\nheight 2\nmap\n", "line 3: the header has no width"},
        {"type octile\nheight 2\nheight 2\n", "line 3: height is given twice"},
        {"type octile\nheight two\n", "line 2: height must be"},
        {"type octile\nheight 4097\n", "line 2: height must be an integer from 1 to 4096"},
        {"type octile\nheight 2\nwidth 4\n", "no 'map' line"},
        {HEADER "....\n...\n", "line 6: the row has 3 tiles"},
        {HEADER ".....\n....\n", "line 5: the row has 5 tiles"},
        {HEADER "\n....\n....\n", "line 5: the row has 0 tiles"},
        {HEADER "....\r\n..#.\r\n", "line 6: '#' (U+0023) at x = 2"},
        {HEADER "....\n", "ends after 1 rows"},
        {HEADER "....\n....\n....\n", "line 7: there are more rows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(PUT, cases[i][0], WIRE_BAD_MAP_FILE, "", cases[i][1]);
    }
}

static void the_url_is_checked(void **state) {
    (void)state;
    static const char file[] = HEADER "....\n....\n";
    expect_refusal("put", file, WIRE_BAD_JSON, "", "?format=movingai");
    expect_refusal("put?fromat=movingai", file, WIRE_INVALID_FIELD, "fromat", "mean 'format'");
    expect_refusal("put?format=MovingAI", file, WIRE_INVALID_FIELD, "format", "mean 'movingai'");
    expect_refusal(PUT "&solid=1", file, WIRE_INVALID_FIELD, "solid", "no parameter");
    expect_refusal(PUT "&tile_size=1000000000", file, WIRE_INVALID_FIELD, "tile_size", "limit");
    expect_refusal("put?tile_size=2", "{'rows':['.']}", WIRE_INVALID_FIELD, "tile_size", "body");
}

static void a_header_alone_spends_no_memory(void **state) {
    (void)state;
    static const char huge[] = "type octile\nheight 4096\nwidth 4096\nmap\n";
    expect_refusal(PUT, huge, WIRE_BAD_MAP_FILE, "", "ends after 0 rows");
    assert_true(session.counts.bytes_held < 65536);
    session.limits.max_tiles--;
    expect_refusal(PUT, huge, WIRE_OVER_LIMIT, "", "--max-tiles");
    assert_true(session.counts.bytes_held < 65536);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(a_file_reads_the_same_however_it_was_saved),
        SESSION_TEST(a_bad_file_is_refused_with_its_line),
        SESSION_TEST(the_url_is_checked),
        SESSION_TEST(a_header_alone_spends_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
