/* The `csv` format: one integer per tile, as LDtk, Tiled and spreadsheets export them. */
#include <stdlib.h>

#include "proto/codec/text.h"
#include "proto/import/format.h"
#include "proto/import/lines.h"

typedef struct csv_options {
    const int64_t *values; /* of whichever parameter was given */
    uint32_t count;
} csv_options;

#define VALUES                                                                                     \
    WIRE_AT(WIRE_INTEGERS, csv_options, values), WIRE_COUNT_AT(csv_options, count, 1, 4096),       \
        .min = INT32_MIN, .max = UINT32_MAX

enum { SOLID, OPEN };
static const wire_field fields[] = {[SOLID] = {"solid", VALUES}, [OPEN] = {"open", VALUES}};

typedef struct csv_reader {
    const wire_import *import;
    char separator;
    int64_t *listed; /* in order */
    size_t listed_count;
    bool listed_are_solid;
    tp_tile of_digit[10];
} csv_reader;

static int compare_values(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static bool is_listed(const csv_reader *csv, int64_t value) {
    return bsearch(&value, csv->listed, csv->listed_count, sizeof value, compare_values) != NULL;
}

static tp_tile tile_of(const csv_reader *csv, int64_t value) {
    /* Tiled writes a flipped tile as its id with some of the top three of 32 bits set. */
    int64_t id = value & 0x1FFFFFFF;
    bool may_be_flipped = value != id && value >= INT32_MIN && value <= UINT32_MAX;
    bool listed = is_listed(csv, value) || (may_be_flipped && is_listed(csv, id));
    return listed == csv->listed_are_solid ? TP_TILE_ROCK : TP_TILE_OPEN;
}

/* Beside a semicolon a comma is part of a number, and beside either a tab is padding. */
static char separator_of(wire_text line) {
    if (memchr(line.data, ';', line.length)) {
        return ';';
    }
    return !memchr(line.data, ',', line.length) && memchr(line.data, '\t', line.length) ? '\t'
                                                                                        : ',';
}

/* Passes over blank lines, and Excel's "sep=;". */
static char find_separator(wire_lines *lines) {
    wire_text line = {"", 0};
    for (wire_lines ahead = *lines; wire_lines_next(&ahead, &line); *lines = ahead) {
        if (line.length == 5 && memcmp(line.data, "sep=", 4) == 0) {
            *lines = ahead;
            break;
        }
        if (wire_trim(line).length > 0) {
            break;
        }
    }
    return separator_of(line);
}

static wire_text unquoted(wire_text cell) {
    cell = wire_trim(cell);
    if (cell.length >= 2 && cell.data[0] == '"' && cell.data[cell.length - 1] == '"') {
        return wire_trim((wire_text){cell.data + 1, cell.length - 2});
    }
    return cell;
}

/* Also with a plus sign or an exponent, as NumPy's savetxt() writes by default. */
static bool read_number(wire_text cell, int64_t *value) {
    char text[40] = {0};
    if (wire_read_integer(cell, value)) {
        return true;
    }
    if (cell.length >= sizeof text) {
        return false;
    }
    memcpy(text, cell.data, cell.length);
    char *end = text;
    double number = strspn(text, "0123456789+-.eE") == cell.length ? strtod(text, &end) : 0;
    if (end != text + cell.length || number < INT32_MIN || number > UINT32_MAX) {
        return false;
    }
    *value = (int64_t)number;
    return (double)*value == number;
}

static bool read_value(const csv_reader *csv, wire_text cell, size_t line, size_t x,
                       int64_t *value) {
    const char *cause = NULL;
    if (!read_number(cell, value)) {
        cause = "is not an integer; save only the grid, with no titles, as plain integers "
                "between one of commas, semicolons or tabs";
    } else if (*value != 0 && cell.length > 4 && !memcmp(cell.data + cell.length - 4, ".000", 4)) {
        cause = "may hold decimals or thousands; write it as a plain integer";
    }
    return !cause || wire_fail_line(csv->import->error, line, "\"%.*s\" in column %zu %s",
                                    wire_shown(cell), cell.data, x + 1, cause);
}

/* Empty cells at the end of a row are not counted. With `tiles` NULL it only checks. */
static bool read_row(const csv_reader *csv, wire_text row, size_t line, tp_tile *tiles,
                     size_t *count) {
    *count = 0;
    for (size_t start = 0, end = 0, x = 0; start < row.length; start = ++end, x++) {
        while (end < row.length && row.data[end] != csv->separator) {
            end++;
        }
        wire_text cell = {row.data + start, end - start};
        bool is_digit = cell.length == 1 && wire_is_digit(cell.data[0]);
        int64_t value = 0;
        if (!is_digit) {
            cell = unquoted(cell);
            if (cell.length == 0) {
                continue;
            }
            if (!read_value(csv, cell, line, x, &value)) {
                return false;
            }
        }
        if (x != *count) {
            return wire_fail_line(csv->import->error, line,
                                  "column %zu is empty; give every tile a number", *count + 1);
        }
        if (tiles) {
            tiles[x] = is_digit ? csv->of_digit[cell.data[0] - '0'] : tile_of(csv, value);
        }
        ++*count;
    }
    return true;
}

/* With `tiles` NULL it checks the rows and sets the map's size. */
static bool read_rows(const csv_reader *csv, wire_lines lines, tp_tile *tiles) {
    wire_error *error = csv->import->error;
    size_t width = 0;
    size_t height = 0;
    size_t blank_line = 0;
    for (wire_text row; wire_lines_next(&lines, &row);) {
        size_t count = 0;
        if (!read_row(csv, row, lines.number, tiles ? tiles + height * width : NULL, &count)) {
            return false;
        }
        if (count == 0) {
            blank_line = blank_line || height == 0 ? blank_line : lines.number;
            continue;
        }
        if (blank_line) {
            return wire_fail_ragged(error, blank_line, 0, width);
        }
        if (height > 0 && count != width) {
            return wire_fail_ragged(error, lines.number, count, width);
        }
        width = count;
        height++;
    }
    return height > 0 ? wire_import_size(csv->import, (int64_t)width, (int64_t)height, "")
                      : wire_fail(error, WIRE_BAD_MAP_FILE,
                                  "the file holds no numbers; give every tile one");
}

static bool read_file(const wire_import *import, const wire_part *parameters) {
    const csv_options *options = parameters->target;
    wire_lines lines;
    if (!wire_import_either(import, parameters,
                            "the values of that kind, as in solid=1,2. An empty cell is open=0 in "
                            "LDtk and open=-1 in Tiled") ||
        !wire_lines_open(&lines, import->request->body, import->error)) {
        return false;
    }
    size_t size = options->count * sizeof *options->values;
    csv_reader csv = {.import = import,
                      .separator = find_separator(&lines),
                      .listed = wire_arena_allocate(import->request->arena, size),
                      .listed_count = options->count,
                      .listed_are_solid = wire_given(parameters, SOLID)};
    if (!csv.listed) {
        return wire_fail_memory(import->error);
    }
    memcpy(csv.listed, options->values, size);
    qsort(csv.listed, csv.listed_count, sizeof *csv.listed, compare_values);
    for (int digit = 0; digit <= 9; digit++) {
        csv.of_digit[digit] = tile_of(&csv, digit);
    }
    tp_tile *tiles = read_rows(&csv, lines, NULL) ? wire_import_tiles(import) : NULL;
    return tiles && read_rows(&csv, lines, tiles);
}

const wire_format wire_csv_format = {"csv", WIRE_TABLE(fields), sizeof(csv_options), read_file};
