/* The jump index: where a scan through one chunk must stop. docs/shortest.md has pictures.
 *
 * A *stop* is a position that is closed, or a *jump point*: one at which a cheapest path may turn.
 * Every word is stored mirrored where need be, so that a scan always runs towards higher bits, and
 * one piece of code serves all directions without a branch. A mirrored coordinate is ~x. */
#ifndef TP_MAP_JUMPS_H
#define TP_MAP_JUMPS_H

#include "lib/map/window.h"

/* A straight scan has an axis, 0 for x and 1 for y, and runs along a *lane*: a row or a column. A
 * *heading* is a diagonal: bit 0 is set when x falls, and bit 1 when y falls. */
typedef struct tp_lane {
    uint64_t stops, jumps;
} tp_lane;

/* What the scans that enter a chunk meet first, a bit a lane. Here and in a fan, a scan that ends
 * at a dead end (see dead_ends.h) has its bit in both words. */
typedef struct tp_gate {
    uint64_t jumps, clear;
} tp_gate;

/* All that the rest is computed from. */
typedef struct tp_jump_ground {
    tp_window window;
    uint64_t marked[TP_CHUNK]; /* jump points for every direction: rough positions, and goals */
} tp_jump_ground;

typedef struct tp_jump_lanes {
    tp_gate gates[4][2];           /* by heading and axis, lanes mirrored as the heading says */
    tp_lane lanes[2][2][TP_CHUNK]; /* by axis, whether it runs backwards, and true row or column */
    tp_jump_ground ground;
} tp_jump_lanes;

/* By heading and true row: the positions that a diagonal scan enters and passes. */
typedef struct tp_slides {
    uint64_t rows[4][TP_CHUNK];
} tp_slides;

/* A whole diagonal, with the fate of the straight scans that leave it. `slides` has a bit a row,
 * and the others a bit a lane, all mirrored. */
typedef struct tp_fan {
    uint64_t slides;
    uint64_t jumps[2];   /* by axis: the scan ends at a jump point in this chunk */
    uint64_t escapes[2]; /* the scan leaves the chunk */
} tp_fan;

/* What a map keeps for each chunk: the index for a unit of size 1 and strict diagonals. */
typedef struct tp_jump_index {
    tp_shared shared;
    int32_t density; /* a measure of how many nodes a search makes here */
    tp_jump_lanes lanes;
    tp_fan fans[4][TP_CHUNK]; /* by heading, and mirrored x less mirrored y, modulo 64 */
} tp_jump_index;

/* Fills in everything from `lanes->ground`. */
void tp_jump_lanes_build(tp_jump_lanes *lanes, tp_slides *slides, tp_diagonal diagonal);
void tp_jump_index_build(tp_jump_index *index);

#endif
