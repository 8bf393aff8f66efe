/* Kinds, profiles, portals, orders, listings and world space, as requests give them. */
#include "proto/codec/error.h"
#include "tests/support/wire_session.h"

#define BLANK "'width':8,'height':8"
#define TRIP "'from':[0,0],'to':[4,0]"
#define PROFILES                                                                                   \
    "'profiles':{'foot':{'kinds':{'2':0,'63':4}},'mole':{'solid_factor':20},'plain':{},"           \
    "'tank':{'kinds':{'2':0},'size':2}}"
#define PORTALS "'portals':[{'from':[1,0],'to':[3,0],'cost':2}]"

static void put_game(void) {
    expect_reply("put",
                 "{'rows':['..#..','..#.~'],'legend':{'~':{'kind':2}},'tile_size':10," PROFILES
                 "," PORTALS "}",
                 PROFILES);
}

static void expect_invalid(const char *const (*cases)[4], size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_refusal(cases[i][0], cases[i][1], WIRE_INVALID_FIELD, cases[i][2], cases[i][3]);
    }
}

static void a_map_shows_what_it_was_given(void **state) {
    (void)state;
    expect_reply("tiles", NULL, "'........']}");
    put_game();
    expect_reply("tiles", NULL, "'cost':1,'kind':2}}," PROFILES "," PORTALS "}");
    expect_reply("tile?at=4,1", NULL, "'kind':2");
}

static void a_bad_map_is_named(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"put", "{'rows':['~'],'legend':{'~':{'kind':64}}}", "legend.~.kind", "0 to 63"},
        {"put", "{" BLANK ",'profiles':[]}", "profiles", "an object"},
        {"put", "{" BLANK ",'profiles':{'a b':{}}}", "profiles.a b", "name must be"},
        {"put", "{" BLANK ",'profiles':{'a':{},'a':{}}}", "profiles.a", "twice"},
        {"put", "{" BLANK ",'profiles':{'a':1}}", "profiles.a", "an object"},
        {"put", "{" BLANK ",'profiles':{'a':{'size':17}}}", "profiles.a.size", "1 to 16"},
        {"put", "{" BLANK ",'profiles':{'a':{'kinds':{'64':1}}}}", "profiles.a.kinds.64", "'63'"},
        {"put", "{" BLANK ",'profiles':{'a':{'kinds':{'02':1}}}}", "profiles.a.kinds.02", "'63'"},
        {"put", "{" BLANK ",'profiles':{'a':{'kinds':{'2':256}}}}", "profiles.a.kinds.2", "255"},
        {"put", "{" BLANK ",'profiles':{'a':{'kinds':{'2':1,'2':1}}}}", "profiles.a.kinds.2",
         "twice"},
        {"put", "{" BLANK ",'portals':[{'from':[0,0]}]}", "portals[0].to", "required"},
        {"put", "{" BLANK ",'portals':[{'from':[8,0],'to':[0,0]}]}", "portals[0].from", "8 by 8"},
        {"put", "{" BLANK ",'portals':[{'from':[0,0],'to':[1,1]}]}", "portals[0].to", "2 tiles"},
        {"put", "{" BLANK ",'portals':[{" TRIP "},{'from':[4,0],'to':[0,0]},{" TRIP ",'cost':1}]}",
         "portals[2]", "portals[0]"},
        {"put", "{'copy_of':'a','portals':[]}", "portals", "keeps its source"},
    };
    expect_invalid(cases, COUNT_OF(cases));
    expect_refusal("put", repeated("{" BLANK ",'profiles':{", "'a':{}", 17, "}}"),
                   WIRE_INVALID_FIELD, "profiles", "16");
    expect_refusal("put", repeated("{" BLANK ",'portals':[", "{" TRIP "}", 4097, "]}"),
                   WIRE_OVER_LIMIT, "portals", "4096");
}

