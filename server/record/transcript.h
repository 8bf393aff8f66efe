/* The lines of a recording. Each function appends whole lines. */
#ifndef SERVER_RECORD_TRANSCRIPT_H
#define SERVER_RECORD_TRANSCRIPT_H

#include "server/api/api.h"

void transcribe_start(wire_buffer *out, wire_limits limits, uint32_t past_versions);

/* An answered call, sent with `body`. Without `with_reply` only its status is expected. */
void transcribe_call(wire_buffer *out, const api_call *call, wire_text body, bool with_reply);

/* A call that makes `version` of a map: from nothing if it is the `first`, or else from the version
 * before. */
void transcribe_version(wire_buffer *out, const char *name, const map_version *version, bool first);

#endif
