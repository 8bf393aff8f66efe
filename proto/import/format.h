/* Map files. To add a format, write a file here and add a row to `formats` in format.c. */
#ifndef WIRE_FORMAT_H
#define WIRE_FORMAT_H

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

typedef struct wire_format {
    const char *name;
    wire_table table;    /* its own parameters in the URL */
    size_t options_size; /* of the struct that they are decoded to, which starts as zeroes */
    bool (*read)(const wire_import *import, const wire_part *parameters);
} wire_format;

extern const wire_format wire_movingai_format, wire_text_format, wire_csv_format, wire_tiled_format;

/* Every format in turn, then NULL. */
const wire_format *wire_format_at(size_t index);

/* The format that a string names, or NULL with the error filled. */
const wire_format *wire_format_find(const cJSON *name, wire_error *error);

/* Sets the map's size, if it is within the limits. `field` is the one to blame, or "". */
bool wire_import_size(const wire_import *import, int64_t width, int64_t height, const char *field);

/* After that: the map's tiles, for the reader to fill. NULL with the error filled. */
tp_tile *wire_import_tiles(const wire_import *import);

/* The map's kinds, profiles and portals so far, to add to before the next call. NULL with the error
 * filled. */
tp_map_extras *wire_import_extras(const wire_import *import);

/* Like wire_import_tiles(), for the tiles' kinds. */
uint8_t *wire_import_kinds(const wire_import *import);

/* Fails unless exactly one of a format's two parameters was given. `how` ends the message. */
bool wire_import_either(const wire_import *import, const wire_part *parameters, const char *how);

#endif
