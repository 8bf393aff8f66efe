#include "server/record/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <uv.h>

#include "proto/codec/maps.h"
#include "server/record/start.h"
#include "server/record/transcript.h"

#define NOT_READ UINT64_MAX

enum { MOST_HELD_BYTES = 1 << 30 };

/* A line that waits until no call under way can come before it. */
typedef struct held_line {
    struct held_line *earlier, *later;
    uint64_t place;
    size_t length;
    char text[];
} held_line;

struct recorder {
    api_observer observer;
    store *maps;
    const char *path;
    int file;
    atomic_bool stopped;

    uv_mutex_t lock;                /* for the rest, and for writing the file */
    observed_call *oldest, *newest; /* the calls under way */
    held_line *first, *last;        /* in order of place */
    size_t held_bytes;
};

static uint64_t place_of_change(uint64_t tick) {
    return 2 * tick;
}

static uint64_t place_after(uint64_t tick) {
    return 2 * tick + 1;
}

/* ---- The file ---- */

/* A recording with a gap would mislead, so it ends at the first line that is lost. */
static void stop(recorder *self, const char *cause) {
    if (!atomic_exchange(&self->stopped, true)) {
        (void)fprintf(stderr, "tilepath: the recording in %s ends here: %s\n", self->path, cause);
    }
}

static void write_out(recorder *self, const char *bytes, size_t length) {
    while (length > 0 && !atomic_load(&self->stopped)) {
        ssize_t written = write(self->file, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno != EINTR) {
            stop(self, uv_strerror(-errno));
        }
    }
}

static void write_and_empty(void *context, wire_buffer *lines) {
    recorder *self = context;
    if (lines->failed) {
        stop(self, "out of memory");
    }
    write_out(self, lines->data, lines->length);
    wire_buffer_free(lines);
}

/* ---- Order ---- */

static void hold(recorder *self, uint64_t place, const wire_buffer *text) {
    bool has_room = !text->failed && self->held_bytes + text->length <= MOST_HELD_BYTES;
    held_line *line = has_room ? malloc(sizeof *line + text->length) : NULL;
    if (!line) {
        stop(self, "out of memory");
        return;
    }
    held_line *earlier = self->last;
    while (earlier && earlier->place > place) {
        earlier = earlier->earlier;
    }
    *line = (held_line){earlier, earlier ? earlier->later : self->first, place, text->length};
    memcpy(line->text, text->data, text->length);
    *(line->earlier ? &line->earlier->later : &self->first) = line;
    *(line->later ? &line->later->earlier : &self->last) = line;
    self->held_bytes += line->length;
}

static void write_settled_lines(recorder *self) {
    uint64_t settled = self->oldest ? place_after(self->oldest->began_at) : UINT64_MAX;
    while (self->first && self->first->place <= settled) {
        held_line *line = self->first;
        self->first = line->later;
        *(line->later ? &line->later->earlier : &self->last) = NULL;
        self->held_bytes -= line->length;
        write_out(self, line->text, line->length);
        free(line);
    }
}

/* ---- Calls ---- */

static bool targets(const api_call *call, const char *prefix) {
    wire_text target = call->request.target;
    return target.length >= strlen(prefix) && memcmp(target.data, prefix, strlen(prefix)) == 0;
}

/* Such a call was refused before its body could be read. */
static bool has_packed_body(const api_call *call) {
    return call->request.coding != CODING_NONE && call->status >= 400;
}

/* The others depend on the caller, the load or the memory at hand, and change nothing. */
static bool is_repeatable(const api_call *call) {
    return targets(call, "/v1/maps") && call->request.method != METHOD_OTHER &&
           call->status != wire_code_status(WIRE_UNAUTHORIZED) &&
           call->status != wire_code_status(WIRE_FORBIDDEN) &&
           call->status != wire_code_status(WIRE_VERSION_GONE) && call->status >= 200 &&
           call->status < API_DROPPED && !has_packed_body(call);
}

/* A copy reads its source and then changes its own name. The source may move on in between. */
static bool is_stale_copy(store *maps, const api_call *call) {
    uint64_t read_at = call->observed.read_at;
    if (!call->turn.copy_of || read_at == NOT_READ || read_at + 1 == call->turn.changed_at) {
        return false;
    }
    const wire_put *put = &call->decoded.put;
    map_version *source = NULL;
    uint32_t count = 1;
    store_span span;
    store_read(maps, put->copy_of, put->version, &source, &count, &span);
    bool stale = source != call->snapshot;
    store_release(maps, source);
    return stale;
}

