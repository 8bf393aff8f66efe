#include "proto/import/alphabet.h"

#include <inttypes.h>

#include "proto/codec/text.h"
#include "proto/import/lines.h"

void wire_alphabet_init(wire_alphabet *alphabet, tp_tile (*tile_of)(uint32_t character),
                        const char *wanted) {
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        alphabet->tiles[byte] = tile_of(byte);
    }
    alphabet->wanted = wanted;
}

bool wire_read_row(const wire_alphabet *alphabet, wire_text row, size_t line, tp_tile *tiles,
                   wire_error *error) {
    for (size_t x = 0; x < row.length; x++) {
        tp_tile tile = alphabet->tiles[(unsigned char)row.data[x]];
        if (tile == WIRE_NO_TILE) {
            uint32_t code_point = (unsigned char)row.data[x];
            size_t size = wire_read_utf8(row.data + x, row.length - x, &code_point);
            return wire_fail_line(error, line, "\"%.*s\" (U+%04" PRIX32 ") at x = %zu is not %s",
                                  (int)size, row.data + x, code_point, x, alphabet->wanted);
        }
        if (tiles) {
            tiles[x] = tile;
        }
    }
    return true;
}
