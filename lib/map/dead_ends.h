/* Finds a chunk's *dead ends*: jump points from which no chain of scans leaves the chunk, such as
 * the corners of a nook. A search needs them only in its target's chunk. */
#ifndef TP_MAP_DEAD_ENDS_H
#define TP_MAP_DEAD_ENDS_H

#include "lib/map/jumps.h"

/* A subset of each lane's `jumps`, laid out as the lanes are. */
typedef struct tp_dead_ends {
    uint64_t lanes[2][2][TP_CHUNK];
} tp_dead_ends;

/* For strict diagonals. Its effort is bounded, and whatever is in doubt counts as live. */
void tp_find_dead_ends(tp_dead_ends *dead, const tp_jump_lanes *index);

#endif
