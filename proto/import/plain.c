/* The `text` format: one row per line, in the characters of `rows`. */
#include "proto/codec/rows.h"
#include "proto/codec/text.h"
#include "proto/import/alphabet.h"
#include "proto/import/lines.h"

/* Spaces before a row stay, and are refused: they may have been meant as floor. */
static wire_text without_end_padding(wire_text line) {
    wire_text trimmed = wire_trim(line);
    return (wire_text){line.data, (size_t)(trimmed.data - line.data) + trimmed.length};
}

/* With `tiles` NULL it checks the rows and sets the map's size. */
static bool read_rows(const wire_import *import, wire_lines lines, tp_tile *tiles) {
    wire_alphabet alphabet;
    wire_alphabet_init(&alphabet, wire_plain_tile,
                       "a tile; use . # or 1 to 9, or send JSON rows with a legend");
    size_t width = 0;
    size_t height = 0;
    for (wire_text row; wire_lines_next(&lines, &row);) {
        row = without_end_padding(row);
        if (row.length == 0 && height == 0) {
            continue;
        }
        if (!wire_read_row(&alphabet, row, lines.number, tiles ? tiles + height * width : NULL,
                           import->error)) {
            return false;
        }
        if (height > 0 && row.length != width) {
            return wire_fail_ragged(import->error, lines.number, row.length, width);
        }
        width = row.length;
        height++;
    }
    return wire_import_size(import, (int64_t)width, (int64_t)height, "");
}

static bool read_file(const wire_import *import, const wire_part *parameters) {
    (void)parameters;
    wire_lines lines;
    if (!wire_lines_open(&lines, import->request->body, import->error) ||
        !read_rows(import, lines, NULL)) {
        return false;
    }
    tp_tile *tiles = wire_import_tiles(import);
    return tiles && read_rows(import, lines, tiles);
}

const wire_format wire_text_format = {.name = "text", .read = read_file};
