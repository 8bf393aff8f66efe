/* Strict JSON, by way of cJSON. The tree lives in the arena: never pass it to cJSON_Delete().
 * Outside these calls cJSON uses malloc and free as usual. */
#ifndef WIRE_JSON_H
#define WIRE_JSON_H

#include <cjson/cJSON.h>

#include "proto/codec/request.h"

/* Parses a body, which must be one object within the limits on values and depth. NULL on failure.
 */
cJSON *wire_parse_body(const wire_request *request, wire_error *error);

/* A value as a message quotes it. */
typedef struct wire_quote {
    char text[80];
} wire_quote;

wire_quote wire_quote_value(const cJSON *value);

#endif
