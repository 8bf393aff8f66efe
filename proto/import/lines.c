#include "proto/import/lines.h"

#include <stdarg.h>
#include <stdio.h>

#include "proto/codec/text.h"

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

bool wire_lines_open(wire_lines *lines, wire_text file, wire_error *error) {
    file = wire_without_bom(file);
    *lines = (wire_lines){.rest = file};
    if (file.length >= 2 &&
        (memcmp(file.data, "\xFF\xFE", 2) == 0 || memcmp(file.data, "\xFE\xFF", 2) == 0)) {
        return wire_fail(error, WIRE_BAD_MAP_FILE, "the file is in UTF-16; save it as UTF-8");
    }
    size_t end = file.length;
    while (end > 0 && wire_is_whitespace(file.data[end - 1])) {
        end--;
    }
    if (end == 0) {
        return wire_fail(error, WIRE_BAD_MAP_FILE, "the file is empty; send its whole text");
    }
    /* The last line that is not blank keeps its padding, as every other does. */
    while (end < file.length && wire_is_blank(file.data[end])) {
        end++;
    }
    lines->rest.length = end;
    return true;
}

bool wire_lines_next(wire_lines *lines, wire_text *line) {
    wire_text rest = lines->rest;
    if (rest.length == 0) {
        return false;
    }
    size_t end = 0;
    while (end < rest.length && !is_line_end(rest.data[end])) {
        end++;
    }
    *line = (wire_text){rest.data, end};
    /* CRLF that was written in text mode on Windows, as Python's csv module often does. */
    end += rest.length - end >= 3 && memcmp(rest.data + end, "\r\r\n", 3) == 0;
    end += end < rest.length && rest.data[end] == '\r';
    end += end < rest.length && rest.data[end] == '\n';
    lines->rest = (wire_text){rest.data + end, rest.length - end};
    lines->number++;
    return true;
}

bool wire_fail_line(wire_error *error, size_t line, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return wire_fail(error, WIRE_BAD_MAP_FILE, "line %zu: %s", line, cause);
}

bool wire_fail_ragged(wire_error *error, size_t line, size_t length, size_t width) {
    if (length == 0) {
        return wire_fail_line(error, line,
                              "a blank line lies between rows; remove it, or fill in its %zu tiles",
                              width);
    }
    return wire_fail_line(
        error, line, "the row has %zu tiles, but the first has %zu; make every row the same length",
        length, width);
}
