#include "server/net/loop.h"

#include <stdlib.h>

#include "server/base/system.h"
#include "server/net/connection.h"
#include "server/net/job.h"

enum { SWEEP_MS = 500, STOPPING_SWEEP_MS = 10 };

/* One timer serves every deadline, so a request only has to note the time. */
static void sweep(uv_timer_t *sweeper) {
    loop *self = OWNER_OF(sweeper, loop, sweeper);
    connections_expire(self);
    jobs_free_spares(self); /* they count against --max-memory */
    memory_trim_scratch(self->api.service->account, self->api.scratch);
    if (self->stopping && !self->connections && self->expiries == 0) {
        uv_close((uv_handle_t *)sweeper, NULL);
        mailbox_close(&self->mail);
    }
}

static void begin_stopping(task *request, tp_scratch *unused) {
    (void)unused;
    loop *self = OWNER_OF(request, loop, stop_request);
    self->stopping = true;
    self->stop_deadline = uv_now(&self->events) + self->settings.request_timeout_ms;
    connections_wind_down(self);
    uv_timer_start(&self->sweeper, sweep, 0, STOPPING_SWEEP_MS);
}

static int open_events(loop *self) {
    int failure = uv_loop_init(&self->events);
    if (failure) {
        return failure;
    }
    failure = mailbox_open(&self->mail, &self->events);
    if (failure) {
        uv_loop_close(&self->events);
        return failure;
    }
    uv_timer_init(&self->events, &self->sweeper);
    uv_timer_start(&self->sweeper, sweep, SWEEP_MS, SWEEP_MS);
    return 0;
}

int loop_create(const loop_settings *settings, loop **created) {
    loop *self = calloc(1, sizeof *self);
    if (!self) {
        return UV_ENOMEM;
    }
    self->settings = *settings;
    self->api = (api_thread){.service = settings->service, .on_event_loop = true};
    self->stop_request.run = begin_stopping;
    wire_buffer_init(&self->output, NULL);
    wire_buffer_init(&self->log_line, NULL);
    int failure = memory_create_scratch(settings->service->account, &self->api.scratch) == TP_OK
                      ? open_events(self)
                      : UV_ENOMEM;
    if (failure) {
        tp_scratch_destroy(self->api.scratch);
        free(self);
        return failure;
    }
    *created = self;
    return 0;
}

void loop_run(loop *self) {
    system_favour_thread();
    uv_run(&self->events, UV_RUN_DEFAULT);
}

void loop_stop(loop *self) {
    mailbox_post(&self->mail, &self->stop_request);
}

void loop_destroy(loop *self) {
    jobs_free_spares(self);
    access_cache_destroy(&self->tokens);
    mailbox_destroy(&self->mail);
    uv_loop_close(&self->events);
    wire_buffer_free(&self->output);
    wire_buffer_free(&self->log_line);
    tp_scratch_destroy(self->api.scratch);
    free(self);
}