static void the_feed_gives_kinds_and_portals(void **state) {
    (void)state;
#define EDITS                                                                                      \
    "[{'op':'paint','tiles':[[0,0]],'kind':0},{'op':'paint','tiles':[[1,0]],'kind':63},"           \
    "{'op':'connect'," TRIP                                                                        \
    ",'space':'world','cost':0},{'op':'disconnect','from':[4,0],'to':[0,0]}]"
    expect_reply("edits", "{'edits':" EDITS "}", EDITS);
    assert_non_null(strstr(session_reply(), "{\"changed\":2,\"version\":2,"));
    expect_reply("edits", "{'edits':[]}", "{'changed':0,'version':2,");
}

static void a_bad_edit_is_named(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"paint", "{'tiles':[],'kind':64}", "kind", "0 to 63"},
        {"fill", "{'tiles':[],'kind':1}", "kind", "only to paint"},
        {"edits", "{'edits':[{'op':'connect'," TRIP ",'cost':256}]}", "edits[0].cost", "0 to 255"},
        {"edits", "{'edits':[{'op':'disconnect'," TRIP ",'cost':0}]}", "edits[0].cost", "no field"},
        {"edits", "{'edits':[{'op':'connect'," TRIP ",'tiles':[]}]}", "edits[0].tiles", "no field"},
        {"edits", "{'edits':[{" TRIP ",'op':'conect'}]}", "edits[0].op", "mean 'connect'"},
        {"edits", "{'edits':[{'op':'connect'," TRIP ",'space':'world'}]}", "edits[0].to", "apart"},
        {"edits",
         "{'edits':[{'op':'fill','tiles':[]},{'op':'disconnect','from':[0,2],'to':[4,0]}]}",
         "edits[1].from", "5 by 2"},
    };
    put_game();
    expect_invalid(cases, COUNT_OF(cases));
}

static void a_bad_query_is_named(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"path", "{" TRIP ",'profile':'boat'}", "profile", "it has foot, mole, plain, tank"},
        {"path", "{" TRIP ",'avoid':[{'add':1}]}", "avoid[0].center", "needs a shape"},
        {"path", "{" TRIP ",'avoid':[{'rect':[0,0,1,1]}]}", "avoid[0].add", "required"},
        {"path", "{" TRIP ",'avoid':[{'rect':[0,0,1,1],'add':255}]}", "avoid[0].add", "1 to 254"},
        {"path", "{" TRIP ",'avoid':[{'rect':[0,0,1,2e6],'add':1}]}", "avoid[0].rect", "'world'"},
        {"path", "{" TRIP ",'avoid':[],'algorithm':'bfs'}", "avoid", "bfs"},
        {"path?from=0,0&to=1,1&avoid=1", NULL, "avoid", "no form"},
        {"path", "{" TRIP ",'max_cost':1,'algorithm':'astar'}", "max_cost", "shortest"},
        {"path", "{" TRIP ",'in_sight':'fair'}", "in_sight", "without within"},
        {"path", "{" TRIP ",'within':1,'shape':'cone'}", "shape", "diamond"},
        {"path", "{" TRIP ",'within':1,'allow_blocked_goal':true}", "allow_blocked_goal", "within"},
        {"path", "{'from':[0,0],'goals':[[0,0],[0,10000010]],'space':'world'}", "goals[1]",
         "origin"},
        {"los", "{'from':[-10000001,0],'to':[0,0],'space':'world'}", "from", "origin"},
        {"fov", "{'observers':[{'from':[2e6,0],'radius':1}]}", "observers[0].from", "'world'"},
        {"fov", "{'observers':[{'from':[2e7,0],'radius':1}],'space':'world'}", "observers[0].from",
         "origin"},
        {"flood", "{'from':[0,0],'avoid':[]}", "avoid", "no field"},
        {"flood", "{'from':[0,0],'list':false,'encoding':'tiles'}", "encoding", "list is false"},
        {"field", "{'sources':[[0,0]],'source_costs':[1,2]}", "source_costs", "one entry"},
        {"field", "{'sources':[[0,0]],'source_costs':[-1]}", "source_costs[0]", "1000000"},
        {"batch", "{'queries':[{'query':'los'," TRIP "},{'query':'path'," TRIP ",'profile':'x'}]}",
         "queries[1].profile", "foot"},
        {"batch", "{'queries':[],'blocked':[[2e6,0]]}", "blocked[0]", "'world'"},
        {"batch", "{'queries':[{'query':'los'," TRIP ",'space':'world'}],'blocked':[[2e7,0]]}",
         "blocked[0]", "origin"},
        {"batch", "{'queries':[],'avoid':[{'add':0}]}", "avoid[0].add", "1 to 254"},
        {"batch", "{'queries':[{'query':'fill','tiles':[]}]}", "queries[0].query", "/edits"},
        {"batch", "{'queries':[{'op':'carve','tiles':[]}]}", "queries[0].query", "/edits"},
        {"flood", "{'from':[0,0],'live':true}", "live", "it takes"},
        {"overlap", "{'box':[0,0,1,1],'space':'world'}", "space", "it takes"},
        {"path", "{" TRIP ",'place':1}", "place", "it takes"},
    };
    expect_refusal("path", "{" TRIP ",'profile':'foot'}", WIRE_INVALID_FIELD, "profile", "PUT");
    put_game();
    expect_invalid(cases, COUNT_OF(cases));
    expect_reply("path", "{'from':[-1e7,10000009],'to':[0,0],'space':'world'}", "start_outside");
}

