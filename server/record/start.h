/* The start of a recording: calls that make the maps that the server already holds. */
#ifndef SERVER_RECORD_START_H
#define SERVER_RECORD_START_H

#include "server/api/api.h"

/* Takes whole lines, and leaves the buffer empty. A buffer that has failed means no memory. */
typedef void line_sink(void *context, wire_buffer *lines);

/* Call it before serving, when each map has just one version. False when out of memory. */
bool record_held_maps(store *maps, line_sink *sink, void *context);

#endif
