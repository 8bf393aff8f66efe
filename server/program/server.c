#include "server/program/server.h"

#include <signal.h>
#include <stdio.h>

#include "server/base/system.h"
#include "server/disk/disk.h"
#include "server/net/dispatch.h"
#include "server/net/listener.h"
#include "server/net/upkeep.h"
#include "server/net/waiting.h"
#include "server/record/recorder.h"

enum { QUEUED_PER_WORKER = 256, STOP_SIGNAL_COUNT = 2 };

static const int stop_signals[STOP_SIGNAL_COUNT] = {SIGTERM, SIGINT};

/* The first loop runs on the main thread, with the listener and the signals. */
typedef struct server {
    memory_account account;
    workers *readers, *writers; /* the writers also clean up */
    api_service service;
    access_policy access;
    line_log *access_log;
    disk *data;
    recorder *recorder;
    loop *loops[SERVER_MAX_THREADS];
    uv_thread_t threads[SERVER_MAX_THREADS];
    unsigned loop_count;
    listener listener;
    upkeep upkeep;
    uv_signal_t signals[STOP_SIGNAL_COUNT];
} server;

static void stop_loops(server *self) {
    for (unsigned i = 0; i < self->loop_count; i++) {
        loop_stop(self->loops[i]);
    }
}

/* Closing the handles restores the default, so a second signal ends the process at once. */
static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    server *self = handle->data;
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        uv_close((uv_handle_t *)&self->signals[i], NULL);
    }
    listener_close(&self->listener);
    upkeep_stop(&self->upkeep);
    stop_loops(self);
}

static void watch_signals(server *self) {
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        uv_signal_init(&self->loops[0]->events, &self->signals[i]);
        self->signals[i].data = self;
        uv_signal_start(&self->signals[i], on_signal, stop_signals[i]);
    }
}

static void run_loop(void *argument) {
    loop_run(argument);
}

static int add_loop(server *self, const loop_settings *settings) {
    loop *added = NULL;
    int failure = loop_create(settings, &added);
    if (failure) {
        return failure;
    }
    if (self->loop_count > 0) {
        failure = uv_thread_create(&self->threads[self->loop_count], run_loop, added);
    }
    if (failure) {
        loop_stop(added);
        loop_run(added);
        loop_destroy(added);
        return failure;
    }
    self->loops[self->loop_count++] = added;
    return 0;
}

static bool reclaim(void *cleaners) {
    return workers_finish_a_cleanup(cleaners);
}

/* Only once stored maps are loaded: if they are over the limit, the operator can delete some. */
static void limit_memory(server *self, uint32_t mebibytes) {
    uint64_t bytes = (uint64_t)mebibytes << 20;
    self->account.limit = bytes < SIZE_MAX / 2 ? (size_t)bytes : SIZE_MAX / 2;
    self->account.reclaim = reclaim;
    self->account.context = self->writers;
    if (!memory_admit_write(&self->account)) {
        (void)fprintf(stderr, "tilepath: warning: the stored maps fill --max-memory, so writes "
                              "will be refused; raise it, or delete maps\n");
    }
}

static bool read_access(access_policy *access, const server_settings *settings) {
    for (uint32_t i = 0; i < settings->origin_count; i++) {
        if (!access_allow_origins(access, settings->origins[i])) {
            return false;
        }
    }
    return access_read_tokens(access, settings->token_file, settings->read_token_file,
                              settings->signing_key_file);
}

static void guard_without_token(server *self, const server_settings *settings) {
    if (self->listener.loopback) {
        self->access.own_host = settings->host;
    } else {
        (void)fprintf(stderr,
                      "tilepath: warning: anyone who can reach %s can read, edit and delete every "
                      "map; set --token-file\n",
                      self->listener.url);
    }
}

static bool fail_threads(unsigned threads, int failure) {
    (void)fprintf(stderr, "tilepath: cannot start %u threads: %s; try fewer --threads\n", threads,
                  uv_strerror(failure));
    return false;
}

static bool start_service(server *self, const server_settings *settings, unsigned threads) {
    self->readers = workers_start(threads, (size_t)threads * QUEUED_PER_WORKER, &self->account);
    self->writers = workers_start(threads, (size_t)threads * QUEUED_PER_WORKER, &self->account);
    self->service = (api_service){
        .maps = store_create(settings->history, &self->account, self->writers),
        .limits = wire_limits_from_flags((int32_t)settings->max_steps, settings->max_tiles),
        .map_allocator = memory_allocator(&self->account),
        .account = &self->account,
        .metrics = metrics_create(threads, self->readers, self->writers),
        .wake = waiting_wake,
    };
    if (!self->readers || !self->writers || !self->service.maps || !self->service.metrics) {
        return fail_threads(threads, UV_ENOMEM);
    }
    if (settings->data) {
        self->data = disk_open(settings->data, self->service.maps, &self->service.map_allocator,
                               dispatch_resume_write);
        if (!self->data) {
            return false;
        }
    }
    limit_memory(self, settings->max_memory);
    return true;
}

static bool start_loops(server *self, const server_settings *settings, unsigned threads) {
    loop_settings shared = {.service = &self->service,
                            .access = &self->access,
                            .access_log = self->access_log,
                            .readers = self->readers,
                            .writers = self->writers,
                            .request_timeout_ms = settings->request_timeout * UINT64_C(1000),
                            .idle_timeout_ms = settings->idle_timeout * UINT64_C(1000)};
    while (self->loop_count < threads) {
        shared.tally = metrics_tally_at(self->service.metrics, self->loop_count);
        int failure = add_loop(self, &shared);
        if (failure) {
            return fail_threads(threads, failure);
        }
    }
    return true;
}

static bool start(server *self, const server_settings *settings) {
    if (!read_access(&self->access, settings)) {
        return false;
    }
    if (settings->access_log) {
        self->access_log = line_log_open(settings->access_log);
        if (!self->access_log) {
            return false;
        }
    }
    unsigned threads = settings->threads > 0 ? settings->threads : system_core_count();
    if (threads > SERVER_MAX_THREADS) {
        threads = SERVER_MAX_THREADS;
    }
    if (!start_service(self, settings, threads) || !start_loops(self, settings, threads) ||
        !listener_open(&self->listener, settings->host, settings->port, self->loops, threads)) {
        return false;
    }
    /* No connection is accepted until the first loop runs, so requests will see what follows. */
    if (settings->record) {
        self->recorder = recorder_open(settings->record, &self->service, settings->history);
        if (!self->recorder) {
            listener_close(&self->listener);
            return false;
        }
    }
    if (!access_needs_token(&self->access)) {
        guard_without_token(self, settings);
    }
    return true;
}

bool server_run(const server_settings *settings) {
    system_prepare_process();
    server self = {0};
    bool started = start(&self, settings);
    if (started) {
        upkeep_start(&self.upkeep, self.loops[0]);
        watch_signals(&self);
        printf("listening on %s\n", self.listener.url);
        (void)fflush(stdout);
    } else {
        stop_loops(&self);
    }

    if (self.loop_count > 0) {
        loop_run(self.loops[0]);
    }
    for (unsigned i = 1; i < self.loop_count; i++) {
        uv_thread_join(&self.threads[i]);
    }
    disk_close(self.data);
    workers_stop(self.readers);
    workers_stop(self.writers);
    for (unsigned i = 0; i < self.loop_count; i++) {
        loop_destroy(self.loops[i]);
    }
    bool recorded = recorder_close(self.recorder);
    store_destroy(self.service.maps);
    metrics_destroy(self.service.metrics);
    line_log_close(self.access_log);
    return started && recorded;
}
