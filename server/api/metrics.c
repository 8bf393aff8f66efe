#include "server/api/metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <uv.h>

#include "server/api/steps.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { METHOD_COUNT = METHOD_OTHER + 1, NANOSECONDS = 1000 * 1000 * 1000 };

static const char *const methods[METHOD_COUNT] = {[METHOD_GET] = "GET",
                                                  [METHOD_POST] = "POST",
                                                  [METHOD_PUT] = "PUT",
                                                  [METHOD_DELETE] = "DELETE",
                                                  [METHOD_OTHER] = "other"};

/* The last stands for any that the contract does not have. */
static const int statuses[] = {200, 201, 204, 400, 401, 403, 404,         405, 408, 409, 410,
                               412, 413, 414, 415, 422, 431, API_DROPPED, 503, 507, 500};

static const struct {
    uint64_t nanoseconds;
    const char *label;
} buckets[] = {{10000, "1e-05"},    {25000, "2.5e-05"},  {50000, "5e-05"},    {100000, "0.0001"},
               {250000, "0.00025"}, {500000, "0.0005"},  {1000000, "0.001"},  {2500000, "0.0025"},
               {5000000, "0.005"},  {10000000, "0.01"},  {25000000, "0.025"}, {100000000, "0.1"},
               {500000000, "0.5"},  {2500000000, "2.5"}, {UINT64_MAX, "+Inf"}};

typedef struct route_tally {
    _Alignas(64) _Atomic(uint64_t) nanoseconds;
    _Atomic(uint64_t) durations[COUNT(buckets)];
    _Atomic(uint64_t) requests[METHOD_COUNT][COUNT(statuses)];
} route_tally;

struct metrics {
    workers *readers, *writers;
    unsigned tally_count, route_count;
    route_tally *routes;
    metrics_tally tallies[];
};

static void *allocate_aligned(size_t size) {
    void *memory = aligned_alloc(_Alignof(metrics_tally), size);
    return memory ? memset(memory, 0, size) : NULL;
}

metrics *metrics_create(unsigned tally_count, workers *readers, workers *writers) {
    unsigned route_count = api_route_count();
    metrics *self = allocate_aligned(sizeof *self + tally_count * sizeof(metrics_tally));
    route_tally *routes = allocate_aligned(sizeof *routes * tally_count * route_count);
    if (!self || !routes) {
        free(self);
        free(routes);
        return NULL;
    }
    self->readers = readers;
    self->writers = writers;
    self->tally_count = tally_count;
    self->route_count = route_count;
    self->routes = routes;
    for (unsigned i = 0; i < tally_count; i++) {
        self->tallies[i].routes = routes + (size_t)i * route_count;
    }
    return self;
}

void metrics_destroy(metrics *self) {
    if (self) {
        free(self->routes);
        free(self);
    }
}

metrics_tally *metrics_tally_at(metrics *self, unsigned index) {
    return &self->tallies[index];
}

void metrics_count(metrics_tally *tally, const api_call *answered, uint64_t nanoseconds) {
    size_t status = 0;
    while (status + 1 < COUNT(statuses) && statuses[status] != answered->status) {
        status++;
    }
    size_t bucket = 0;
    while (nanoseconds > buckets[bucket].nanoseconds) {
        bucket++;
    }
    route_tally *route = &tally->routes[answered->route];
    metrics_add(&route->requests[answered->request.method][status], 1);
    metrics_add(&route->durations[bucket], 1);
    metrics_add(&route->nanoseconds, nanoseconds);
    metrics_add(&tally->steps, answered->steps);
    metrics_add(&tally->exhausted, answered->exhausted);
}

/* ---- A scrape ---- */

/* Adds up a counter of the first tally and its like in the others, which are `stride` apart. */
static uint64_t total(const metrics *self, const _Atomic(uint64_t) *first, size_t stride) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < self->tally_count; i++) {
        const void *counter = (const char *)first + i * stride;
        sum += atomic_load_explicit((const _Atomic(uint64_t) *)counter, memory_order_relaxed);
    }
    return sum;
}

static uint64_t route_total(const metrics *self, const _Atomic(uint64_t) *first) {
    return total(self, first, self->route_count * sizeof(route_tally));
}

static void write_family(wire_buffer *out, const char *name, const char *type, const char *help) {
    const char *const parts[] = {"# HELP ", name, " ", help, "\n# TYPE ", name, " ", type, "\n"};
    for (size_t i = 0; i < COUNT(parts); i++) {
        wire_write_raw(out, parts[i]);
    }
}

static void write_sample(wire_buffer *out, const char *before, uint64_t value) {
    wire_write_raw(out, before);
    WIRE_WRITE(out, " ");
    wire_write_integer(out, (int64_t)value);
    WIRE_WRITE(out, "\n");
}

static void write_single(wire_buffer *out, const char *name, const char *type, const char *help,
                         uint64_t value) {
    write_family(out, name, type, help);
    write_sample(out, name, value);
}

/* Leaves the labels open. */
static void start_route_sample(wire_buffer *out, const char *name, unsigned route) {
    wire_write_raw(out, name);
    WIRE_WRITE(out, "{route=\"");
    api_write_route(out, route);
    WIRE_WRITE(out, "\"");
}

