/* Tiled maps: layers, chunks, tilesets and refusals. import_tiled_cells_test.c has the encodings.
 */
#include "proto/import/format.h"
#include "tests/support/wire_files.h"

#define BY_LAYER "put?format=tiled&solid_layer=w"
#define BY_PROPERTY "put?format=tiled&solid_property=p"

#define MAP(content) "<map orientation='orthogonal' width='4' height='1'>\n" content "</map>"
#define ENDLESS(content) "<map width='9' height='9' infinite='1'>\n" content "</map>"
#define LAYER(name, data) "<layer name='" name "'><data encoding='csv'>" data "</data></layer>\n"
#define CHUNK(x, y, data) "<chunk x='" #x "' y='" #y "' width='2' height='1'>" data "</chunk>"
#define TILESET(first, tiles) "<tileset firstgid='" #first "'>" tiles "</tileset>\n"
#define EXTERNAL(first) "<tileset firstgid='" #first "' source='far.tsx'/>\n"
#define TILE(id, name, value)                                                                      \
    "<tile id='" #id "'><properties><property name='" name "' value='" value                       \
    "'/></properties></tile>"

#define JSON(layers, tilesets)                                                                     \
    "{'width':4,'height':1,\n'layers':[" layers "],\n'tilesets':[" tilesets "]}"
#define JSON_LAYER(name, data) "{'type':'tilelayer','name':'" name "','data':[" data "]}"

static void walls_are_the_tile_layers_of_that_name(void **state) {
    (void)state;
    static const char *const files[] = {
        MAP(LAYER("w", "1,0,9,0") LAYER("ww", "1,1,1,1") LAYER("W", "not read")),
        MAP(LAYER("w", "1,0,0,0") "<group name='w'><group>" LAYER("w",
                                                                  "0,0,1,0") "</group></group>"),
        MAP(EXTERNAL(1) "<objectgroup name='w'/>" LAYER("w", "2147483649,2147483648,4026531841,0")),
        MAP("<layer name='w' visible='0' offsetx='3.5' x='2' width='1'><data><tile "
            "gid='1'/></data></layer>" LAYER("w", "1,0,0,0")),
        "<map orientation='isometric' width='4' height='1'>" LAYER("w", "1,0,1,0") "</map>",
        "<map orientation='oblique' skewx='8' width='4' height='1'>" LAYER("w", "1,0,1,0") "</map>",
        JSON(JSON_LAYER("w", "1,0,0,0") ",{'type':'group','layers':[" JSON_LAYER(
                 "w", "0,0,2147483649,0") "]}," JSON_LAYER("x", "1,1,1,1"),
             ""),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_rows(BY_LAYER, files[i], "'#.#.'");
    }
}

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-8'?>\r\n" MAP(
            LAYER("\xC3\xA9 1", "\r\n1,0,\r\n1,0,\r\n")) "\r\n\r\n",
        "\n <?xml version='1.0' encoding='ISO-8859-1'?>\r" MAP(LAYER("\xE9 1", " 1 ,\t0,\r1,0")),
        "<!DOCTYPE map SYSTEM 'absent.dtd'>" MAP(
            LAYER("&#233; 1", "1,0,<!-- 5, --><![CDATA[1,0]]>")),
        "\xEF\xBB\xBF\r\n" JSON(JSON_LAYER("\xC3\xA9 1", "\r\n 1, 0,\r\n\t1.0, 0\r\n"), "") "\r\n",
        JSON(JSON_LAYER("\\u00e9 1", "'1','0','1','0'"), "{'a':['1]',']','{']}"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_rows("put?format=tiled&solid_layer=%C3%A9+1", files[i], "'#.#.'");
    }
    expect_refusal("put?format=tiled&solid_layer=e%CC%81+1", files[0], WIRE_BAD_MAP_FILE, "",
                   "an accent");
}

