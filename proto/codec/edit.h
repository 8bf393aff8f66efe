/* /carve, /fill, /paint and /edits. */
#ifndef WIRE_EDIT_H
#define WIRE_EDIT_H

#include "proto/codec/request.h"

typedef struct wire_edits {
    const tp_edit *items; /* for tp_map_edit() */
    uint32_t count;
    uint32_t listed_tiles; /* in all the lists of tiles */
    int64_t if_version;    /* 0 when not given */
    wire_hash if_hash;
} wire_edits;

/* Whether it names an edit or /edits. */
bool wire_is_edit_name(const char *name);

/* The body of /carve, /fill or /paint. */
bool wire_decode_edit(const wire_request *request, tp_edit_op op, wire_edits *edits,
                      wire_error *error);

/* The body of /edits. */
bool wire_decode_edits(const wire_request *request, wire_edits *edits, wire_error *error);

/* The tiles that the circles and rects may touch: with `listed_tiles`, a measure of the work. */
uint64_t wire_edits_area(const wire_edits *edits, const tp_map *map);

/* What must hold just before tp_map_edit(): `if_version`, `if_hash`, the ends of portals, and the
 * limit on area. */
bool wire_check_edits(const wire_edits *edits, const tp_map *map, int64_t version,
                      wire_error *error);

/* The array that /edits takes as `edits`, for the changes feed. */
void wire_write_edits(wire_buffer *out, const tp_edit *edits, uint32_t count);

/* The reply to an edit. */
void wire_write_edited(wire_buffer *out, uint32_t changed, int64_t version, uint64_t hash);

#endif
