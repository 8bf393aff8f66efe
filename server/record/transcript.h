/* The lines of a recording. */
#ifndef SERVER_RECORD_TRANSCRIPT_H
#define SERVER_RECORD_TRANSCRIPT_H

#include "server/api/api.h"

void transcribe_start(wire_buffer *out, wire_limits limits, uint32_t past_versions);

/* An answered call, sent with `body`. Without `with_reply` only its status is expected. */
void transcribe_call(wire_buffer *out, const api_call *call, wire_text body, bool with_reply);

/* Adds the field, unless it is 0, to the body of a PUT with which `out` ends. */
void transcribe_idle_seconds(wire_buffer *out, uint32_t idle_seconds);

/* A copy of the map named `source`, with the profiles of `map`. */
void transcribe_copy(wire_buffer *out, const char *name, const char *source, const tp_map *map);

void transcribe_edits(wire_buffer *out, const char *name, const tp_edit *edits, uint32_t count);

/* A PUT that leaves a map just as the store holds it. It copies the map named `source`, which has
 * the same tiles and portals, or is an export if that is NULL. */
void transcribe_held_map(wire_buffer *out, const store_entry *entry, const char *source);

#endif
