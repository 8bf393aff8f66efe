/* The memory of reading a level by rules. tests/http/test_levels.py has the rules themselves. */
#include "proto/import/upload.h"
#include "tests/support/wire_files.h"

#define WALLS "'rules':[{'set':{'solid':true}},{'values':[9],'set':{'cost':2,'kind':1}}]}"
#define TILED                                                                                      \
    "{'format':'tiled','tilesets':{'a.tsx':'<tileset><tile id=\\'0\\' type=\\'a\\'/></tileset>'}," \
    "'file':'<map width=\\'3\\' height=\\'1\\' tilewidth=\\'8\\' tileheight=\\'8\\'>"              \
    "<tileset firstgid=\\'1\\' source=\\'a.tsx\\'/><objectgroup>"                                  \
    "<object gid=\\'1\\' y=\\'8\\' width=\\'8\\' height=\\'8\\'/>"                                 \
    "<object><polygon points=\\'16,0 30,0 16,14\\'/></object></objectgroup></map>',"
#define LDTK                                                                                       \
    "{'format':'ldtk','file':'{\\'layerInstances\\':[{\\'__type\\':\\'IntGrid\\',"                 \
    "\\'__cWid\\':3,\\'__cHei\\':1,\\'intGridCsv\\':[1,0,2]}]}',"

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    expect_no_allocation_is_vital("put", TILED WALLS, "'#.#'");
    expect_no_allocation_is_vital("put", LDTK WALLS, "'#.#'");
    expect_no_allocation_is_vital(
        "put",
        "{'legend':{'0':{},'1':{'solid':true}},'rows':[[1,0,1.0"
        "00000000000000000000000000000000000000000000000000000000000000000]]}",
        "'#.#'");
}

static void a_listing_is_whole_or_out_of_space(void **state) {
    (void)state;
    for (session.arena_room = 8; session.arena_room < 12000; session.arena_room += 40) {
        for (session.failing_allocation = 1; session.failing_allocation < 4;
             session.failing_allocation++) {
            assert_false(session_call("put", TILED "'rules':[]}"));
            assert_true(session.error.code == WIRE_OUT_OF_SPACE || session.reply.failed ||
                        strstr(session_reply(), "\"classes\":[{\"name\":\"a\",\"count\":1}]"));
        }
    }
}

static void rows_of_integers_take_memory_in_line_with_their_text(void **state) {
    (void)state;
    static char row[2 * TP_LIMIT_SIDE + 2];
    memcpy(row, repeated("[", "0", TP_LIMIT_SIDE, "]"), sizeof row);
    const char *body = repeated("{'legend':{'0':{}},'rows':[", row, 256, "]}");
    expect_reply("put", body, "'width':4096,'height':256");
    assert_true(session.counts.bytes_held < 4 * strlen(body));
}

static void a_level_is_never_read_in_haste(void **state) {
    (void)state;
    static const char level[] = "{\"f\\u006frmat\":\"csv\",\"f\\u0069le\":\"1\",\"rules\":[]}";
    static const char rows[] = "{\"rows\":[\".\"],\"format\":null}";
    wire_request request = {
        .body = {level, sizeof level - 1}, .limits = session.limits, .arena = &session.arena};
    wire_put put;
    assert_false(wire_decode_quick_put(&request, &put, &session.error));
    assert_int_equal(session.error.code, WIRE_BUSY);
    request.body = (wire_text){rows, sizeof rows - 1};
    assert_true(wire_decode_quick_put(&request, &put, &session.error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(running_out_of_memory_is_an_error),
        SESSION_TEST(a_listing_is_whole_or_out_of_space),
        SESSION_TEST(rows_of_integers_take_memory_in_line_with_their_text),
        SESSION_TEST(a_level_is_never_read_in_haste),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
