/* How every write waits for its turn, and how it ends: at once in memory, or when the disk has had
 * its say. */
#include "server/api/steps.h"

enum { REFUSED = 0 }; /* in place of a status: the call's `error` is the answer */

enum { LOOP_SHED_VERSIONS = 64 };

api_outcome write_in_turn(api_call *call, api_thread *thread, api_step *step) {
    /* A copy takes nothing from the maps' allocator, so that alone would not stop every write. */
    memory_account *account = thread->service->account;
    if (account && call->request.method != METHOD_DELETE && !memory_admit_write(account)) {
        wire_fail_memory(&call->error);
        return refuse(call, thread);
    }
    call->is_write = true;
    call->step = step; /* first, as another thread may take the call as soon as it is queued */
    switch (store_begin_turn(thread->service->maps, call->name, &call->turn)) {
    case STORE_YOUR_TURN:
        return step(call, thread);
    case STORE_QUEUED:
        return API_QUEUED;
    case STORE_OUT_OF_MEMORY:
        break;
    }
    wire_fail_memory(&call->error);
    return refuse(call, thread);
}

static api_outcome answer_settled(api_call *call, api_thread *thread) {
    if (call->turn.failure) {
        wire_fail(&call->error, WIRE_OUT_OF_SPACE,
                  "the write could not be stored, so nothing changed: %s; check the server's "
                  "--data directory, then try again",
                  call->turn.failure);
        return refuse(call, thread);
    }
    if (call->turn.changed_at > 0) {
        store_trim_history(thread->service->maps,
                           thread->on_event_loop ? LOOP_SHED_VERSIONS : UINT32_MAX);
    }
    return call->status == REFUSED ? refuse(call, thread) : answer(call, thread, call->status);
}

api_outcome end_write(api_call *call, api_thread *thread, const store_change *change, int status) {
    /* First, as another thread may take the call as soon as it is pending. */
    call->status = status;
    call->step = answer_settled;
    store_turn *next = NULL;
    /* The reply is written already, so nothing can fail once the map has changed. */
    store_outcome outcome = call->reply.failed
                                ? STORE_NO_MEMORY
                                : store_commit(thread->service->maps, &call->turn, change, &next);
    if (outcome == STORE_NO_MEMORY) {
        wire_fail_memory(&call->error);
        return refuse(call, thread);
    }
    if (outcome == STORE_SETTLED) {
        return answer_settled(call, thread);
    }
    thread->next_writer = next ? OWNER_OF(next, api_call, turn) : NULL;
    return API_QUEUED;
}

api_outcome refuse_write(api_call *call, api_thread *thread) {
    return end_write(call, thread, &(store_change){.kind = STORE_NO_CHANGE}, REFUSED);
}
