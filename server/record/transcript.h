/* The lines of a recording. */
#ifndef SERVER_RECORD_TRANSCRIPT_H
#define SERVER_RECORD_TRANSCRIPT_H

#include "server/api/api.h"

void transcribe_start(wire_buffer *out, wire_limits limits, uint32_t past_versions);

/* An answered call, sent with `body`. Without `with_reply` only its status is expected. */
void transcribe_call(wire_buffer *out, const api_call *call, wire_text body, bool with_reply);

/* Adds the field, unless it is 0, to the body of a PUT with which `out` ends. */
void transcribe_idle_seconds(wire_buffer *out, uint32_t idle_seconds);

/* A call that makes `version` of a map: from nothing if it is the `first`, or else from the version
 * before. */
void transcribe_version(wire_buffer *out, const char *name, const map_version *version, bool first);

#endif