static const char *const property_files[] = {
    MAP(TILESET(1, TILE(0, "p", "true") TILE(1, "p", "false") TILE(1, "q", "true"))
            LAYER("a", "1,2,0,3") LAYER("b", "2,0,3221225473,0")),
    /* Out of order, with an id that runs into the next tileset, and tiles that are not placed. */
    MAP(TILESET(11, TILE(1, "p", " True ") TILE(2, "p", "maybe")) EXTERNAL(21)
            TILESET(1, TILE(10, "p", "true")) LAYER("a", "12,11,12,2")),
    MAP(TILESET(1, "<tile id='0'><properties><property name='p'>true</property></properties></tile>"
                   "<tile id='1'><objectgroup><properties><property name='p' "
                   "value='true'/></properties></objectgroup></tile>") LAYER("a", "1,2,1,0")),
    JSON(JSON_LAYER("a", "1,2,6,5"),
         "{'firstgid':1,'tiles':[{'id':0,'properties':[{'name':'p','type':'bool','value':true}]},{'"
         "id':1,'properties':[{'name':'p','value':false}]}]},"
         "{'firstgid':5,'tiles':[{'id':1,'properties':[{'name':'p','value':'true'}]}]},{'firstgid':"
         "9,'source':'far.tsj'}"),
    JSON(JSON_LAYER("a", "1,2,3,4"),
         "{'firstgid':1,'tileproperties':{'0':{'p':true},'1':{'p':'false'},'2':{'p':'true'}},'"
         "tiles':{'3':{'terrain':[0,-1,0,0]}}}"),
    JSON(JSON_LAYER("a", "1,2,1,0"), "{'firstgid':1,'tiles':{'0':{'properties':{'p':true}}}}"),
};

static void walls_are_the_tiles_with_that_property(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(property_files); i++) {
        expect_rows(BY_PROPERTY, property_files[i], "'#.#.'");
    }
    expect_rows(BY_PROPERTY, MAP(TILESET(1, TILE(0, "p", "false")) LAYER("a", "1,1,1,1")),
                "'....'");
}

static void a_property_that_cannot_be_told_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {MAP(TILESET(1, TILE(0, "a", "1") TILE(1, "a", "1") TILE(1, "b", "1"))
                 LAYER("a", "1,0,0,0")),
         "the property 'p'; its tiles have 'a', 'b'"},
        {MAP(TILESET(1, TILE(0, "p", "true")) EXTERNAL(5) LAYER("a", "1,0,0,7")),
         "line 3: layer 'a' places tiles of the external tileset 'far.tsx'"},
        {JSON(JSON_LAYER("a", "1,0,0,0"), "{'firstgid':1,'source':'far.tsj'}"),
         "line 3: layer 'a'"},
        {MAP(TILESET(1, TILE(0, "p", "yes")) LAYER("a", "1,0,0,0")), "line 2: tile 0 has 'yes'"},
        {MAP(TILESET(5, TILE(0, "p", "true")) LAYER("a", "4,0,0,0")),
         "tile 4, which is in no tileset"},
        {MAP(TILESET(1, "") TILESET(1, "") LAYER("a", "0,0,0,0")), "line 3: two tilesets"},
        {MAP("<tileset/>"), "line 2: firstgid is missing"},
        {JSON("", "{'firstgid':1,'tileproperties':{'x':{}}}"), "id must be an integer"},
        {MAP(""), "no tile layers"},
    };
    expect_bad_files(BY_PROPERTY, cases, COUNT_OF(cases));
}

static const char *const endless_files[] = {
    ENDLESS(LAYER("w", CHUNK(-2, -1, "0,1") "\n" CHUNK(0, 0, "1,0"))
                LAYER("floor", CHUNK(2, 1, "1,1")) LAYER("w", "\n")),
    "{'infinite':true,'layers':[{'name':'w','startx':-2,'starty':-1,'width':4,'height':2,'chunks':["
    "{'x':-2,'y':-1,'width':2,'height':1,'data':[0,1]},{'x':0,'y':0,'width':2,'height':1,'data':[1,"
    "0]}]},"
    "{'name':'w','width':0,'height':0,'chunks':[]},"
    "{'name':'floor','chunks':[{'x':2,'y':1,'width':2,'height':1,'data':[1,1]}]}]}",
};
#define ENDLESS_ROWS "'.#....','..#...','......'"

