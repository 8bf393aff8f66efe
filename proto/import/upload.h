/* The PUT of a map, whether its body is JSON or a file. */
#ifndef WIRE_UPLOAD_H
#define WIRE_UPLOAD_H

#include "proto/codec/fields.h"
#include "proto/codec/put.h"

extern const wire_table wire_file_table; /* the URL of a PUT with a file */

bool wire_decode_put(const wire_request *request, wire_put *put, wire_error *error);

/* The same, in time and memory that follow the size of the body. A small file or level may unpack
 * to a large map, so those fail with `busy`, unread. */
bool wire_decode_quick_put(const wire_request *request, wire_put *put, wire_error *error);

#endif