/* Appends a PUT body for the map that a copy made. */
static void export_copy(wire_buffer *out, const api_call *call) {
    const wire_put *put = &call->decoded.put;
    if (put->replaces_profiles) {
        wire_write_export_with(out, call->snapshot->map, put->profiles, put->profile_count);
    } else {
        wire_write_export(out, call->snapshot->map);
    }
    transcribe_idle_seconds(out, (uint32_t)put->idle_seconds);
}

/* Returns the call's place. */
static uint64_t transcribe(store *maps, const api_call *call, wire_buffer *line) {
    const store_turn *turn = &call->turn;
    if (turn->target && is_stale_copy(maps, call)) {
        wire_buffer rows;
        wire_buffer_init(&rows, NULL);
        export_copy(&rows, call);
        transcribe_call(line, call, (wire_text){rows.data, rows.length}, true);
        line->failed |= rows.failed;
        wire_buffer_free(&rows);
        return place_of_change(turn->changed_at);
    }
    /* A list reads one map after another, so one that a change overlapped is of no one moment.
     * One for a signed token holds only that token's maps. */
    uint64_t now = store_clock(maps);
    bool is_list = call->status == 200 && !targets(call, "/v1/maps/");
    bool is_certain = !is_list || (now == call->observed.began_at && !call->grant);
    transcribe_call(line, call, call->request.body, is_certain);
    if (turn->target) {
        return turn->changed_at ? place_of_change(turn->changed_at) : place_after(turn->settled_at);
    }
    return place_after(call->observed.read_at != NOT_READ ? call->observed.read_at : now);
}

static void begin_call(api_observer *observer, api_call *call) {
    recorder *self = OWNER_OF(observer, recorder, observer);
    observed_call *part = &call->observed;
    if (part->under_way || atomic_load(&self->stopped)) {
        return;
    }
    call->turn.target = NULL; /* an earlier request's write */
    uv_mutex_lock(&self->lock);
    *part = (observed_call){.read_at = NOT_READ,
                            .under_way = true,
                            .began_at = store_clock(self->maps),
                            .earlier = self->newest};
    *(self->newest ? &self->newest->later : &self->oldest) = part;
    self->newest = part;
    uv_mutex_unlock(&self->lock);
}

static void end_call(api_observer *observer, api_call *call) {
    recorder *self = OWNER_OF(observer, recorder, observer);
    observed_call *part = &call->observed;
    if (!part->under_way) {
        return;
    }
    wire_buffer line;
    wire_buffer_init(&line, NULL);
    bool wanted = is_repeatable(call);
    uint64_t place = wanted ? transcribe(self->maps, call, &line) : 0;

    uv_mutex_lock(&self->lock);
    if (wanted) {
        hold(self, place, &line);
    }
    *(part->earlier ? &part->earlier->later : &self->oldest) = part->later;
    *(part->later ? &part->later->earlier : &self->newest) = part->earlier;
    part->under_way = false;
    write_settled_lines(self);
    uv_mutex_unlock(&self->lock);
    wire_buffer_free(&line);
}

/* ---- Opening and closing ---- */

recorder *recorder_open(const char *path, api_service *service, uint32_t past_versions) {
    recorder *self = calloc(1, sizeof *self);
    if (!self || uv_mutex_init(&self->lock) != 0) {
        (void)fprintf(stderr, "tilepath: cannot record: out of memory\n");
        free(self);
        return NULL;
    }
    self->maps = service->maps;
    self->path = path;
    self->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (self->file < 0) {
        (void)fprintf(stderr, "tilepath: cannot record to %s: %s\n", path,
                      errno == EEXIST ? "it already exists; move it, or name another file"
                                      : uv_strerror(-errno));
        uv_mutex_destroy(&self->lock);
        free(self);
        return NULL;
    }
    wire_buffer line;
    wire_buffer_init(&line, NULL);
    transcribe_start(&line, service->limits, past_versions);
    write_and_empty(self, &line);
    if (!record_held_maps(self->maps, write_and_empty, self)) {
        stop(self, "out of memory");
    }
    if (atomic_load(&self->stopped)) {
        recorder_close(self);
        return NULL;
    }
    self->observer = (api_observer){begin_call, end_call};
    service->observer = &self->observer;
    return self;
}

bool recorder_close(recorder *self) {
    if (!self) {
        return true;
    }
    if (close(self->file) != 0) {
        stop(self, uv_strerror(-errno));
    }
    bool whole = !atomic_load(&self->stopped);
    uv_mutex_destroy(&self->lock);
    free(self);
    return whole;
}
