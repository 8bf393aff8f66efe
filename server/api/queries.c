/* Queries and batches. */
#include "proto/codec/text.h"
#include "server/api/steps.h"

static bool take(wire_text *text, const char *expected) {
    size_t size = strlen(expected);
    if (text->length < size || memcmp(text->data, expected, size) != 0) {
        return false;
    }
    *text = (wire_text){text->data + size, text->length - size};
    return true;
}

/* Moves to just after the next `mark`. */
static bool pass(wire_text *text, char mark) {
    const char *at = memchr(text->data, mark, text->length);
    if (at) {
        *text = (wire_text){at + 1, text->length - (size_t)(at + 1 - text->data)};
    }
    return at != NULL;
}

/* For the metrics and the log. Each result, and no other object in a reply, begins with its
 * `status` and its `steps`. */
static void tally_results(api_call *call) {
    wire_text rest = {call->reply.data, call->reply.length};
    while (pass(&rest, '{')) {
        if (take(&rest, "\"status\":\"")) {
            call->exhausted += take(&rest, "exhausted");
            pass(&rest, ':');
            uint64_t steps = 0;
            for (size_t i = 0; i < rest.length && wire_is_digit(rest.data[i]); i++) {
                steps = 10 * steps + (uint64_t)(rest.data[i] - '0');
            }
            call->steps += steps;
        }
    }
}

static api_outcome run_queries(api_call *call, api_thread *thread) {
    tp_scratch_limit_work(thread->scratch, thread->hurried ? HURRIED_QUERY_WORK : 0);
    call->decoded.queries.most_listed = thread->hurried ? HURRIED_LISTED_TILES : 0;
    switch (wire_run_queries(&call->decoded.queries, call->snapshot->map, call->snapshot->number,
                             thread->scratch, &call->reply, &call->error)) {
    case WIRE_ANSWERED:
        tally_results(call);
        return answer(call, thread, 200);
    case WIRE_WORK_LIMIT:
        return API_NEEDS_TIME;
    case WIRE_REFUSED:
        break;
    }
    return refuse(call, thread);
}

static api_outcome start_queries(api_call *call, api_thread *thread, bool decoded) {
    if (!decoded || !take_snapshot(call, thread, call->name, call->decoded.queries.version)) {
        return refuse(call, thread);
    }
    return go_on(call, thread, run_queries);
}

api_outcome get_query(api_call *call, api_thread *thread) {
    bool decoded =
        wire_decode_query_get(&call->wire, call->query_type, &call->decoded.queries, &call->error);
    return start_queries(call, thread, decoded);
}

api_outcome post_query(api_call *call, api_thread *thread) {
    if (body_needs_time(call, thread)) {
        return API_NEEDS_TIME;
    }
    bool decoded =
        wire_decode_query_post(&call->wire, call->query_type, &call->decoded.queries, &call->error);
    return start_queries(call, thread, decoded);
}

api_outcome post_batch(api_call *call, api_thread *thread) {
    if (body_needs_time(call, thread)) {
        return API_NEEDS_TIME;
    }
    bool decoded = wire_decode_batch(&call->wire, &call->decoded.queries, &call->error);
    return start_queries(call, thread, decoded);
}