static void write_requests(wire_buffer *out, const metrics *self, unsigned route) {
    for (size_t method = 0; method < METHOD_COUNT; method++) {
        for (size_t status = 0; status < COUNT(statuses); status++) {
            uint64_t count = route_total(self, &self->routes[route].requests[method][status]);
            if (count > 0) {
                start_route_sample(out, "tilepath_requests_total", route);
                WIRE_WRITE(out, ",method=\"");
                wire_write_raw(out, methods[method]);
                WIRE_WRITE(out, "\",status=\"");
                wire_write_integer(out, statuses[status]);
                write_sample(out, "\"}", count);
            }
        }
    }
}

static void write_durations(wire_buffer *out, const metrics *self, unsigned route) {
    size_t start = out->length;
    uint64_t count = 0;
    for (size_t bucket = 0; bucket < COUNT(buckets); bucket++) {
        count += route_total(self, &self->routes[route].durations[bucket]);
        start_route_sample(out, "tilepath_request_duration_seconds_bucket", route);
        WIRE_WRITE(out, ",le=\"");
        wire_write_raw(out, buckets[bucket].label);
        write_sample(out, "\"}", count);
    }
    if (count == 0) {
        out->length = start;
        return;
    }
    start_route_sample(out, "tilepath_request_duration_seconds_count", route);
    write_sample(out, "}", count);
    uint64_t sum = route_total(self, &self->routes[route].nanoseconds);
    char seconds[40];
    (void)snprintf(seconds, sizeof seconds, "} %" PRIu64 ".%09" PRIu64 "\n", sum / NANOSECONDS,
                   sum % NANOSECONDS);
    start_route_sample(out, "tilepath_request_duration_seconds_sum", route);
    wire_write_raw(out, seconds);
}

static void write_traffic(wire_buffer *out, const metrics *self) {
    write_family(out, "tilepath_requests_total", "counter", "Requests answered.");
    for (unsigned route = 0; route < self->route_count; route++) {
        write_requests(out, self, route);
    }
    write_family(out, "tilepath_request_duration_seconds", "histogram",
                 "From a request's last byte until its reply is ready.");
    for (unsigned route = 0; route < self->route_count; route++) {
        write_durations(out, self, route);
    }

    const metrics_tally *first = self->tallies;
    uint64_t waits_ended = total(self, &first->waits_ended, sizeof *first);
    uint64_t connections = 0;
    for (unsigned i = 0; i < self->tally_count; i++) {
        connections += atomic_load(&self->tallies[i].connections);
    }
    write_single(out, "tilepath_query_steps_total", "counter", "Steps taken by queries.",
                 total(self, &first->steps, sizeof *first));
    write_single(out, "tilepath_queries_exhausted_total", "counter",
                 "Queries that ran out of budget.", total(self, &first->exhausted, sizeof *first));
    write_single(out, "tilepath_connections", "gauge", "Connections open.", connections);
    write_single(out, "tilepath_connections_accepted_total", "counter", "Connections accepted.",
                 total(self, &first->accepted, sizeof *first));
    write_single(out, "tilepath_queued_requests", "gauge", "Long requests waiting for a worker.",
                 workers_queued(self->readers) + workers_queued(self->writers));
    write_single(out, "tilepath_waiting_requests", "gauge", "Requests waiting for a change.",
                 total(self, &first->waits_begun, sizeof *first) - waits_ended);
    write_single(out, "tilepath_maps_expired_total", "counter",
                 "Maps deleted for their idle_seconds.",
                 total(self, &first->expired, sizeof *first));
    write_single(out, "tilepath_access_log_dropped_lines_total", "counter",
                 "Lines left out because the access log could not take them.",
                 total(self, &first->log_lines_dropped, sizeof *first));
}

static void write_holdings(wire_buffer *out, const api_service *service) {
    const memory_account *account = service->account;
    size_t resident = 0;
    (void)uv_resident_set_memory(&resident);
    write_single(out, "tilepath_maps", "gauge", "Maps held.", store_map_count(service->maps));
    write_family(out, "tilepath_memory_bytes", "gauge", "Memory counted against --max-memory.");
    write_sample(out, "tilepath_memory_bytes{use=\"maps\"}", atomic_load(&account->used));
    write_sample(out, "tilepath_memory_bytes{use=\"requests\"}", atomic_load(&account->requests));
    write_single(out, "tilepath_memory_limit_bytes", "gauge", "--max-memory.", account->limit);
    write_single(out, "process_resident_memory_bytes", "gauge", "Resident memory size in bytes.",
                 resident);

    write_family(out, "tilepath_build_info", "gauge", "The release and the engine number.");
    WIRE_WRITE(out, "tilepath_build_info{release=\"");
    wire_write_raw(out, tp_release());
    WIRE_WRITE(out, "\",engine=\"");
    wire_write_integer(out, tp_engine());
    write_sample(out, "\"}", 1);
}

api_outcome get_metrics(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error)) {
        return refuse(call, thread);
    }
    call->content_type = "text/plain; version=0.0.4; charset=utf-8";
    if (thread->service->metrics) {
        write_traffic(&call->reply, thread->service->metrics);
        write_holdings(&call->reply, thread->service);
    }
    return answer(call, thread, 200);
}
