/* Map files. To add a format, write a file here and add a row to `formats` in format.c. */
#ifndef WIRE_FORMAT_H
#define WIRE_FORMAT_H

#include "proto/codec/draft.h"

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

/* Fails unless exactly one of a format's two parameters was given. `how` ends the message. */
bool wire_import_either(const wire_import *import, const wire_part *parameters, const char *how);

#endif
