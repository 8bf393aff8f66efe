/* The form of PUT body that holds a level and its rules. */
#ifndef WIRE_FORM_H
#define WIRE_FORM_H

#include "proto/codec/put.h"
#include "proto/import/rules/job.h"

extern const wire_table wire_level_table; /* its own fields */

/* Any JSON body. Unless it `has_time`, a level fails with `busy`, unread. */
bool level_decode_put(const wire_request *request, bool has_time, wire_put *put, wire_error *error);

/* The same for a body without `file` and `tilesets`, which `source` stands in for. `format` serves
 * if the body has none, and the source's `level` comes before the body's. */
bool level_decode_from(const wire_request *request, const level_source *source, const char *format,
                       wire_put *put, wire_error *error);

#endif
