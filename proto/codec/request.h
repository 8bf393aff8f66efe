/* What every decoder takes. A decoder returns false with the error filled. What it decodes lives in
 * the request's arena and never points into the request's bytes. Any thread may decode. */
#ifndef WIRE_REQUEST_H
#define WIRE_REQUEST_H

#include "proto/codec/arena.h"
#include "proto/codec/error.h"

/* The contract's fixed limits. The first three are the server's to enforce. */
#define WIRE_LIMIT_HEAD_BYTES 16384 /* the request line, and the headers */
#define WIRE_LIMIT_BODY_BYTES 4194304
#define WIRE_LIMIT_PUT_BYTES 134217728
#define WIRE_LIMIT_REPLY_BYTES 33554432
#define WIRE_LIMIT_JSON_VALUES 262144
#define WIRE_LIMIT_PUT_JSON_VALUES 393216 /* enough for any export */
#define WIRE_LIMIT_JSON_DEPTH 16
#define WIRE_LIMIT_NAME 64
#define WIRE_LIMIT_BATCH 1024
#define WIRE_LIMIT_EDITS 1024
#define WIRE_LIMIT_EDIT_TILES 65536
#define WIRE_LIMIT_EDIT_AREA 67108864
#define WIRE_LIMIT_PAGE 1000
#define WIRE_LIMIT_WAIT_SECONDS 60
#define WIRE_LIMIT_IDLE_SECONDS 31536000

/* The limits that flags set. */
typedef struct wire_limits {
    int32_t max_steps;         /* the highest budget of one query */
    int64_t max_request_steps; /* the highest sum of the budgets in one request */
    int64_t max_tiles;
} wire_limits;

#define WIRE_DEFAULT_MAX_STEPS 262144

/* `max_steps` is 0 when --max-steps is not given. */
wire_limits wire_limits_from_flags(int32_t max_steps, int64_t max_tiles);

typedef struct wire_request {
    wire_text query_string; /* after the '?', still percent-encoded */
    wire_text body;
    wire_limits limits;
    wire_arena *arena;
} wire_request;

/* A request's `if_hash`. */
typedef struct wire_hash {
    bool given;
    uint64_t value;
} wire_hash;

/* Fails with `hash_mismatch` if a hash was given and is not that of `map`, which is at `version`.
 */
bool wire_check_hash(wire_hash if_hash, const tp_map *map, int64_t version, wire_error *error);

/* For a route that takes no parameters: refuses any but `_`. The other decoders do this
 * themselves. */
bool wire_decode_no_parameters(const wire_request *request, wire_error *error);

/* Percent-decodes a segment of a path, and checks that it is a map's name. Fails with
 * `invalid_field` for "name", or `bad_request` for a broken escape. */
bool wire_decode_name(wire_text segment, char name[WIRE_LIMIT_NAME + 1], wire_error *error);

#define WIRE_NAME_RULE "1 to 64 of A-Z a-z 0-9 _ . -, beginning with a letter or digit"
bool wire_is_name(const char *text, size_t length);

/* Writes at most `text.length` bytes and no terminator. False for a broken escape. */
bool wire_percent_decode(wire_text text, bool plus_is_space, char *decoded, size_t *length);

#endif