static void an_infinite_map_spans_the_chunks_of_every_layer(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(endless_files); i++) {
        const char *file = endless_files[i];
        expect_rows(BY_LAYER, file, ENDLESS_ROWS);
        expect_reply(BY_LAYER "&tile_size=16", file, "'origin':[-32,-16]");
        expect_reply(BY_LAYER "&origin=0,0", file, "'origin':[0,0]");
    }
    expect_rows(BY_LAYER, ENDLESS(LAYER("w", "") LAYER("floor", CHUNK(0, 0, "1,1"))), "'..'");
    static const char far[] = ENDLESS(LAYER("w", CHUNK(-2000000000, 0, "0,1")));
    expect_refusal(BY_LAYER, far, WIRE_INVALID_FIELD, "origin", "give origin");
    expect_rows(BY_LAYER "&origin=0,0", far, "'.#'");
}

static void a_bad_file_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\r\n", "empty"},
        {"-1,-1\n", "format=csv"},
        {"\n\n<tileset/>", "line 3: the file holds a <tileset>"},
        {"{'type':'tileset'}", "not a Tiled map"},
        {"{'__header__':{}}", "LDtk"},
        {"<map width='4' height='1'>\n<layer>", "line 2: bad XML"},
        {"{\r'layers':[1,\r2", "line 3"},
        {"{'a':[1,2],\n'layers':[],}", "line 2"},
        {"<map orientation='hexagonal'/>", "line 1: the map"},
        {"{'orientation':'staggered','layers':[]}", "'staggered'; only orthogonal, isometric"},
        {"<map width='4'/>", "height is missing"},
        {"<map width='0' height='1'/>", "width must be an integer from 1"},
        {"<map width='4097' height='1'>" LAYER("w", "0") "</map>", "each side must be 1 to 4096"},
        {MAP(LAYER("a", "0") "<group>" LAYER("b", "0") "</group>" LAYER("a", "0")),
         "no layer 'w'; the tile layers are 'a', 'b'"},
        {MAP(LAYER("a", "0") "<objectgroup name='w'/>"), "line 3: layer 'w' holds objects"},
        {JSON("{'name':'{','type':'imagelayer'},\n{'name':'w','type':'group'}", ""),
         "line 3: layer 'w' is a group"},
        {MAP("<layer name='w'/>"), "line 2: layer 'w' has no data"},
        {JSON(JSON_LAYER("w", ""), ""), "has no data"},
        {JSON(JSON_LAYER("w", "[0,0,0,0]"), ""), "one list of integers"},
        {JSON("1", ""), "layers must be a list of objects"},
        {MAP(LAYER("w", "0,0,0")),
         "line 2: the data of layer 'w' has 3 cells, but its size is 4 by 1"},
        {MAP(LAYER("w", "0,0,0,0,0")), "more than 4 cells"},
        {MAP(LAYER("w", "\r\n0,0,\r\n-1,0")), "line 4: '-1'"},
        {MAP(LAYER("w", "0,,0,0")), "'' in the data"},
        {"{'width':'\\f4','height':1,'layers':[" JSON_LAYER("w", "0,0,0,0") "]}",
         "width must be an integer"},
        {JSON(JSON_LAYER("w", "0,0,0,4294967296"), ""), "line 2: '4294967296'"},
        {MAP(LAYER("w", "<tile/>")), "both an encoding and <tile>"},
        {MAP(LAYER("w", "0,0,0,0</data><data>0,0,0,0")), "its data twice"},
        {MAP("<layer name='w' x='1'><data>0,0,0,0</data></layer>"), "reaches outside"},
        {MAP("<layer name='w'><data encoding='hex'>0</data></layer>"), "unknown encoding 'hex'"},
        {MAP("<layer name='w'><data encoding='base64' compression='lz4'>AA</data></layer>"),
         "unknown compression 'lz4'"},
        {MAP("<layer name='w'><data encoding='base64'>\nAA=A</data></layer>"), "line 3: '='"},
        {ENDLESS(LAYER("w", "")), "infinite and has no tiles"},
        {ENDLESS(LAYER("w", CHUNK(-2147483648, 0, "0,1") CHUNK(2147483647, 0, "0,1"))),
         "4294967297 by 1"},
    };
    expect_bad_files(BY_LAYER, cases, COUNT_OF(cases));
    expect_refusal("put?format=tiled", MAP(""), WIRE_INVALID_FIELD, "solid_layer", "either");
    expect_refusal(BY_LAYER "&solid_property=p", MAP(""), WIRE_INVALID_FIELD, "solid_property",
                   "not both");
}

