#include "server/replay/player.h"

#include <errno.h>
#include <inttypes.h>

#include "server/replay/engines.h"
#include "server/replay/scene.h"
#include "server/replay/value.h"

enum { SHOWN_DIFFERENCES = 20 };

typedef struct player {
    const char *path;
    replay_tally *tally;
    scene_file file;
    scene_call call;
    wire_buffer difference;

    /* The scene being played. */
    bool in_scene, is_recording;
    bool is_foreign; /* a recording of another release or engine */
    bool is_other_engine;
    wire_buffer name;
    uint64_t calls_played;
    offline_server server;
    tp_pool *pool; /* of the maps with which a recording starts, until it has started */
} player;

static bool fail(player *self, const char *fault) {
    (void)snprintf(self->file.fault, sizeof self->file.fault, "%s", fault);
    return false;
}

/* ---- One call ---- */

static void send_call(offline_server *server, const scene_call *call) {
    wire_text parts[] = {{call->head.data, call->head.length},
                         {call->body.data, call->body.length}};
    for (wire_text *part = parts; part < parts + 2; part++) {
        while (part->length > 0) {
            http_event event = offline_feed(server, part);
            if (event == HTTP_HAS_REQUEST || event == HTTP_REFUSED) {
                return;
            }
        }
    }
    offline_cut_short(server);
}

static void drop_pool(player *self) {
    tp_pool_destroy(self->pool);
    self->pool = NULL;
}

/* Puts back the map that the call made as --data would: at its version, and sharing what it can. */
static bool restore(player *self) {
    offline_server *server = &self->server;
    if (!self->pool && tp_pool_create(&server->service.map_allocator, &self->pool) != TP_OK) {
        return false;
    }
    store *maps = server->service.maps;
    map_version *made = NULL;
    uint32_t count = 1;
    store_span span;
    store_read(maps, server->call.name, STORE_NEWEST, &made, &count, &span);
    tp_map *shared = NULL;
    bool done =
        made && tp_pool_share(self->pool, made->map, &shared) == TP_OK &&
        store_restore(maps, server->call.name, shared, self->call.as_version, made->idle_seconds);
    tp_map_release(shared);
    store_release(maps, made);
    return done;
}

static void write_shortened(wire_buffer *out, const wire_buffer *bytes) {
    size_t start = out->length;
    wire_write(out, bytes->data, bytes->length);
    value_shorten(out, start);
}

static bool status_differs(int64_t expected, const api_call *answered, wire_buffer *out) {
    if (expected ? answered->status == expected : answered->status < 300) {
        return false;
    }
    WIRE_WRITE(out, "status: expected ");
    if (expected) {
        wire_write_integer(out, expected);
    } else {
        WIRE_WRITE(out, "2xx");
    }
    WIRE_WRITE(out, ", got ");
    wire_write_integer(out, answered->status);
    if (!answered->content_type) {
        WIRE_WRITE(out, " ");
        write_shortened(out, &answered->reply);
    }
    return true;
}

static bool reply_differs(player *self, const cJSON *got) {
    cJSON *expected = self->call.expect;
    if (!expected || !expected->child) {
        return false;
    }
    if (self->is_recording) {
        /* Its wording may change from one release to the next. */
        cJSON_DeleteItemFromObject(cJSON_GetObjectItem(expected, "error"), "message");
    }
    if (self->is_other_engine) {
        engines_keep_fixed_fields(expected, got);
    }
    WIRE_WRITE(&self->difference, "reply");
    return value_differs(expected, got, &self->difference);
}

/* Writes the first difference, if there is one. */
static bool answer_differs(player *self) {
    const api_call *answered = &self->server.call;
    const wire_buffer *reply = &answered->reply;
    bool has_body = reply->length > 0 && strcmp(self->call.method, "HEAD") != 0;
    cJSON *got =
        has_body && self->call.expect ? cJSON_ParseWithLength(reply->data, reply->length) : NULL;
    wire_buffer_truncate(&self->difference, 0);
    bool excused = self->is_other_engine && engines_differ_in_size(self->call.expect, got);
    bool differs = !excused && (status_differs(self->call.status, answered, &self->difference) ||
                                reply_differs(self, got));
    cJSON_Delete(got);
    return differs;
}

/* Whether the recording's server did not understand the call, and this one does. The call is tried
 * on a spare server with no maps: it changed nothing then, so it must change nothing now. */
static bool has_become_valid(const player *self) {
    static const wire_code not_understood[] = {WIRE_INVALID_FIELD, WIRE_NO_SUCH_ROUTE,
                                               WIRE_BAD_MAP_FILE, WIRE_TOO_LARGE};
    const cJSON *error = cJSON_GetObjectItemCaseSensitive(self->call.expect, "error");
    bool was_refused = false;
    for (size_t i = 0; i < sizeof not_understood / sizeof *not_understood; i++) {
        was_refused |= value_field_is(error, "code", wire_code_name(not_understood[i]));
    }
    if (!was_refused) {
        return false;
    }
    offline_server spare;
    bool is_valid = false;
    if (offline_open(&spare, (offline_settings){.limits = self->server.service.limits})) {
        send_call(&spare, &self->call);
        is_valid = spare.call.status < 300 || spare.call.error.code == WIRE_NO_SUCH_MAP;
    }
    offline_close(&spare);
    return is_valid;
}

