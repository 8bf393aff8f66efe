/* The text and csv formats. */
#include "proto/import/format.h"
#include "tests/support/wire_files.h"

#define TEXT "put?format=text"
#define CSV "put?format=csv&solid=1,12"

static void text_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        ".#3\n#.9\n", ".#3\n#19", "\n.#3 \n#.9\t\n \n\n", "\xEF\xBB\xBF.#3\r\n#.9\r\n\r\n",
        ".#3\r#.9\r",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_rows(TEXT, files[i], "'.#3','#.9'");
    }
}

static void bad_text_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {" \n", "empty"},
        {"\xFF\xFE.", "UTF-16"},
        {"...\n..\n", "line 2: the row has 2 tiles, but the first has 3"},
        {"\n...\r\n....\r\n", "line 3: the row has 4 tiles"},
        {"...\n\n...\n", "line 2: a blank line"},
        {"...\n.0.\n", "line 2: '0' (U+0030) at x = 1"},
        {"..\n.\xE2\x96\x88\n", "(U+2588) at x = 1"},
        {" # \n # \n", "line 1: ' ' (U+0020) at x = 0"},
    };
    expect_bad_files(TEXT, cases, COUNT_OF(cases));
}

static void csv_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "0,1,2\n12,0,-1\n",
        "0,1,2,\n12,0,-1",
        "0,1,2,\n12,0,-1,\n",
        "\xEF\xBB\xBF 0,1,2\r\n12,0,-1\r\n\r\n",
        "0,1,2\r12,0,-1\r",
        "0,1,2\r\r\n12,0,-1\r\r\n",
        "\n0;1;2\n12;0;-1\n",
        "sep=;\r\n0;1;2\r\n12;0;-1\r\n",
        "0\t1\t2\t\n12\t0\t-1\n",
        " 0,\t1,  2 , \n12,\t0, -1\n",
        "'0', '1',' 2 '\n'12','0','-1',''\n",
        ",,,,\n0,1,2,,\n12,0,-1,,\n,,,,\n",
        "00,+1,2.0\n012,0.000,-1.00\n",
        "0.000000000000000000e+00,1.000000000000000000e+00,2E0\n1.2E+01,0,-1e0\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_rows(CSV, files[i], "'.#.','#..'");
    }
}

static void csv_takes_the_values_of_either_kind(void **state) {
    (void)state;
    expect_rows("put?format=csv&open=0", "0,1,2\n12,0,-1\n", "'.##','#.#'");
    expect_rows("put?format=csv&open=12,-1,2", "0,1,2\n12,0,-1\n", "'##.','.#.'");
    expect_rows(CSV, "1\n0\n", "'#','.'");
    /* Tiled's 1 flipped in three ways, its 2 flipped, and a number too large to be either. */
    expect_rows(CSV, "-2147483647,1073741825,2684354561,-2147483646,4294967297", "'###..'");
}

static void bad_csv_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {",,\n,,\n", "no numbers"},
        {"0,1\n0\n", "line 2: the row has 1 tiles, but the first has 2"},
        {"0,1,\n0,1,1\n", "line 2: the row has 3 tiles"},
        {"0,1\n\n\n0,1\n", "line 2: a blank line"},
        {"0,1,0\n0,,1\n", "line 2: column 2 is empty"},
        {"\t0\t1\n", "line 1: column 1 is empty"},
        {"A,B\n0,1\n", "line 1: 'A' in column 1 is not an integer"},
        {"0,1\n0;1\n", "line 2: '0;1' in column 1"},
        {"0;1,5\n", "'1,5' in column 2"},
        {"0,1.5\n", "'1.5' in column 2"},
        {"0,1e99\n", "'1e99' in column 2"},
        {"0,0x1\n", "'0x1' in column 2"},
        {"0 1\n", "'0 1' in column 1"},
        {"0;1.000\n", "decimals or thousands"},
    };
    expect_bad_files(CSV, cases, COUNT_OF(cases));
}

static void csv_needs_one_list_of_values(void **state) {
    (void)state;
    expect_refusal("put?format=csv", "0", WIRE_INVALID_FIELD, "solid", "either solid or open");
    expect_refusal(CSV "&open=0", "0", WIRE_INVALID_FIELD, "open", "not both");
    expect_refusal("put?format=csv&solid=", "0", WIRE_INVALID_FIELD, "solid", "1 to 4096 entries");
    expect_refusal("put?format=csv&solid=a", "0", WIRE_INVALID_FIELD, "solid", "between commas");
    expect_refusal("put?format=csv&open=0,4294967296", "0", WIRE_INVALID_FIELD, "open[1]", "from");
}

static void the_limits_on_size_hold(void **state) {
    (void)state;
    expect_reply(CSV, repeated("", "0", 4096, "\n"), "'width':4096");
    expect_refusal(CSV, repeated("", "0", 4097, ""), WIRE_BAD_MAP_FILE, "", "--data-binary");
    expect_refusal(CSV, repeated("", "\n0", 4097, ""), WIRE_BAD_MAP_FILE, "", "1 by 4097");
    session.limits.max_tiles = 3;
    expect_refusal(CSV, "0,0\n0,0\n", WIRE_OVER_LIMIT, "", "--max-tiles");
    expect_refusal(TEXT, "..\n..\n", WIRE_OVER_LIMIT, "", "--max-tiles");
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    expect_no_allocation_is_vital(TEXT, ".#\n", "'.#'");
    expect_no_allocation_is_vital(CSV, "0,12\n", "'.#'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(text_reads_the_same_however_it_was_saved),
        SESSION_TEST(bad_text_is_refused_with_its_line),
        SESSION_TEST(csv_reads_the_same_however_it_was_saved),
        SESSION_TEST(csv_takes_the_values_of_either_kind),
        SESSION_TEST(bad_csv_is_refused_with_its_line),
        SESSION_TEST(csv_needs_one_list_of_values),
        SESSION_TEST(the_limits_on_size_hold),
        SESSION_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
