/* Printing and comparing the JSON of scenes. */
#ifndef SERVER_REPLAY_VALUE_H
#define SERVER_REPLAY_VALUE_H

#include <cjson/cJSON.h>

#include "proto/codec/buffer.h"

/* As JSON, or "nothing" for NULL. */
void value_write(wire_buffer *out, const cJSON *value);

/* Cuts what was written after the first `start` bytes to what a person will read. */
void value_shorten(wire_buffer *out, size_t start);

/* Whether `object`, which may be NULL, has a field of that name with that text. */
bool value_field_is(const cJSON *object, const char *name, const char *text);

/* An object may hold more fields than are expected; all else must be equal. Appends the first
 * difference, such as ".path[2][0]: expected 4, got 5". */
bool value_differs(const cJSON *expected, const cJSON *got, wire_buffer *out);

#endif
