/* Queries and batches: their replies, and their refusals. */
#include "proto/codec/query.h"
#include "tests/support/wire_session.h"

#define TRIP "'from':[0,0],'to':[2,0]"
#define PATH "{'query':'path'," TRIP "}"

static void each_query_answers_alike_by_post_and_get(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"path", "{" TRIP ",'algorithm':'astar','max_path':2,'smooth':true}",
         "path?from=0,0&to=2%2C0&algorithm=astar&max_path=2.0&smooth=true&&_=%zz",
         "{'status':'found','steps':3,'path':[[0,0],[1,0]],'length':3,'cost':20,'end':[2,0],"
         "'truncated':true,'waypoints':[[0,0],[1,0]],'version':1,'hash':'"},
        {"path", "{'from':[0,0],'goals':[[3,0],[-1,0]]}", "path?from=0,0&goals=3,0,-1,0&blocked=",
         "{'status':'unreachable','steps':0,'reason':'goal_blocked','engine':"},
        {"path", "{" TRIP ",'algorithm':'dijkstra','trace':true,'max_steps':1}",
         "path?from=0,0&to=2,0&algorithm=dijkstra&trace=true&max_steps=1",
         "{'status':'exhausted','steps':1,'trace':[{'at':[0,0],'g':0,'h':0,'opened':[[1,0,10,0]]}]"
         ","},
        {"flood", "{'from':[0,0],'blocked':[[2,0]]}", "flood?from=0,0&blocked=2,0",
         "{'status':'complete','steps':2,'count':2,'tiles':[[0,0],[1,0]],'version'"},
        {"flood", "{'from':[0,0],'list':false}", "flood?from=0,0&list=false",
         "'count':3,'version'"},
        {"field", "{'sources':[[0,0]],'max_cost':10}", "field?sources=0,0&max_cost=10",
         "'count':2,'tiles':[[0,0,0,0,0],[1,0,10,0,0]],"},
        {"verify", "{'path':[[0,0],[1,0]]}", "verify?path=0,0,1,0", "'valid','steps':2,'cost':10,"},
        {"verify", "{'path':[[0,0],[2,0]]}", "verify?path=0,0,2,0",
         "'index':1,'reason':'not_adjacent',"},
        {"los", "{'from':[2,0],'to':[4,0],'list':true}", "los?from=2,0&to=4,0&list=true",
         "'visible':false,'hit':[3,0],'tiles':[[2,0],[3,0],[4,0]],"},
        {"los", "{" TRIP ",'max_steps':2}", "los?from=0,0&to=2,0&max_steps=2",
         "{'status':'exhausted','steps':0,'needed':3,'version'"},
        {"fov", "{'observers':[{'from':[2,0],'radius':1}],'walls':true}",
         "fov?from=2,0&radius=1&walls=true", "'count':3,'tiles':[[1,0],[2,0],[3,0]],"},
        {"tile", "{'at':[35,0],'space':'world'}", "tile?at=35,0&space=world",
         "'steps':1,'tile':[3,0],'solid':true,'opaque':true,'cost':1,'center':[35,5],"
         "'bounds':[30,0,40,10],"},
        {"overlap", "{'box':[25,0,35,1]}", "overlap?box=25,0,35,1",
         "'steps':2,'count':1,'tiles':[[3,0,30,0,40,10]],"},
    };
    assert_true(session_call("put", "{'rows':['...#.'],'tile_size':10}"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_reply(cases[i][0], cases[i][1], cases[i][3]);
        expect_reply(cases[i][2], NULL, cases[i][3]);
    }
}

