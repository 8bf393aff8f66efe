#include "server/replay/scene.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "proto/codec/text.h"
#include "server/replay/value.h"

#define LARGEST_INTEGER INT64_C(9007199254740991)

enum { MOST_TILES = TP_LIMIT_SIDE * TP_LIMIT_SIDE, USUAL_HISTORY = 128, MOST_HISTORY = 65536 };

WIRE_PRINTF(2) static bool fail(scene_file *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(file->fault, sizeof file->fault, format, values);
    va_end(values);
    return false;
}

/* NULL for null too. */
static cJSON *field(const cJSON *object, const char *name) {
    cJSON *value = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsNull(value) ? NULL : value;
}

/* ---- Lines ---- */

static bool is_blank(const char *at, const char *end) {
    return at + strspn(at, " \t\r\n") == end;
}

/* cJSON would silently end a string there. */
static bool holds_nul(wire_text line) {
    const char *end = line.data + line.length;
    for (const char *at = strchr(line.data, '\\'); at && at + 2 < end; at = strchr(at + 2, '\\')) {
        if (strncmp(at + 1, "u0000", 5) == 0) {
            return true;
        }
    }
    return strlen(line.data) < line.length;
}

static scene_line parse_line(scene_file *file, wire_text line) {
    const char *end = line.data + line.length;
    const char *stopped = line.data;
    file->line = cJSON_ParseWithLengthOpts(line.data, line.length, &stopped, false);
    if (!file->line || !is_blank(stopped, end)) {
        fail(file, "this line is not JSON: see byte %td", stopped - line.data + 1);
        return end[-1] == '\n' ? SCENE_FILE_IS_BAD : SCENE_FILE_IS_CUT;
    }
    if (holds_nul(line)) {
        fail(file, "no text may hold \\u0000; send such a body as \"body_hex\"");
    } else if (field(file->line, "calls")) {
        return SCENE_STARTS;
    } else if (field(file->line, "method")) {
        return SCENE_GOES_ON;
    } else {
        fail(file, "this line must be a scene, with \"name\" and \"calls\", or a call");
    }
    return SCENE_FILE_IS_BAD;
}

scene_line scene_read_line(scene_file *file) {
    cJSON_Delete(file->line);
    file->line = NULL;
    for (;;) {
        file->line_number++;
        ssize_t length = getline(&file->text, &file->capacity, file->stream);
        if (length < 0 && feof(file->stream)) {
            return SCENE_FILE_ENDS;
        }
        if (length < 0) {
            fail(file, "%s", strerror(errno));
            return SCENE_FILE_IS_BAD;
        }
        wire_text line = wire_without_bom((wire_text){file->text, (size_t)length});
        if (!is_blank(line.data, line.data + line.length)) {
            return parse_line(file, line);
        }
    }
}

void scene_file_free(scene_file *file) {
    cJSON_Delete(file->line);
    free(file->text);
}

/* ---- Scenes ---- */

