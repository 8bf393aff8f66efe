/* PUT of a map: a JSON body of a size, rows or a copy. proto/import reads files and levels. */
#ifndef WIRE_PUT_H
#define WIRE_PUT_H

#include "proto/codec/draft.h"

typedef struct wire_put {
    const char *copy_of;    /* a valid name, or NULL for a map made from `options` */
    int64_t version;        /* of `copy_of`; 0 for the newest */
    bool replaces_profiles; /* the copy has these in place of its source's */
    const tp_profile *profiles;
    uint32_t profile_count;
    int32_t idle_seconds;   /* 0 for a map that never expires */
    tp_map_options options; /* for tp_map_create(), already checked against every limit */
    /* For a level: how many tiles and objects each rule selected, and how many covered no cell. */
    const int64_t *matched;
    uint32_t rule_count;
    int64_t skipped;
} wire_put;

bool wire_decode_put_json(const wire_request *request, wire_put *put, wire_error *error);

/* One more form of body, which is chosen by giving any of its fields. */
typedef struct wire_put_form {
    wire_part part;
    bool is_chosen; /* even if none is given */
    bool (*read)(struct wire_put_form *form, const wire_import *import, wire_put *put);
} wire_put_form;

bool wire_decode_put_with(const wire_request *request, wire_put_form *other, wire_put *put,
                          wire_error *error);

/* Adds `matched` and `skipped` to the facts that were just written, if the map is of a level. */
void wire_write_matched(wire_buffer *out, const wire_put *put);

#endif
