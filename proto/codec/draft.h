/* A map while it is being decoded, from JSON or from a file. */
#ifndef WIRE_DRAFT_H
#define WIRE_DRAFT_H

#include "proto/codec/fields.h"

/* No tile has this value, so a reader's lookup tables can use it for "unknown". */
#define WIRE_NO_TILE UINT16_MAX

/* A map being read. The file is the request's body. */
typedef struct wire_import {
    const wire_request *request;
    tp_map_options *map; /* `tile_size` and `origin` are already set */
    bool origin_given;
    wire_error *error;
} wire_import;

/* Sets the map's size, if it is within the limits. `field` is the one to blame, or "". */
bool wire_import_size(const wire_import *import, int64_t width, int64_t height, const char *field);

/* After that: the map's tiles, for the reader to fill. NULL with the error filled. */
tp_tile *wire_import_tiles(const wire_import *import);

/* The map's kinds, profiles and portals so far, to add to before the next call. NULL with the error
 * filled. */
tp_map_extras *wire_import_extras(const wire_import *import);

/* Like wire_import_tiles(), for the tiles' kinds. */
uint8_t *wire_import_kinds(const wire_import *import);

/* Fails if the map would reach past the limit of world coordinates. */
bool wire_check_world_box(const tp_map_options *map, wire_error *error);

#endif
