/* The `csv` format: one integer per tile, as LDtk, Tiled and spreadsheets export them. */
#include <stdlib.h>

#include "proto/codec/text.h"
#include "proto/import/format.h"
#include "proto/import/lines.h"
#include "proto/import/rules/job.h"

static const wire_field fields[] = {
    {"solid", LEVEL_NUMBERS_AT(level_rule, values.items, values.count, 1)},
    {"open", LEVEL_NUMBERS_AT(level_rule, other_than.items, other_than.count, 1)}};

typedef struct csv_reader {
    const wire_import *import;
    wire_lines lines; /* from the first row on */
    char separator;
} csv_reader;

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
                "between one of commas, semicolons or tabs. Tiled writes a tile's \"name\" "
                "property in place of its id, so "
                "remove that property, or send the map itself with the format tiled";
    } else if (*value != 0 && cell.length > 4 && !memcmp(cell.data + cell.length - 4, ".000", 4)) {
        cause = "may hold decimals or thousands; write it as a plain integer";
    }
    return !cause || wire_fail_line(csv->import->error, line, "\"%.*s\" in column %zu %s",
                                    wire_shown(cell), cell.data, x + 1, cause);
}

/* Empty cells at the end of a row are not counted. With `job` NULL it only checks.
 * `first` is the index of the row's first cell. */
static bool read_row(const csv_reader *csv, wire_text row, size_t line, level_job *job,
                     size_t first, size_t *count) {
    *count = 0;
    for (size_t start = 0, end = 0, x = 0; start < row.length; start = ++end, x++) {
        while (end < row.length && row.data[end] != csv->separator) {
            end++;
        }
        wire_text cell = {row.data + start, end - start};
        bool is_digit = cell.length == 1 && wire_is_digit(cell.data[0]);
        int64_t value = is_digit ? cell.data[0] - '0' : 0;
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
        if (job && !level_place(job, first + x, value)) {
            return false;
        }
        ++*count;
    }
    return true;
}

/* With `job` NULL it checks the rows and sets the map's size. */
static bool read_rows(const csv_reader *csv, level_job *job) {
    wire_lines lines = csv->lines;
    wire_error *error = csv->import->error;
    size_t width = 0;
    size_t height = 0;
    size_t blank_line = 0;
    for (wire_text row; wire_lines_next(&lines, &row);) {
        size_t count = 0;
        if (!read_row(csv, row, lines.number, job, height * width, &count)) {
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

static bool open_grid(level_job *job) {
    csv_reader *csv = job->state = level_allocate(job, sizeof *csv);
    if (!csv || !wire_lines_open(&csv->lines, job->source.file, job->import->error)) {
        return false;
    }
    csv->import = job->import;
    csv->separator = find_separator(&csv->lines);
    return read_rows(csv, NULL);
}

static bool walk(level_job *job) {
    return level_enter_layer(job, "", "tiles") &&
           (!level_wants_layer(job) ||
            (level_prepare(job) && read_rows(job->state, job) && level_leave_layer(job)));
}

static bool test(level_job *job, const level_rule *rule, int64_t value, bool *passes) {
    (void)job;
    /* Tiled writes a flipped tile as its id with some of the top three of 32 bits set. */
    int64_t id = value >= INT32_MIN && value <= UINT32_MAX ? value & 0x1FFFFFFF : value;
    *passes = !level_tests_tileset(rule) && level_allows_value(rule, value, id);
    return true;
}

static bool list(level_job *job, int64_t value, int64_t count) {
    level_list_tiles(job->contents, value, NULL, NULL, count);
    return true;
}

const level_reader level_csv_reader = {open_grid, walk, test, list};

static bool read_short_form(const wire_import *import, const wire_part *parameters) {
    return wire_import_either(
               import, parameters,
               "the values of that kind, as in solid=1,2. An empty cell is open=0 in "
               "LDtk and open=-1 in Tiled") &&
           level_run_short(import, &level_csv_reader, *(const level_rule *)parameters->target);
}

const wire_format wire_csv_format = {"csv", WIRE_TABLE(fields), sizeof(level_rule),
                                     read_short_form};
