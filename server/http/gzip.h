/* The gzip content coding. zlib's working memory, about 256 KiB, is the calling thread's own. */
#ifndef SERVER_HTTP_GZIP_H
#define SERVER_HTTP_GZIP_H

#include "server/http/message.h"

enum { GZIP_LEAST_BYTES = 8 * 1024 }; /* a shorter reply is never packed */

/* What a Content-Encoding header says. NULL `data` is an absent one. */
http_coding gzip_coding_of(wire_text header);

/* Whether a request's Accept-Encoding lines allow gzip, given each in turn. `refused` starts false,
 * and remembers a line that ruled it out. */
void gzip_note_accepted(wire_text header, bool *accepted, bool *refused);

/* Appends to `out`. Fails with `bad_request`, `out_of_space`, or `too_large` past `limit` bytes. */
bool gzip_unpack(wire_text packed, size_t limit, wire_buffer *out, wire_error *error);

/* Appends to `out`. `thorough` is several times slower. False when out of memory. */
bool gzip_pack(wire_text plain, bool thorough, wire_buffer *out);

#endif
