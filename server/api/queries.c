/* Queries and batches. */
#include "server/api/steps.h"

static api_outcome run_queries(api_call *call, api_thread *thread) {
    tp_scratch_limit_work(thread->scratch, thread->on_event_loop ? LOOP_QUERY_WORK : 0);
    call->decoded.queries.most_listed = thread->on_event_loop ? LOOP_LISTED_TILES : 0;
    switch (wire_run_queries(&call->decoded.queries, call->snapshot->map, call->snapshot->number,
                             thread->scratch, &call->reply, &call->error)) {
    case WIRE_ANSWERED:
        call->steps = call->decoded.queries.tally.steps;
        call->exhausted = call->decoded.queries.tally.exhausted;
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