static void a_size_that_is_given_outranks_the_profile(void **state) {
    (void)state;
    put_game();
    expect_reply("flood?from=0,0&profile=tank", NULL, "'tiles':[[0,0]]");
    expect_reply("flood?from=0,0&profile=tank&size=1", NULL, "'count':7");
}

static void a_batch_serves_avoid_to_those_that_take_it(void **state) {
    (void)state;
#define SERVED(query) "{'avoid':[{'rect':[0,0,8,8],'add':1}],'queries':[{'query':" query "}]}"
    expect_reply("batch", SERVED("'path'," TRIP), "'cost':80");
    expect_reply("batch", SERVED("'path'," TRIP ",'avoid':[]"), "'cost':40");
    expect_reply("batch", SERVED("'path'," TRIP ",'algorithm':'bfs'"), "'cost':40");
    expect_reply("batch", SERVED("'verify','path':[[0,0],[1,0]]"), "'cost':20");
    expect_reply("batch", SERVED("'flood','from':[0,0]"), "'count':64");
}

static void replies_hold_what_was_asked(void **state) {
    (void)state;
    put_game();
    expect_reply("path?from=0,0&goals=2,0,4,0&smooth=true", NULL, "'hops':[2],'goal':1");
    expect_reply("path?from=0,0&to=4,0&max_cost=49", NULL, "'reason':'too_far'");
    expect_reply("path?from=1,1&to=19,9&space=world", NULL, "'path':[[5,5],[15,5]]");
    expect_reply("flood?from=3,0&encoding=runs", NULL, "'count':4,'runs':[[3,0,2],[3,1,2]]");
    expect_reply("flood?from=2,0&encoding=runs", NULL, "'count':0,'runs':[]");
    expect_reply("flood?from=0,0&only=", NULL, "'count':0,'tiles':[]");
    expect_reply("field?sources=3,0&only=0,0,1,0&encoding=runs", NULL,
                 "'runs':[[0,0,'6P']],'exits':[[1,0,3,0]]");
    expect_reply("field?sources=3,0&source_costs=7&only=3,0", NULL, "'tiles':[[3,0,7,3,0]]");
    expect_reply("fov", "{'observers':[]}", "'steps':0,'count':0,'tiles':[]");
    expect_reply("batch", "{'queries':[]}", "','results':[]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(a_map_shows_what_it_was_given),
        SESSION_TEST(a_bad_map_is_named),
        SESSION_TEST(the_feed_gives_kinds_and_portals),
        SESSION_TEST(a_bad_edit_is_named),
        SESSION_TEST(a_bad_query_is_named),
        SESSION_TEST(a_size_that_is_given_outranks_the_profile),
        SESSION_TEST(a_batch_serves_avoid_to_those_that_take_it),
        SESSION_TEST(replies_hold_what_was_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