static void no_entity_is_expanded(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<!DOCTYPE map [<!ENTITY a '0,0,'><!ENTITY b '&a;&a;'>]>" MAP(LAYER("w", "&b;")),
         "DOCTYPE"},
        {"<!DOCTYPE map [<!ENTITY a SYSTEM 'absent.txt'>]>" MAP(LAYER("w", "&a;")), "DOCTYPE"},
        {"<!DOCTYPE map [<!ATTLIST tile gid CDATA '1'>]>" MAP(""), "DOCTYPE"},
        {"<!DOCTYPE map SYSTEM 'absent.dtd'>" MAP(LAYER("w", "&a;")), "line 2: the entity &a;"},
    };
    expect_bad_files(BY_LAYER, cases, COUNT_OF(cases));
}

static void nesting_is_limited_only_far_beyond_that_of_requests(void **state) {
    (void)state;
    wire_buffer file;
    wire_buffer_init(&file, NULL);
    wire_write_raw(&file, "{'width':4,'height':1,'layers':[");
    for (int depth = 0; depth < 100; depth++) {
        wire_write_raw(&file, "{'type':'group','layers':[");
    }
    wire_write_raw(&file, JSON_LAYER("w", "1,0,1,0"));
    for (int depth = 0; depth <= 100; depth++) {
        wire_write_raw(&file, "]}");
    }
    wire_write(&file, "", 1);
    expect_rows(BY_LAYER, file.data, "'#.#.'");
    wire_buffer_free(&file);
    expect_refusal(BY_LAYER, repeated("{'a':", "[0", 300, ""), WIRE_BAD_MAP_FILE, "", "256 deep");
    expect_refusal(BY_LAYER, repeated("<map infinite='1'>", "<group>", 300, ""), WIRE_BAD_MAP_FILE,
                   "", "256 deep");
}

static void a_list_of_cells_takes_memory_in_line_with_its_text(void **state) {
    (void)state;
    const char *file =
        repeated("{'width':1024,'height':512,'layers':[{'name':'w','data':[", "0", 1 << 19, "]}]}");
    expect_reply(BY_LAYER, file, "'width':1024,'height':512");
    assert_true(session.counts.bytes_held < 8 * strlen(file));
    expect_refusal(BY_LAYER, "<map width='4096' height='4096'>" LAYER("w", "1") "</map>",
                   WIRE_BAD_MAP_FILE, "", "has 1 cells");
    assert_true(session.counts.bytes_held < 65536);
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    expect_no_allocation_is_vital(BY_PROPERTY, property_files[1], "'#.#.'");
    expect_no_allocation_is_vital(BY_PROPERTY, property_files[3], "'#.#.'");
    expect_no_allocation_is_vital(BY_LAYER, endless_files[1], ENDLESS_ROWS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(walls_are_the_tile_layers_of_that_name),
        SESSION_TEST(a_file_reads_the_same_however_it_was_saved),
        SESSION_TEST(walls_are_the_tiles_with_that_property),
        SESSION_TEST(a_property_that_cannot_be_told_is_refused),
        SESSION_TEST(an_infinite_map_spans_the_chunks_of_every_layer),
        SESSION_TEST(a_bad_file_is_refused_with_its_cause),
        SESSION_TEST(no_entity_is_expanded),
        SESSION_TEST(nesting_is_limited_only_far_beyond_that_of_requests),
        SESSION_TEST(a_list_of_cells_takes_memory_in_line_with_its_text),
        SESSION_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
