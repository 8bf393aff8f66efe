/* The routes that describe the server and its maps. */
#include "proto/codec/maps.h"
#include "server/api/steps.h"

api_outcome get_health(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error)) {
        return refuse(call, thread);
    }
    WIRE_WRITE(&call->reply, "{\"status\":\"ok\"}");
    return answer(call, thread, 200);
}

api_outcome get_about(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error)) {
        return refuse(call, thread);
    }
    wire_write_about(&call->reply, thread->service->limits);
    return answer(call, thread, 200);
}

api_outcome get_facts(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error) ||
        !take_snapshot(call, thread, call->name, STORE_NEWEST)) {
        return refuse(call, thread);
    }
    wire_write_facts(&call->reply, facts_of(call->name, call->snapshot));
    return answer(call, thread, 200);
}

static api_outcome write_export(api_call *call, api_thread *thread) {
    const tp_map_facts *facts = tp_map_describe(call->snapshot->map);
    if (thread->on_event_loop && facts->width * facts->height > LOOP_TILES) {
        return API_NEEDS_TIME;
    }
    wire_write_export(&call->reply, call->snapshot->map);
    return answer(call, thread, 200);
}

api_outcome export_map(api_call *call, api_thread *thread) {
    int64_t number = STORE_NEWEST;
    if (!wire_decode_export(&call->wire, &number, &call->error) ||
        !take_snapshot(call, thread, call->name, number)) {
        return refuse(call, thread);
    }
    return go_on(call, thread, write_export);
}
