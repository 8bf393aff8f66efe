/* Strict JSON, by way of cJSON. The tree lives in the arena: never pass it to cJSON_Delete().
 * Outside these calls cJSON uses malloc and free as usual. */
#ifndef WIRE_JSON_H
#define WIRE_JSON_H

#include <cjson/cJSON.h>

#include "proto/codec/request.h"

/* Parses a body, which must be one object within `max_values` and the limit on depth. NULL on
 * failure. */
cJSON *wire_parse_body(const wire_request *request, int64_t max_values, wire_error *error);

/* The same for the body of a PUT. A list of only numbers, within a list that is a field, also has
 * its text, which wire_list_text() gives. A long one has nothing else, and counts as one value. */
cJSON *wire_parse_map_body(const wire_request *request, wire_error *error);

/* Where such a list's first number begins in the body, or NULL for any other list. The text is good
 * JSON, and ends at "]". */
static inline const char *wire_list_text(const cJSON *list) {
    return list->valuestring;
}

/* The same for a map file that is not empty. It may hold any number of values, and fails with
 * `bad_map_file`. A list of only numbers, quoted or not, arrives unchecked, as a string of what is
 * between its brackets: a node for each tile would take 32 times the file's size. */
cJSON *wire_parse_file(wire_text file, wire_arena *arena, wire_error *error);

/* The line on which an object of such a file begins. */
static inline size_t wire_object_line(const cJSON *object) {
    return (size_t)object->valueint;
}

/* A value as a message quotes it. */
typedef struct wire_quote {
    char text[80];
} wire_quote;

wire_quote wire_quote_value(const cJSON *value);

#endif