static void a_bad_field_is_named_with_its_remedy(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"path", "{'form':[0,0]}", "form", "did you mean 'from'"},
        {"path", "{" TRIP ",'maxSteps':1}", "maxSteps", "did you mean 'max_steps'"},
        {"path", "{" TRIP ",'weight':1}", "weight", "did you mean 'weight_percent'"},
        {"flood", "{'diagonal':'never'}", "diagonal", "it takes from, size, blocked, list,"},
        {"path", "{" TRIP ",'algorithm':'a_star'}", "algorithm", "did you mean 'astar'"},
        {"path", "{'to':[0,0]}", "from", "required"},
        {"path", "{'from':[0,0]}", "to", "unless goals"},
        {"path", "{" TRIP ",'goals':[[1,1]]}", "goals", "beside to"},
        {"path", "{'from':[0,0],'goals':[]}", "goals", "1 to 1024"},
        {"path", "{'from':'3,4'}", "from", "from must be [x, y]; got '3,4'"},
        {"path", "{'from':[0,1000001]}", "from", "within 1000000 tiles"},
        {"path", "{" TRIP ",'blocked':[[1,1],[1]]}", "blocked[1]", "got [1]"},
        {"path", "{" TRIP ",'size':17}", "size", "from 1 to 16"},
        {"path", "{" TRIP ",'smooth':1}", "smooth", "true or false"},
        {"path", "{" TRIP ",'max_steps':0}", "max_steps", "1 or more"},
        {"path", "{" TRIP ",'if_hash':'abc'}", "if_hash", "16 hex digits"},
        {"path", "{" TRIP ",'tie':'index'}", "tie", "does not apply"},
        {"path", "{" TRIP ",'weight_percent':100}", "weight_percent", "set algorithm to astar"},
        {"path", "{" TRIP ",'algorithm':'bfs','heuristic':'zero'}", "heuristic", "does not apply"},
        {"path", "{" TRIP ",'algorithm':'bfs','diagonal':'strict'}", "diagonal", "does not apply"},
        {"path", "{" TRIP ",'algorithm':'bfs','tie':'index'}", "tie", "discovered or listed"},
        {"path", "{" TRIP ",'algorithm':'greedy','tie':'listed'}", "tie", "larger_g"},
        {"path", "{" TRIP ",'algorithm':'astar','moves':[[1,0]]}", "moves", "does not apply"},
        {"path", "{" TRIP ",'algorithm':'bfs','moves':[[1,0],[0,0]]}", "moves[1]", "[0, 0]"},
        {"path", "{" TRIP ",'algorithm':'bfs','moves':[[17,0]]}", "moves[0]", "-16 to 16"},
        {"path?smooth=true", "{" TRIP "}", "smooth", "go in the JSON body"},
        {"field", "{'sources':[[0,0]],'allow_blocked_goal':true}", "allow_blocked_goal", ""},
        {"fov", "{'from':[0,0]}", "radius", "required"},
        {"fov", "{'from':[0,0],'radius':1,'shape':'cone'}", "facing", "required for a cone"},
        {"fov", "{'from':[0,0],'radius':1,'facing':'up'}", "facing", "unless shape is cone"},
        {"fov", "{'radius':1,'observers':[{}]}", "radius", "beside observers"},
        {"fov", "{'observers':[{'from':[0,0],'radius':1025}]}", "observers[0].radius", "1024"},
        {"fov", "{'observers':[3]}", "observers[0]", "an object"},
        {"tile", "{'at':[1000001,0]}", "at", "set space to 'world'"},
        {"overlap", "{'box':{'x':1,'y':1,'w':1,'h':1}}", "box", "[min x, min y, max x, max y]"},
        {"path?from=1&to=1,1", NULL, "from", "as x,y"},
        {"path?from=1,1,&to=1,1", NULL, "from", "got '1,1,'"},
        {"path?from=1,1.5&to=1,1", NULL, "from", "got '1,1.5'"},
        {"path?from=1,1&from=1,1", NULL, "from", "twice"},
        {"path?from=1,1&to=1,1&blocked=1,2,3", NULL, "blocked", "pairs"},
        {"path?from=1,1&to=1,1&smooth", NULL, "smooth", "true or false"},
        {"path?from=1,1&to=1,1&size=1,2", NULL, "size", "an integer"},
        {"path?from=1,1&too=1,1", NULL, "too", "did you mean 'to'"},
        {"fov?observers=1,1", NULL, "observers", "POST"},
        {"batch", "{'queries':{}}", "queries", "a list"},
        {"batch", "{'queries':[" PATH ",{'query':'los'}]}", "queries[1].from", "required"},
        {"batch", "{'queries':[{" TRIP "}]}", "queries[0].query", "one of path, flood"},
        {"batch", "{'queries':[{'query':'paht'}]}", "queries[0].query", "did you mean 'path'"},
        {"batch", "{'queries':[{'query':'tile','at':[0,0],'version':1}]}", "queries[0].version",
         "beside queries"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(cases[i][0], cases[i][1], WIRE_INVALID_FIELD, cases[i][2], cases[i][3]);
    }
    expect_refusal("tile?at=1,1%", NULL, WIRE_BAD_REQUEST, "", "broken escape");
    expect_refusal("tile?at%00x=1,1", NULL, WIRE_BAD_REQUEST, "", "%00");
    expect_reply("path?_=1", "{" TRIP ",'heuristic':null,'goals':null}", "'found'");
}

static void limits_hold_on_each_side(void **state) {
    (void)state;
    expect_reply("path", "{" TRIP ",'max_steps':4096}", "'found'");
    expect_refusal("path", "{" TRIP ",'max_steps':4097}", WIRE_OVER_LIMIT, "max_steps", "--max-");
    assert_int_equal(session.error.limit, 4096);
    expect_refusal("path", "{" TRIP ",'max_steps':1e12}", WIRE_OVER_LIMIT, "max_steps", "");
    expect_reply("path", repeated("{" TRIP ",'blocked':[", "[7,7]", 4096, "]}"), "'found'");
    expect_refusal("path", repeated("{" TRIP ",'blocked':[", "[7,7]", 4097, "]}"),
                   WIRE_INVALID_FIELD, "blocked", "got 4097");
    expect_reply("batch", repeated("{'queries':[", PATH, 1024, "]}"), "}]}");
    expect_refusal("batch", repeated("{'queries':[", PATH, 1025, "]}"), WIRE_INVALID_FIELD,
                   "queries", "got 1025");
}

