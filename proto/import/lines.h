/* The lines of a text file as people save it: any line ending, a BOM, blank last lines. */
#ifndef WIRE_LINES_H
#define WIRE_LINES_H

#include "proto/codec/error.h"

/* Copy it to come back to a place. */
typedef struct wire_lines {
    wire_text rest;
    size_t number; /* of the line last given, from 1 */
} wire_lines;

/* Refuses a file that is blank or in UTF-16. */
bool wire_lines_open(wire_lines *lines, wire_text file, wire_error *error);

/* The next line, without its ending. False at the end of the file. */
bool wire_lines_next(wire_lines *lines, wire_text *line);

/* How much of a text a message quotes, for "%.*s". */
static inline int wire_shown(wire_text text) {
    return text.length < 32 ? (int)text.length : 32;
}

/* `bad_map_file`, at that line. */
WIRE_PRINTF(3)
bool wire_fail_line(wire_error *error, size_t line, const char *format, ...);

/* The same for a row that is not as long as the first. */
bool wire_fail_ragged(wire_error *error, size_t line, size_t length, size_t width);

#endif
