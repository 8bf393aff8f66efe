/* The contract's errors. Each wire_fail...() fills the error and returns false, so that a caller
 * can `return wire_fail(...)`. */
#ifndef WIRE_ERROR_H
#define WIRE_ERROR_H

#include "proto/codec/buffer.h"

typedef enum wire_code {
    WIRE_BAD_REQUEST,
    WIRE_BAD_JSON,
    WIRE_UNAUTHORIZED,
    WIRE_FORBIDDEN,
    WIRE_NO_SUCH_MAP,
    WIRE_NO_SUCH_ROUTE,
    WIRE_METHOD_NOT_ALLOWED,
    WIRE_TIMEOUT,
    WIRE_VERSION_MISMATCH,
    WIRE_HASH_MISMATCH,
    WIRE_VERSION_AHEAD,
    WIRE_VERSION_GONE,
    WIRE_MAP_EXISTS,
    WIRE_PRECONDITION_FAILED,
    WIRE_TOO_LARGE,         /* 413 */
    WIRE_TOO_LARGE_TARGET,  /* `too_large` with 414 */
    WIRE_TOO_LARGE_HEADERS, /* `too_large` with 431 */
    WIRE_UNSUPPORTED_ENCODING,
    WIRE_INVALID_FIELD,
    WIRE_OVER_LIMIT,
    WIRE_BAD_MAP_FILE,
    WIRE_BUSY,
    WIRE_OUT_OF_SPACE
} wire_code;

/* It owns no memory. Text that does not fit is cut. */
typedef struct wire_error {
    wire_code code;
    bool has_limit, has_version;
    int64_t limit;
    int64_t version; /* this and `hash`: what a 409 compared with */
    uint64_t hash;
    wire_text contents; /* what a refused level holds, as JSON in the request's arena; or empty */
    char field[128];    /* empty for none */
    char message[1280]; /* room for the names of all a map's profiles */
} wire_error;

#define WIRE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

int wire_code_status(wire_code code);
const char *wire_code_name(wire_code code);

/* A message may quote any bytes: wire_write_error() makes them safe. */
WIRE_PRINTF(3) bool wire_fail(wire_error *error, wire_code code, const char *format, ...);

/* `invalid_field` */
WIRE_PRINTF(3) bool wire_fail_field(wire_error *error, const char *field, const char *format, ...);

/* `over_limit`; `field` may be "". */
WIRE_PRINTF(4)
bool wire_fail_limit(wire_error *error, const char *field, int64_t limit, const char *format, ...);

/* One of the 409s. */
WIRE_PRINTF(5)
bool wire_fail_conflict(wire_error *error, wire_code code, int64_t version, uint64_t hash,
                        const char *format, ...);

/* `out_of_space`, for an allocator that refused. */
bool wire_fail_memory(wire_error *error);

/* For a library call that did not return TP_OK. */
bool wire_fail_library(wire_error *error, tp_error cause);

/* Says where an `invalid_field` or `over_limit` lies, by putting a place such as "queries[3]"
 * before its field. Other errors are left as they are. */
WIRE_PRINTF(2) bool wire_fail_within(wire_error *error, const char *format, ...);

/* {"error":{...}} */
void wire_write_error(wire_buffer *out, const wire_error *error);

#endif
