/* Queries in world space: their points become tiles before the search, and tiles become their
 * centres after it. */
#ifndef TP_QUERY_WORLD_H
#define TP_QUERY_WORLD_H

#include "lib/base/scratch.h"

typedef struct tp_converter {
    const tp_map_facts *facts;
    tp_point *room; /* for lists */
    tp_error error; /* TP_ERROR_ARGUMENT once a tile has been out of range */
    tp_listing listing;
} tp_converter;

/* Makes room for lists of `count` points in all, beside a `blocked` and an `only`. */
tp_converter tp_converter_begin(const tp_map *map, tp_scratch *scratch, size_t count);

/* Each of these replaces what it is given, which must be valid in world space. */
void tp_convert_point(tp_converter *converter, tp_point *point);
void tp_convert_points(tp_converter *converter, const tp_point **points, uint32_t count);
void tp_convert_listing(tp_converter *converter, const tp_listing **listing);

/* These turn a result's tiles into their centres, in place: its arrays are the scratch's. */
void tp_center_point(const tp_map *map, const tp_point *tile);
void tp_center_points(const tp_map *map, const tp_point *tiles, uint32_t count);
void tp_center_runs(const tp_map *map, const tp_runs *runs);

#endif