/* Leaves `*number` alone if the field is absent. */
static bool read_number(scene_file *file, const cJSON *object, const char *name, int64_t min,
                        int64_t max, int64_t *number) {
    const cJSON *value = field(object, name);
    if (!value) {
        return true;
    }
    double given = cJSON_GetNumberValue(value); /* NaN for another type */
    if (given >= (double)min && given <= (double)max && given == (double)(int64_t)given) {
        *number = (int64_t)given;
        return true;
    }
    return fail(file, "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, name, min, max);
}

/* A recording of release 1.0.0 states `max_steps` alone, and the sum follows from it as it does
 * from the flag. */
static bool read_flags(scene_file *file, const cJSON *flags, offline_settings *settings) {
    int64_t max_steps = 0;
    int64_t max_tiles = MOST_TILES;
    int64_t past_versions = USUAL_HISTORY;
    if (!read_number(file, flags, "max_steps", TP_MAX_STEPS, TP_LIMIT_STEPS, &max_steps) ||
        !read_number(file, flags, "max_tiles", 1, MOST_TILES, &max_tiles) ||
        !read_number(file, flags, "history", 0, MOST_HISTORY, &past_versions)) {
        return false;
    }
    settings->limits = wire_limits_from_flags((int32_t)max_steps, max_tiles);
    settings->history = (uint32_t)past_versions;
    return read_number(file, flags, "max_request_steps", TP_MAX_STEPS, LARGEST_INTEGER,
                       &settings->limits.max_request_steps);
}

bool scene_decode(scene_file *file, scene *start) {
    start->name = field(file->line, "name");
    start->calls = field(file->line, "calls");
    if (!cJSON_IsString(start->name) || !cJSON_IsArray(start->calls)) {
        return fail(file, "a scene needs \"name\", as text, and \"calls\", as a list");
    }
    const cJSON *recorded = field(file->line, "recorded");
    start->engine = 0;
    if (!read_number(file, recorded, "engine", 1, INT32_MAX, &start->engine)) {
        return false;
    }
    start->is_foreign = start->engine != 0 && (start->engine != tp_engine() ||
                                               !value_field_is(recorded, "release", tp_release()));
    return read_flags(file, field(file->line, "flags"), &start->settings);
}

/* ---- Calls ---- */

static bool write_from_hex(wire_buffer *out, const char *digits) {
    for (; *digits; digits += 2) {
        if (wire_hex_digit(digits[0]) < 0 || wire_hex_digit(digits[1]) < 0) {
            return false;
        }
        char byte = (char)(wire_hex_digit(digits[0]) << 4 | wire_hex_digit(digits[1]));
        wire_write(out, &byte, 1);
    }
    return true;
}

static bool write_body(scene_file *file, const cJSON *object, wire_buffer *out) {
    const cJSON *body = field(object, "body");
    const cJSON *hex = field(object, "body_hex");
    if (hex) {
        return (!body && cJSON_IsString(hex) && write_from_hex(out, hex->valuestring)) ||
               fail(file, "\"body_hex\" must be pairs of hex digits, in place of \"body\"");
    }
    if (cJSON_IsString(body)) {
        wire_write_raw(out, body->valuestring);
    } else if (body) {
        value_write(out, body);
    }
    return true;
}

static bool is_one_line(const char *text) {
    for (const char *at = text; at && *at; at++) {
        if ((unsigned char)*at < ' ' && *at != '\t') {
            return false;
        }
    }
    return text != NULL;
}

static bool write_head(scene_file *file, const cJSON *headers, scene_call *call) {
    if (headers && !cJSON_IsObject(headers)) {
        return fail(file, "\"headers\" must be an object");
    }
    wire_buffer *out = &call->head;
    wire_write_raw(out, call->method);
    WIRE_WRITE(out, " ");
    wire_write_raw(out, call->url);
    WIRE_WRITE(out, " HTTP/1.1\r\n");
    for (const cJSON *header = headers ? headers->child : NULL; header; header = header->next) {
        if (!is_one_line(header->string) || !is_one_line(cJSON_GetStringValue(header))) {
            return fail(file, "each of \"headers\" must be one line of text");
        }
        wire_write_raw(out, header->string);
        WIRE_WRITE(out, ": ");
        wire_write_raw(out, header->valuestring);
        WIRE_WRITE(out, "\r\n");
    }
    if (!cJSON_HasObjectItem(headers, "Host")) {
        WIRE_WRITE(out, "Host: localhost\r\n");
    }
    if (!cJSON_HasObjectItem(headers, "Content-Length") &&
        !cJSON_HasObjectItem(headers, "Transfer-Encoding")) {
        WIRE_WRITE(out, "Content-Length: ");
        wire_write_integer(out, (int64_t)call->body.length);
        WIRE_WRITE(out, "\r\n");
    }
    WIRE_WRITE(out, "\r\n");
    return true;
}

/* A recording holds only preconditions. Those of a call that went ahead either held or, like
 * If-None-Match on a DELETE in release 1.0.0, were ignored. */
static const cJSON *headers_of(const cJSON *object, bool is_foreign, int64_t status) {
    return is_foreign && status < 300 ? NULL : field(object, "headers");
}

bool scene_decode_call(scene_file *file, const cJSON *object, bool is_foreign, scene_call *call) {
    call->method = cJSON_GetStringValue(field(object, "method"));
    call->url = cJSON_GetStringValue(field(object, "url"));
    call->expect = field(object, "expect");
    call->status = 0;
    call->as_version = 0;
    wire_buffer_truncate(&call->head, 0);
    wire_buffer_truncate(&call->body, 0);
    if (!is_one_line(call->method) || !is_one_line(call->url)) {
        return fail(file, "a call needs \"method\" and \"url\", each one line of text");
    }
    if (call->expect && !cJSON_IsObject(call->expect)) {
        return fail(file, "\"expect\" must be an object");
    }
    if (field(object, "as_version") && strcmp(call->method, "PUT") != 0) {
        return fail(file, "\"as_version\" applies only to PUT");
    }
    return read_number(file, object, "status", 100, 599, &call->status) &&
           read_number(file, object, "as_version", 1, LARGEST_INTEGER, &call->as_version) &&
           write_body(file, object, &call->body) &&
           write_head(file, headers_of(object, is_foreign, call->status), call) &&
           (!(call->head.failed || call->body.failed) || fail(file, "out of memory"));
}
