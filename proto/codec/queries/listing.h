/* `only` and `encoding`, and the lists that they shorten: for flood, field and fov. */
#ifndef WIRE_QUERIES_LISTING_H
#define WIRE_QUERIES_LISTING_H

#include "proto/codec/queries/type.h"

extern const char *const wire_encoding_names[];

/* The last two rows of a table. T has a tp_listing named `listing`. */
/* clang-format off */
#define WIRE_LISTING_FIELDS(T)                                                                     \
    {"only", WIRE_PLACES_AT(T, listing.only, listing.only_count, 0, TP_LIMIT_ONLY)},               \
    {"encoding", WIRE_CHOICE_AT(T, listing.encoding, wire_encoding_names, 0),                      \
     WIRE_DEFAULT(TP_ENCODING_TILES)}
/* clang-format on */

/* Completes `listing` from those rows. */
bool wire_check_listing(const wire_part *part, bool list, tp_listing *listing, wire_error *error);

/* The runs to write for a result, which has none when it ends early; NULL if tiles are wanted. */
const tp_runs *wire_runs_of(const tp_runs *runs, tp_encoding encoding);

/* `runs`, and `exits` if there are any. A field's runs hold links in place of lengths. */
void wire_write_runs(const wire_run *run, const tp_runs *runs, bool with_links);

/* The whole reply of a flood or a field of view. */
tp_error wire_write_tiles_result(wire_run *run, const tp_tiles_result *result, bool list,
                                 tp_encoding encoding);

#endif
