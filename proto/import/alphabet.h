/* Rows of one character for each tile. */
#ifndef WIRE_ALPHABET_H
#define WIRE_ALPHABET_H

#include "proto/import/format.h"

typedef struct wire_alphabet {
    tp_tile tiles[UINT8_MAX + 1];
    const char *wanted; /* follows "is not" in a message */
} wire_alphabet;

/* `tile_of` gives WIRE_NO_TILE for a character that means nothing. */
void wire_alphabet_init(wire_alphabet *alphabet, tp_tile (*tile_of)(uint32_t character),
                        const char *wanted);

/* Writes a tile for each byte of the row. With `tiles` NULL it only checks. */
bool wire_read_row(const wire_alphabet *alphabet, wire_text row, size_t line, tp_tile *tiles,
                   wire_error *error);

#endif
