/* PUT of a map: a JSON body in one of its three forms, or a file with ?format=. */
#ifndef WIRE_PUT_H
#define WIRE_PUT_H

#include "proto/codec/request.h"

typedef struct wire_put {
    const char *copy_of;    /* a valid name, or NULL for a map made from `options` */
    int64_t version;        /* of `copy_of`; 0 for the newest */
    tp_map_options options; /* for tp_map_create(), already checked against every limit */
} wire_put;

/* Its time and memory follow the size of the body. */
bool wire_decode_put(const wire_request *request, wire_put *put, wire_error *error);

#endif
