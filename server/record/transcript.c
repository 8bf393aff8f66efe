#include "server/record/transcript.h"

#include "proto/codec/edit.h"
#include "proto/codec/maps.h"
#include "proto/codec/profiles.h"
#include "proto/codec/text.h"

static const char *const method_names[METHOD_OTHER] = {
    [METHOD_GET] = "GET", [METHOD_POST] = "POST", [METHOD_PUT] = "PUT", [METHOD_DELETE] = "DELETE"};

static void write_hex(wire_buffer *out, char byte) {
    static const char digits[] = "0123456789abcdef";
    char pair[] = {digits[(unsigned char)byte >> 4], digits[byte & 15]};
    wire_write(out, pair, sizeof pair);
}

/* How many of the first bytes a scene can hold as a string. */
static size_t text_length(wire_text bytes) {
    size_t at = 0;
    while (at < bytes.length) {
        uint32_t code_point = 0;
        size_t size = wire_read_utf8(bytes.data + at, bytes.length - at, &code_point);
        if (size == 0 || code_point == 0) {
            break;
        }
        at += size;
    }
    return at;
}

/* What is not printable ASCII is percent-encoded, which the routes read as the same. */
static void write_url(wire_buffer *out, wire_text target) {
    WIRE_WRITE(out, "\"");
    for (const char *at = target.data; at < target.data + target.length; at++) {
        if ((unsigned char)*at <= ' ' || (unsigned char)*at > '~') {
            WIRE_WRITE(out, "%");
            write_hex(out, *at);
        } else {
            wire_write(out, "\\", *at == '"' || *at == '\\');
            wire_write(out, at, 1);
        }
    }
    WIRE_WRITE(out, "\"");
}

static void write_body(wire_buffer *out, wire_text body) {
    if (text_length(body) == body.length) {
        WIRE_WRITE(out, ",\"body\":");
        wire_write_string(out, body.data, body.length);
        return;
    }
    WIRE_WRITE(out, ",\"body_hex\":\"");
    for (size_t i = 0; i < body.length; i++) {
        write_hex(out, body.data[i]);
    }
    WIRE_WRITE(out, "\"");
}

void transcribe_start(wire_buffer *out, wire_limits limits, uint32_t past_versions) {
    WIRE_WRITE(out, "{\"name\":\"recording\",\"recorded\":{\"release\":");
    wire_write_string(out, tp_release(), strlen(tp_release()));
    WIRE_WRITE(out, ",\"engine\":");
    wire_write_integer(out, tp_engine());
    WIRE_WRITE(out, "},\"flags\":{\"max_steps\":");
    wire_write_integer(out, limits.max_steps);
    WIRE_WRITE(out, ",\"max_request_steps\":");
    wire_write_integer(out, limits.max_request_steps);
    WIRE_WRITE(out, ",\"max_tiles\":");
    wire_write_integer(out, limits.max_tiles);
    WIRE_WRITE(out, ",\"history\":");
    wire_write_integer(out, past_versions);
    WIRE_WRITE(out, "},\"calls\":[]}\n");
}

static void write_preconditions(wire_buffer *out, const http_request *request) {
    wire_text tag = request->if_match;
    if (!tag.data && !request->only_absent) {
        return;
    }
    WIRE_WRITE(out, ",\"headers\":{");
    if (tag.data) {
        WIRE_WRITE(out, "\"If-Match\":");
        /* A longer value matches no map, just as an empty one does not. */
        wire_write_string(out, tag.data, tag.length <= API_TAG_LENGTH ? tag.length : 0);
        wire_write(out, ",", request->only_absent);
    }
    if (request->only_absent) {
        WIRE_WRITE(out, "\"If-None-Match\":\"*\"");
    }
    WIRE_WRITE(out, "}");
}

void transcribe_call(wire_buffer *out, const api_call *call, wire_text body, bool with_reply) {
    WIRE_WRITE(out, "{\"method\":\"");
    wire_write_raw(out, method_names[call->request.method]);
    WIRE_WRITE(out, "\",\"url\":");
    write_url(out, call->request.target);
    /* A call that is refused for another cause is placed by that cause alone. */
    if (call->status < 300 || call->status == wire_code_status(WIRE_PRECONDITION_FAILED)) {
        write_preconditions(out, &call->request);
    }
    if (body.length > 0) {
        write_body(out, body);
    }
    WIRE_WRITE(out, ",\"status\":");
    wire_write_integer(out, call->status);
    if (with_reply && call->reply.length > 0) {
        WIRE_WRITE(out, ",\"expect\":");
        wire_write(out, call->reply.data, call->reply.length);
    }
    WIRE_WRITE(out, "}\n");
}

void transcribe_idle_seconds(wire_buffer *out, uint32_t idle_seconds) {
    if (idle_seconds > 0 && !out->failed) {
        wire_buffer_truncate(out, out->length - 1);
        WIRE_WRITE(out, ",\"idle_seconds\":");
        wire_write_integer(out, idle_seconds);
        WIRE_WRITE(out, "}");
    }
}

static void begin_line(wire_buffer *out, http_method method, const char *name) {
    WIRE_WRITE(out, "{\"method\":\"");
    wire_write_raw(out, method_names[method]);
    WIRE_WRITE(out, "\",\"url\":\"/v1/maps/");
    wire_write_raw(out, name);
}

static void write_copy_body(wire_buffer *out, const char *source, const tp_map *map) {
    WIRE_WRITE(out, "{\"copy_of\":");
    wire_write_string(out, source, strlen(source));
    size_t length = out->length;
    wire_write_profiles(out, map);
    if (out->length == length) {
        WIRE_WRITE(out, ",\"profiles\":{}");
    }
    WIRE_WRITE(out, "}");
}

void transcribe_copy(wire_buffer *out, const char *name, const char *source, const tp_map *map) {
    begin_line(out, METHOD_PUT, name);
    WIRE_WRITE(out, "\",\"body\":");
    write_copy_body(out, source, map);
    WIRE_WRITE(out, "}\n");
}

void transcribe_edits(wire_buffer *out, const char *name, const tp_edit *edits, uint32_t count) {
    begin_line(out, METHOD_POST, name);
    WIRE_WRITE(out, "/edits\",\"body\":{\"edits\":");
    wire_write_edits(out, edits, count);
    WIRE_WRITE(out, "}}\n");
}

void transcribe_held_map(wire_buffer *out, const store_entry *entry, const char *source) {
    const map_version *version = entry->version;
    begin_line(out, METHOD_PUT, entry->name);
    WIRE_WRITE(out, "\",\"as_version\":");
    wire_write_integer(out, version->number);
    WIRE_WRITE(out, ",\"body\":");
    if (source) {
        write_copy_body(out, source, version->map);
    } else {
        wire_write_export(out, version->map);
    }
    transcribe_idle_seconds(out, version->idle_seconds);
    WIRE_WRITE(out, ",\"expect\":{\"hash\":");
    wire_write_hash(out, tp_map_describe(version->map)->hash);
    WIRE_WRITE(out, "}}\n");
}
