/* Crowds, as requests give them. No test here expects a move that the rules leave to the engine. */
#include "proto/codec/error.h"
#include "tests/support/wire_session.h"

#define PAIR "'units':[{'at':[0,0]},{'at':[2,0]}]"

static void a_bad_crowd_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{}", "units", "required"},
        {"{'units':[[0,0]]}", "units[0]", "object"},
        {"{'units':[{'to':[0,0]}]}", "units[0].at", "required"},
        {"{'units':[{'at':[0,0],'goal':[1,1]}]}", "units[0].goal", "goal"},
        {"{'units':[{'at':[0,0],'within':2}]}", "units[0].within", "without to"},
        {"{'units':[{'at':[0,0],'to':[1,1],'within':0}]}", "units[0].within", "1 to 1024"},
        {"{'units':[{'at':[0,0],'size':17}]}", "units[0].size", "1 to 16"},
        {"{'units':[{'at':[0,0],'memory':-1}]}", "units[0].memory", "memory must be"},
        {"{'units':[{'at':[0,0],'memory':9007199254740992}]}", "units[0].memory", "memory must be"},
        {"{'units':[{'at':[0,0]},{'at':[1,1],'profile':'tank'}]}", "units[1].profile", "tank"},
        {"{'units':[{'at':[0,0],'to':[2e6,0]}]}", "units[0].to", "'world'"},
        {"{'units':[{'at':[0,0],'to':[2e6,0]}],'space':'world'}", "units[0].to", "origin"},
        {"{" PAIR ",'ticks':0}", "ticks", "1 to 64"},
        {"{" PAIR ",'ticks':65}", "ticks", "1 to 64"},
        {"{" PAIR ",'profile':'tank'}", "profile", "profile"},
        {"{" PAIR ",'avoid':[{'rect':[0,0,1,1]}]}", "avoid[0].add", "required"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal("crowd", cases[i][0], WIRE_INVALID_FIELD, cases[i][1], cases[i][2]);
    }
    expect_refusal("crowd", repeated("{'units':[", "{'at':[0,0]}", 1025, "]}"), WIRE_INVALID_FIELD,
                   "units", "1024");
}

static void units_that_overlap_are_both_named(void **state) {
    (void)state;
    expect_reply("put", "{'width':8,'height':8,'tile_size':10,'profiles':{'tank':{'size':2}}}", "");
    expect_refusal("crowd", "{'units':[{'at':[1,1]},{'at':[5,5]},{'at':[0,0],'profile':'tank'}]}",
                   WIRE_INVALID_FIELD, "units[2].at", "units[0] and units[2] overlap");
    expect_reply("crowd", "{'units':[{'at':[1,1]},{'at':[0,0],'profile':'tank','size':1}]}",
                 "'complete'");
    expect_refusal("batch",
                   "{'queries':[{'query':'crowd','space':'world','units':[{'at':[1,1]},"
                   "{'at':[9,9]}]}]}",
                   WIRE_INVALID_FIELD, "queries[0].units[1].at", "units[0] and units[1] overlap");
}

static void each_unit_has_a_budget_for_each_16_ticks_begun(void **state) {
    (void)state;
    session.limits.max_request_steps = 400;
    expect_reply("crowd", "{" PAIR ",'ticks':16,'max_steps':200}", "'complete'");
    expect_reply("crowd", "{" PAIR ",'ticks':64,'max_steps':50}", "'complete'");
    expect_refusal("crowd", "{" PAIR ",'ticks':17,'max_steps':101}", WIRE_OVER_LIMIT, "max_steps",
                   "sum to 404 steps");
    expect_refusal("batch",
                   "{'queries':[{'query':'crowd'," PAIR ",'max_steps':200},"
                   "{'query':'tile','at':[0,0],'max_steps':1}]}",
                   WIRE_OVER_LIMIT, "queries", "for each unit");
    expect_reply("crowd", "{'units':[]}", "'status':'complete','steps':0,'units':[],'engine':");
}

static void an_idle_unit_has_no_goal_to_be_out_of_range(void **state) {
    (void)state;
    expect_reply("put", "{'width':8,'height':8,'origin':[9000000,0]}", "");
    expect_reply("crowd", "{'space':'world','units':[{'at':[9000001,1]}]}",
                 "{'status':'arrived','path':[[9000001,1],[9000001,1]],'memory':");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(a_bad_crowd_is_named),
        SESSION_TEST(units_that_overlap_are_both_named),
        SESSION_TEST(each_unit_has_a_budget_for_each_16_ticks_begun),
        SESSION_TEST(an_idle_unit_has_no_goal_to_be_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
