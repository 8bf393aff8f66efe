/* The `rows` and `legend` of a PUT body. */
#ifndef WIRE_ROWS_H
#define WIRE_ROWS_H

#include "proto/codec/draft.h"

/* What a character means without a legend, or WIRE_NO_TILE. */
static inline tp_tile wire_plain_tile(uint32_t code_point) {
    if (code_point >= '1' && code_point <= '9') {
        return TP_TILE(false, false, code_point - '0');
    }
    if (code_point == '#') {
        return TP_TILE_ROCK;
    }
    return code_point == '.' ? TP_TILE_OPEN : WIRE_NO_TILE;
}

typedef struct wire_legend_entry {
    tp_tile tile;
    uint8_t kind;
} wire_legend_entry;

bool wire_decode_legend_entry(const wire_decoder *decoder, const cJSON *member,
                              wire_legend_entry *meaning);

/* Fails unless a row of `length` tiles may follow a first row of `width`. */
bool wire_check_row_length(size_t length, size_t width, wire_error *error);

/* Sets the map's size, and gives its tiles to fill, and its kinds unless that is NULL. */
bool wire_allocate_rows(const wire_import *import, size_t width, uint32_t height, tp_tile **tiles,
                        uint8_t **kinds);

/* `rows` is the first of `height` strings, and `legend` the first entry or NULL. */
bool wire_decode_rows(const wire_import *import, const cJSON *rows, uint32_t height,
                      const cJSON *legend);

/* The same for lists of integers. */
bool wire_decode_integer_rows(const wire_import *import, const cJSON *rows, uint32_t height,
                              const cJSON *legend);

#endif
