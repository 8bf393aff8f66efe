/* The PUT of a map, whether its body is JSON or a file. */
#ifndef WIRE_UPLOAD_H
#define WIRE_UPLOAD_H

#include "proto/codec/fields.h"
#include "proto/codec/put.h"

extern const wire_table wire_file_table; /* the URL of a PUT with a file */

/* Its time and memory follow the size of the body. */
bool wire_decode_put(const wire_request *request, wire_put *put, wire_error *error);

#endif
