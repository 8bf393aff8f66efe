/* A query string is read as a JSON object, so that one decoder serves both. */
#ifndef WIRE_URL_H
#define WIRE_URL_H

#include "proto/codec/fields.h"

/* An object with a percent-decoded string for each parameter but `_`. NULL on failure. */
cJSON *wire_split_parameters(const wire_request *request, wire_error *error);

/* The JSON value that a parameter spells for its field. Text that spells none stays a string, for
 * the decoder to refuse. NULL on failure. */
const cJSON *wire_type_parameter(const wire_decoder *decoder, const wire_field *field,
                                 const cJSON *parameter);

#endif
