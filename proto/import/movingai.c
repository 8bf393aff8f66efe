/* The Moving AI benchmarks' .map: "type octile", "height H", "width W", "map", then the rows. */
#include "proto/codec/text.h"
#include "proto/import/alphabet.h"
#include "proto/import/lines.h"

static tp_tile tile_of(uint32_t character) {
    switch (character) {
    case '.':
    case 'G':
    case 'S':
        return TP_TILE_OPEN;
    case '@':
    case 'O':
    case 'T':
        return TP_TILE_ROCK;
    case 'W':
        return TP_TILE_SOLID;
    default:
        return WIRE_NO_TILE;
    }
}

/* Whether the line is the word, a gap and a value. */
static bool has_key(wire_text line, const char *key, wire_text *value) {
    size_t length = strlen(key);
    if (line.length <= length || memcmp(line.data, key, length) != 0) {
        return false;
    }
    *value = wire_trim((wire_text){line.data + length, line.length - length});
    return value->length < line.length - length;
}

static bool read_side(const wire_lines *lines, const char *key, wire_text value, int64_t *side,
                      wire_error *error) {
    if (*side != 0) {
        return wire_fail_line(error, lines->number, "%s is given twice", key);
    }
    return (wire_read_integer(value, side) && *side >= 1 && *side <= TP_LIMIT_SIDE) ||
           wire_fail_line(error, lines->number, "%s must be an integer from 1 to %d; got \"%.*s\"",
                          key, TP_LIMIT_SIDE, wire_shown(value), value.data);
}

static bool read_header(const wire_import *import, wire_lines *lines) {
    wire_error *error = import->error;
    int64_t width = 0;
    int64_t height = 0;
    wire_text line;
    while (wire_lines_next(lines, &line)) {
        wire_text value;
        bool good = true;
        line = wire_trim(line);
        if (wire_text_is(line, "map")) {
            return width && height
                       ? wire_import_size(import, width, height, "")
                       : wire_fail_line(error, lines->number, "the header has no %s line",
                                        height ? "width" : "height");
        }
        if (lines->number == 1 && lines->rest.length == 0 && has_key(line, "type", &value)) {
            good = wire_fail_line(
                error, lines->number,
                "the file has no line breaks; with curl, send it by --data-binary rather than -d");
        } else if (has_key(line, "width", &value)) {
            good = read_side(lines, "width", value, &width, error);
        } else if (has_key(line, "height", &value)) {
            good = read_side(lines, "height", value, &height, error);
        } else if (has_key(line, "type", &value)) {
            good = wire_text_is(value, "octile") ||
                   wire_fail_line(error, lines->number, "type must be octile; got \"%.*s\"",
                                  wire_shown(value), value.data);
        } else if (line.length > 0) {
            good = wire_fail_line(error, lines->number,
                                  "expected type, height, width or map, as a Moving AI file "
                                  "begins; got \"%.*s\"",
                                  wire_shown(line), line.data);
        }
        if (!good) {
            return false;
        }
    }
    return wire_fail_line(error, lines->number, "the file ends with no \"map\" line");
}

/* With `tiles` NULL it only checks. */
static bool read_rows(const wire_import *import, wire_lines lines, tp_tile *tiles) {
    size_t width = (size_t)import->map->width;
    size_t height = (size_t)import->map->height;
    wire_error *error = import->error;
    wire_alphabet alphabet;
    wire_alphabet_init(&alphabet, tile_of, "a Moving AI tile; use . G S @ O T or W");
    size_t y = 0;
    for (wire_text row; wire_lines_next(&lines, &row); y++) {
        row = wire_trim(row);
        if (y == height) {
            return wire_fail_line(error, lines.number, "there are more rows than the height, %zu",
                                  height);
        }
        if (!wire_read_row(&alphabet, row, lines.number, tiles ? tiles + y * width : NULL, error)) {
            return false;
        }
        if (row.length != width) {
            return wire_fail_line(error, lines.number,
                                  "the row has %zu tiles, but the width is %zu", row.length, width);
        }
    }
    return y == height ||
           wire_fail_line(error, lines.number,
                          "the file ends after %zu rows, but the height is %zu", y, height);
}

static bool read_file(const wire_import *import, const wire_part *parameters) {
    (void)parameters;
    wire_lines lines;
    /* The rows are checked first, so that a header alone cannot claim a large map's memory. */
    if (!wire_lines_open(&lines, import->request->body, import->error) ||
        !read_header(import, &lines) || !read_rows(import, lines, NULL)) {
        return false;
    }
    tp_tile *tiles = wire_import_tiles(import);
    return tiles && read_rows(import, lines, tiles);
}

const wire_format wire_movingai_format = {.name = "movingai", .read = read_file};
