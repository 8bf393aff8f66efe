/* A request's body, before it is decoded. */
#include "server/api/steps.h"
#include "server/http/gzip.h"

api_outcome with_body(api_call *call, api_thread *thread, api_step *step) {
    http_request *request = &call->request;
    if (request->coding == CODING_OTHER) {
        wire_fail(&call->error, WIRE_UNSUPPORTED_ENCODING,
                  "Content-Encoding must be gzip, or be left out");
        return refuse(call, thread);
    }
    if (thread->on_event_loop && request->body.length > LOOP_BODY_BYTES) {
        return API_NEEDS_TIME;
    }
    if (request->coding == CODING_GZIP) {
        size_t limit = thread->on_event_loop ? LOOP_BODY_BYTES
                                             : http_body_limit(request->method == METHOD_PUT);
        wire_buffer_truncate(&call->unpacked, 0);
        if (!gzip_unpack(request->body, limit, &call->unpacked, &call->error)) {
            return thread->on_event_loop && call->error.code == WIRE_TOO_LARGE
                       ? API_NEEDS_TIME
                       : refuse(call, thread);
        }
        request->coding = CODING_NONE;
        request->body = call->wire.body = (wire_text){call->unpacked.data, call->unpacked.length};
    }
    return go_on(call, thread, step);
}
