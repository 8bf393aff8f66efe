/* Queries and batches. */
#include "server/api/steps.h"

static api_outcome run_queries(api_call *call, api_thread *thread) {
    wire_queries *queries = &call->decoded.queries;
    tp_scratch_limit_work(thread->scratch, thread->on_event_loop ? LOOP_QUERY_WORK : 0);
    queries->most_listed = thread->on_event_loop ? LOOP_LISTED_TILES : 0;
    queries->one_at_a_time = !thread->on_event_loop;
    while (!is_abandoned(call)) {
        wire_outcome outcome =
            wire_run_queries(queries, call->snapshot->map, call->snapshot->number, thread->scratch,
                             &call->reply, &call->error);
        if (outcome == WIRE_REFUSED) {
            return refuse(call, thread);
        }
        call->steps = queries->tally.steps;
        call->exhausted = queries->tally.exhausted;
        if (outcome == WIRE_ANSWERED) {
            return answer(call, thread, 200);
        }
        if (thread->on_event_loop) {
            return API_NEEDS_TIME;
        }
    }
    return drop(call, thread);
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

static api_outcome decode_query(api_call *call, api_thread *thread) {
    bool decoded =
        wire_decode_query_post(&call->wire, call->query_type, &call->decoded.queries, &call->error);
    return start_queries(call, thread, decoded);
}

api_outcome post_query(api_call *call, api_thread *thread) {
    return with_body(call, thread, decode_query);
}

static api_outcome decode_batch(api_call *call, api_thread *thread) {
    bool decoded = wire_decode_batch(&call->wire, &call->decoded.queries, &call->error);
    return start_queries(call, thread, decoded);
}

api_outcome post_batch(api_call *call, api_thread *thread) {
    return with_body(call, thread, decode_batch);
}
