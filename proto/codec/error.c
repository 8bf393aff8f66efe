#include "proto/codec/error.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    int status;
    const char *name;
} codes[] = {
    [WIRE_BAD_REQUEST] = {400, "bad_request"},
    [WIRE_BAD_JSON] = {400, "bad_json"},
    [WIRE_UNAUTHORIZED] = {401, "unauthorized"},
    [WIRE_FORBIDDEN] = {403, "forbidden"},
    [WIRE_NO_SUCH_MAP] = {404, "no_such_map"},
    [WIRE_NO_SUCH_ROUTE] = {404, "no_such_route"},
    [WIRE_METHOD_NOT_ALLOWED] = {405, "method_not_allowed"},
    [WIRE_TIMEOUT] = {408, "timeout"},
    [WIRE_VERSION_MISMATCH] = {409, "version_mismatch"},
    [WIRE_HASH_MISMATCH] = {409, "hash_mismatch"},
    [WIRE_VERSION_AHEAD] = {409, "version_ahead"},
    [WIRE_VERSION_GONE] = {410, "version_gone"},
    [WIRE_MAP_EXISTS] = {412, "map_exists"},
    [WIRE_PRECONDITION_FAILED] = {412, "precondition_failed"},
    [WIRE_TOO_LARGE] = {413, "too_large"},
    [WIRE_TOO_LARGE_TARGET] = {414, "too_large"},
    [WIRE_TOO_LARGE_HEADERS] = {431, "too_large"},
    [WIRE_UNSUPPORTED_ENCODING] = {415, "unsupported_encoding"},
    [WIRE_INVALID_FIELD] = {422, "invalid_field"},
    [WIRE_OVER_LIMIT] = {422, "over_limit"},
    [WIRE_BAD_MAP_FILE] = {422, "bad_map_file"},
    [WIRE_BUSY] = {503, "busy"},
    [WIRE_OUT_OF_SPACE] = {507, "out_of_space"},
};

int wire_code_status(wire_code code) {
    return codes[code].status;
}

const char *wire_code_name(wire_code code) {
    return codes[code].name;
}

/* A macro, as only a variadic function can start its own arguments. */
#define FORMAT_INTO(array, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        (void)vsnprintf(array, sizeof(array), format, arguments);                                  \
        va_end(arguments);                                                                         \
    } while (0)

static void append_to_field(wire_error *error, const char *text) {
    size_t used = strlen(error->field);
    for (; *text && used + 1 < sizeof error->field; text++) {
        error->field[used++] = *text;
    }
    error->field[used] = '\0';
}

bool wire_fail(wire_error *error, wire_code code, const char *format, ...) {
    *error = (wire_error){.code = code};
    FORMAT_INTO(error->message, format);
    return false;
}

bool wire_fail_field(wire_error *error, const char *field, const char *format, ...) {
    *error = (wire_error){.code = WIRE_INVALID_FIELD};
    append_to_field(error, field);
    FORMAT_INTO(error->message, format);
    return false;
}

bool wire_fail_limit(wire_error *error, const char *field, int64_t limit, const char *format, ...) {
    *error = (wire_error){.code = WIRE_OVER_LIMIT, .has_limit = true, .limit = limit};
    append_to_field(error, field);
    FORMAT_INTO(error->message, format);
    return false;
}

bool wire_fail_conflict(wire_error *error, wire_code code, int64_t version, uint64_t hash,
                        const char *format, ...) {
    *error = (wire_error){.code = code, .has_version = true, .version = version, .hash = hash};
    FORMAT_INTO(error->message, format);
    return false;
}

bool wire_fail_memory(wire_error *error) {
    return wire_fail(error, WIRE_OUT_OF_SPACE,
                     "the server has no memory left for this request; delete maps that are not "
                     "needed, or raise --max-memory");
}

bool wire_fail_library(wire_error *error, tp_error cause) {
    if (cause == TP_ERROR_MEMORY) {
        return wire_fail_memory(error);
    }
    if (cause == TP_ERROR_PORTAL_LIMIT) {
        return wire_fail_limit(error, "edits", TP_LIMIT_PORTALS,
                               "the edits would give the map more than %d portals; disconnect "
                               "some first",
                               TP_LIMIT_PORTALS);
    }
    return wire_fail(error, cause == TP_ERROR_WORK_LIMIT ? WIRE_BUSY : WIRE_BAD_REQUEST,
                     "the request could not be carried out: %s", tp_error_text(cause));
}

bool wire_fail_within(wire_error *error, const char *format, ...) {
    if (error->code == WIRE_INVALID_FIELD || error->code == WIRE_OVER_LIMIT) {
        char inner[sizeof error->field];
        memcpy(inner, error->field, sizeof inner);
        FORMAT_INTO(error->field, format);
        append_to_field(error, inner[0] ? "." : "");
        append_to_field(error, inner);
    }
    return false;
}

void wire_write_error(wire_buffer *out, const wire_error *error) {
    WIRE_WRITE(out, "{\"error\":{\"code\":\"");
    wire_write_raw(out, wire_code_name(error->code));
    WIRE_WRITE(out, "\",");
    if (error->field[0] || error->code == WIRE_INVALID_FIELD) {
        WIRE_WRITE(out, "\"field\":");
        wire_write_string(out, error->field, strlen(error->field));
        WIRE_WRITE(out, ",");
    }
    if (error->has_limit) {
        WIRE_WRITE(out, "\"limit\":");
        wire_write_integer(out, error->limit);
        WIRE_WRITE(out, ",");
    }
    if (error->has_version) {
        wire_write_version(out, error->version, error->hash);
        WIRE_WRITE(out, ",");
    }
    WIRE_WRITE(out, "\"message\":");
    wire_write_string(out, error->message, strlen(error->message));
    if (error->contents.length > 0) {
        WIRE_WRITE(out, ",\"contents\":");
        wire_write(out, error->contents.data, error->contents.length);
    }
    WIRE_WRITE(out, "}}");
}