static void a_reply_over_the_limit_is_refused_whole(void **state) {
    (void)state;
    static const char rock[] = "{'query':'overlap','box':[-900000,-900000,-899936,-899936]}";
    /* Each result is 4096 tiles of 50 bytes. */
    assert_true(session_call("batch", repeated("{'queries':[", rock, 163, "]}")));
    expect_refusal("batch", repeated("{'queries':[", rock, 164, "]}"), WIRE_OVER_LIMIT, "",
                   "split");
    assert_int_equal(session.error.limit, WIRE_LIMIT_REPLY_BYTES);
}

static void if_hash_is_checked(void **state) {
    (void)state;
    expect_refusal("tile?at=0,0&if_hash=0000000000000001", NULL, WIRE_HASH_MISMATCH, "",
                   "/changes");
    assert_int_equal(session.error.hash, tp_map_describe(session.map)->hash);
    assert_int_equal(session.error.version, 1);
}

static void a_batch_shares_blocked_with_queries_that_leave_it_out(void **state) {
    (void)state;
    assert_true(session_call("put", "{'rows':['...']}"));
    expect_reply("batch",
                 "{'blocked':[[1,0]],'queries':[{'query':'flood','from':[0,0],'list':false},"
                 "{'query':'flood','from':[0,0],'list':false,'blocked':[]},"
                 "{'query':'overlap','box':[0,0,1,1]},{" TRIP ",'query':'los'}]}",
                 "'results':[{'status':'complete','steps':1,'count':1},"
                 "{'status':'complete','steps':3,'count':3},"
                 "{'status':'complete','steps':1,'count':0,'tiles':[]},"
                 "{'status':'complete','steps':3,'visible':false,'hit':[1,0]}]}");
}

static void a_batch_cut_short_resumes_to_the_same_bytes(void **state) {
    (void)state;
    const char *body =
        repeated("{\"queries\":[", "{\"query\":\"fov\",\"from\":[9,9],\"radius\":20}", 40, "]}");
    assert_true(session_call("put", "{'width':64,'height':64}"));
    assert_true(session_call("batch", body));
    wire_request request = {.body = {body, strlen(body)}, session.limits, &session.arena};
    size_t resumed_midway = 0;
    for (uint64_t work = 1; work < 100000000; work *= 4) {
        wire_queries queries;
        wire_buffer out;
        wire_buffer_init(&out, NULL);
        WIRE_WRITE(&out, "head");
        assert_true(wire_decode_batch(&request, &queries, &session.error));
        tp_scratch_limit_work(session.scratch, work);
        while (wire_run_queries(&queries, session.map, 1, session.scratch, &out, &session.error) ==
               WIRE_WORK_LIMIT) {
            assert_int_equal(out.length, 4 + queries.reply_length);
            resumed_midway += queries.answered > 0;
            tp_scratch_limit_work(session.scratch, 0);
        }
        assert_int_equal(out.length, 4 + session.reply.length);
        assert_memory_equal(out.data + 4, session.reply.data, session.reply.length);
        wire_buffer_free(&out);
    }
    assert_true(resumed_midway > 0);
}

static void long_lists_are_cut_short_and_resume_to_the_same_bytes(void **state) {
    (void)state;
    /* Each lists 9 tiles. */
    static const char *const listers[] = {
        "{\"query\":\"flood\",\"from\":[0,0]}",
        "{\"query\":\"fov\",\"from\":[1,1],\"radius\":1,\"shape\":\"square\"}",
        "{\"query\":\"los\",\"from\":[0,0],\"to\":[8,0],\"list\":true}",
        "{\"query\":\"overlap\",\"box\":[-3,-3,0,0]}",
    };
    assert_true(session_call("put", "{'width':3,'height':3}"));
    for (size_t i = 0; i < sizeof listers / sizeof *listers; i++) {
        const char *body = repeated("{\"queries\":[", listers[i], 3, "]}");
        assert_true(session_call("batch", body));
        wire_request request = {.body = {body, strlen(body)}, session.limits, &session.arena};
        wire_queries queries;
        wire_buffer out;
        wire_buffer_init(&out, NULL);
        assert_true(wire_decode_batch(&request, &queries, &session.error));
        queries.most_listed = 18;
        assert_int_equal(wire_run_queries(&queries, session.map, session.version, session.scratch,
                                          &out, &session.error),
                         WIRE_WORK_LIMIT);
        assert_int_equal(queries.answered, 2);
        queries.most_listed = 0;
        assert_int_equal(wire_run_queries(&queries, session.map, session.version, session.scratch,
                                          &out, &session.error),
                         WIRE_ANSWERED);
        assert_int_equal(out.length, session.reply.length);
        assert_memory_equal(out.data, session.reply.data, out.length);
        wire_buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(each_query_answers_alike_by_post_and_get),
        SESSION_TEST(a_bad_field_is_named_with_its_remedy),
        SESSION_TEST(limits_hold_on_each_side),
        SESSION_TEST(a_reply_over_the_limit_is_refused_whole),
        SESSION_TEST(if_hash_is_checked),
        SESSION_TEST(a_batch_shares_blocked_with_queries_that_leave_it_out),
        SESSION_TEST(a_batch_cut_short_resumes_to_the_same_bytes),
        SESSION_TEST(long_lists_are_cut_short_and_resume_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