static void print_difference(const player *self, const cJSON *object) {
    wire_buffer body;
    wire_buffer_init(&body, NULL);
    const cJSON *sent = cJSON_GetObjectItemCaseSensitive(object, "body");
    if (sent) {
        WIRE_WRITE(&body, " ");
        value_write(&body, sent);
        value_shorten(&body, 0);
    }
    printf("%s:%" PRIu64 ": scene %.*s, call %" PRIu64 ": %s %.300s%.*s\n  %.*s\n", self->path,
           self->file.line_number, (int)self->name.length, self->name.data, self->calls_played,
           self->call.method, self->call.url, (int)body.length, body.data ? body.data : "",
           (int)self->difference.length, self->difference.data);
    wire_buffer_free(&body);
}

static bool play_call(player *self, const cJSON *object) {
    if (!scene_decode_call(&self->file, object, self->is_foreign, &self->call)) {
        size_t used = strlen(self->file.fault);
        (void)snprintf(self->file.fault + used, sizeof self->file.fault - used,
                       " (call %" PRIu64 ")", self->calls_played);
        return false;
    }
    if (self->is_foreign && has_become_valid(self)) {
        (void)fprintf(
            stderr,
            "tilepath: %s:%" PRIu64
            ": this request was refused when it was recorded and is valid now; passed over it\n",
            self->path, self->file.line_number);
        self->tally->passed++;
        self->calls_played++;
        return true;
    }
    const api_call *answered = &self->server.call;
    if (self->call.status) { /* which no line of a recording's start has */
        drop_pool(self);
    }
    wire_limits limits = self->server.service.limits;
    if (self->is_recording && self->call.as_version) {
        /* --max-tiles does not bind the maps that a store already holds. */
        self->server.service.limits.max_tiles = TP_LIMIT_SIDE * TP_LIMIT_SIDE;
    }
    send_call(&self->server, &self->call);
    self->server.service.limits = limits;
    if (answered->status == wire_code_status(WIRE_OUT_OF_SPACE) ||
        (self->call.as_version && answered->status < 300 && !restore(self))) {
        return fail(self, "out of memory");
    }
    if (!answer_differs(self)) {
        self->tally->passed++;
    } else if (self->tally->failed++ < SHOWN_DIFFERENCES) {
        print_difference(self, object);
    }
    self->calls_played++;
    return true;
}

/* ---- Scenes ---- */

static void end_scene(player *self) {
    drop_pool(self);
    if (self->in_scene) {
        offline_close(&self->server);
    }
    self->in_scene = false;
}

static bool play_scene(player *self) {
    end_scene(self);
    scene start;
    if (!scene_decode(&self->file, &start)) {
        return false;
    }
    self->in_scene = true;
    self->is_recording = start.engine != 0;
    self->is_foreign = start.is_foreign;
    self->is_other_engine = self->is_recording && start.engine != tp_engine();
    self->calls_played = 0;
    wire_buffer_truncate(&self->name, 0);
    value_write(&self->name, start.name);
    if (!offline_open(&self->server, start.settings)) {
        return fail(self, "out of memory");
    }
    if (self->is_other_engine) {
        (void)fprintf(stderr,
                      "tilepath: %s was recorded with engine %" PRId64 " and this is %" PRId32
                      ", so for shortest only what the rules fix for good is compared\n",
                      self->path, start.engine, tp_engine());
    }
    for (const cJSON *call = start.calls->child; call; call = call->next) {
        if (!play_call(self, call)) {
            return false;
        }
    }
    return true;
}

static bool play_lines(player *self) {
    for (bool good = true; good;) {
        switch (scene_read_line(&self->file)) {
        case SCENE_STARTS:
            good = play_scene(self);
            break;
        case SCENE_GOES_ON:
            good = self->in_scene ? play_call(self, self->file.line)
                                  : fail(self, "a call must come after the start of its scene");
            break;
        case SCENE_FILE_ENDS:
            return self->in_scene || fail(self, "the file holds no scene");
        case SCENE_FILE_IS_CUT:
            if (self->is_recording) {
                (void)fprintf(stderr,
                              "tilepath: %s:%" PRIu64
                              ": the recording is cut off in this line; played up to it\n",
                              self->path, self->file.line_number);
            }
            return self->is_recording;
        case SCENE_FILE_IS_BAD:
            return false;
        }
    }
    return false;
}

bool replay_file(const char *path, replay_tally *tally) {
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream) {
        (void)fprintf(stderr, "tilepath: cannot read %s: %s\n", path, strerror(errno));
        return false;
    }
    player self = {.path = path, .tally = tally, .file.stream = stream};
    wire_buffer *buffers[] = {&self.call.head, &self.call.body, &self.difference, &self.name, NULL};
    for (wire_buffer **each = buffers; *each; each++) {
        wire_buffer_init(*each, NULL);
    }
    bool read = play_lines(&self);
    if (!read) {
        (void)fprintf(stderr, "tilepath: %s:%" PRIu64 ": %s\n", path, self.file.line_number,
                      self.file.fault);
    }
    end_scene(&self);
    for (wire_buffer **each = buffers; *each; each++) {
        wire_buffer_free(*each);
    }
    scene_file_free(&self.file);
    if (stream != stdin) {
        (void)fclose(stream);
    }
    return read;
}
