/* PUT of a map: a JSON body in one of its three forms. proto/import reads files. */
#ifndef WIRE_PUT_H
#define WIRE_PUT_H

#include "proto/codec/request.h"

typedef struct wire_put {
    const char *copy_of;    /* a valid name, or NULL for a map made from `options` */
    int64_t version;        /* of `copy_of`; 0 for the newest */
    bool replaces_profiles; /* the copy has these in place of its source's */
    const tp_profile *profiles;
    uint32_t profile_count;
    int32_t idle_seconds;   /* 0 for a map that never expires */
    tp_map_options options; /* for tp_map_create(), already checked against every limit */
} wire_put;

bool wire_decode_put_json(const wire_request *request, wire_put *put, wire_error *error);

#endif
