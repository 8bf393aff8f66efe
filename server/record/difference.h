/* The difference between two maps, as calls of /edits that are within the API's limits. */
#ifndef SERVER_RECORD_DIFFERENCE_H
#define SERVER_RECORD_DIFFERENCE_H

#include "server/api/api.h"

/* Appends the lines that give the map `name` the tiles, kinds and portals of `wanted`, if it has
 * those of `present`. It gives up, and returns false, once `out` is longer than `most_bytes`. */
bool transcribe_difference(wire_buffer *out, const char *name, const tp_map *present,
                           const tp_map *wanted, size_t most_bytes);

#endif
