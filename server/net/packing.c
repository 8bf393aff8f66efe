#include "server/net/packing.h"

#include "server/http/gzip.h"

enum {
    LOOP_PACKED_BYTES = 32 * 1024, /* under a millisecond's work */
    MOST_THOROUGH_BYTES = 1 << 20
};

/* With no memory for that, the reply goes as it is. */
static void pack_reply(api_call *call) {
    /* Rows of tiles and the lab's files repay the effort. Lists of numbers do not. */
    bool thorough = call->reply.length <= MOST_THOROUGH_BYTES &&
                    call->request.method == METHOD_GET && call->steps == 0;
    wire_buffer packed;
    wire_buffer_init(&packed, &call->reply.allocator);
    call->gzipped = gzip_pack((wire_text){call->reply.data, call->reply.length}, thorough, &packed);
    wire_buffer_free(call->gzipped ? &call->reply : &packed);
    if (call->gzipped) {
        call->reply = packed;
    }
}

static void pack_on_worker(task *item, tp_scratch *unused) {
    (void)unused;
    job *work = OWNER_OF(item, job, task);
    if (!atomic_load(&work->call.abandoned)) {
        pack_reply(&work->call);
    }
    job_send_home(work, job_deliver);
}

bool packing_finish_reply(job *work, const api_thread *thread) {
    size_t length = work->call.reply.length;
    if (length < GZIP_LEAST_BYTES || !work->parser.progress.reply.accepts_gzip ||
        work->call.is_write) {
        return true;
    }
    if (!thread->on_event_loop || length <= LOOP_PACKED_BYTES) {
        pack_reply(&work->call);
        return true;
    }
    work->task.run = pack_on_worker;
    return !workers_submit(work->home->settings.readers, &work->task);
}
