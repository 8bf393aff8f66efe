#include "proto/codec/json.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

#include "proto/codec/text.h"

/* ---- cJSON's memory ---- */

static _Thread_local wire_arena *parsing_arena;
static tp_allocator ordinary;

static void *json_allocate(size_t size) {
    return parsing_arena ? wire_arena_allocate(parsing_arena, size) : ordinary.allocate(NULL, size);
}

static void json_release(void *memory) {
    if (!parsing_arena) {
        ordinary.release(NULL, memory, 0);
    }
}

/* The hooks are global, so they are set before there can be a second thread. */
__attribute__((constructor)) static void install_hooks(void) {
    ordinary = wire_allocator_or_default(NULL);
    cJSON_InitHooks(&(cJSON_Hooks){json_allocate, json_release});
}

/* ---- What cJSON lets through ----
 * It checks the grammar. One pass before it checks each token and the limits. */

/* The lists within the lists that are a body's fields, in order. */
typedef struct inner_list {
    struct inner_list *next;
    const char *numbers; /* NULL if it holds anything else */
} inner_list;

typedef struct inner_lists {
    wire_arena *arena;
    inner_list *first, **end;
    char *emptied; /* once one is long: the copy that cJSON reads, with the long ones empty */
} inner_lists;

typedef struct scanner {
    const char *start, *end;
    wire_error *error;
    int max_depth;
    int64_t max_values;
    char *folded; /* for a file: the copy that cJSON reads, with lists of numbers made strings */
    inner_lists *rows; /* for a map's body */
} scanner;

static bool ends_line(const char *at, const char *end) {
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

/* Returns NULL, which is how the scan_...() functions fail. */
static const char *fail_at(const scanner *scan, const char *at, const char *cause) {
    size_t line = 1;
    size_t column = 1;
    for (const char *before = scan->start; before < at; before++) {
        line += ends_line(before, scan->end);
        column = ends_line(before, scan->end) ? 1 : column + ((*before & 0xC0) != 0x80);
    }
    int shown = scan->end - at < 20 ? (int)(scan->end - at) : 20;
    wire_fail(scan->error, WIRE_BAD_JSON, "bad JSON at line %zu, column %zu: %s%s%.*s", line,
              column, cause, shown && *at ? "; near " : "", shown, at);
    return NULL;
}

static const char *scan_escape(const scanner *scan, const char *at) {
    if (scan->end - at >= 2 && at[1] && strchr("\"\\/bfnrt", at[1])) {
        return at + 2;
    }
    bool is_code = scan->end - at >= 6 && at[1] == 'u';
    for (int i = 2; is_code && i < 6; i++) {
        is_code = wire_hex_digit(at[i]) >= 0;
    }
    if (!is_code) {
        return fail_at(scan, at, "this is not an escape; write a backslash as \\\\");
    }
    /* cJSON would end the string there, and read "to\u0000x" as "to". */
    return memcmp(at + 2, "0000", 4) ? at + 6 : fail_at(scan, at, "no text may hold \\u0000");
}

/* An escape, a control character or a character beyond ASCII. */
static const char *scan_special(const scanner *scan, const char *at) {
    if (*at == '\\') {
        return scan_escape(scan, at);
    }
    if ((unsigned char)*at < 0x20) {
        return fail_at(scan, at, "a line break or control character in text must be escaped");
    }
    uint32_t code_point = 0;
    size_t size = wire_read_utf8(at, (size_t)(scan->end - at), &code_point);
    return size ? at + size : fail_at(scan, at, "the text is not UTF-8; send it as UTF-8");
}

static bool is_plain(char byte) {
    return (unsigned char)(byte - 0x20) < 0x60 && byte != '"' && byte != '\\';
}

static const char *scan_string(const scanner *scan, const char *quote) {
    const char *end = scan->end;
    for (const char *at = quote + 1; at; at = scan_special(scan, at)) {
        while (at < end && is_plain(*at)) {
            at++;
        }
        if (at == end) {
            return fail_at(scan, quote, "this text has no closing quote");
        }
        if (*at == '"') {
            return at + 1;
        }
    }
    return NULL;
}

/* NULL when there is no digit. */
static const char *skip_digits(const char *at, const char *end) {
    const char *first = at;
    while (at < end && wire_is_digit(*at)) {
        at++;
    }
    return at > first ? at : NULL;
}

static const char *scan_number(const scanner *scan, const char *number) {
    const char *end = scan->end;
    const char *first = number + (*number == '-');
    const char *at = skip_digits(first, end);
    if (at && *first == '0' && at > first + 1) {
        return fail_at(scan, number, "a number may not have a leading zero");
    }
    if (at && at < end && *at == '.') {
        at = skip_digits(at + 1, end);
    }
    if (at && at < end && (*at == 'e' || *at == 'E')) {
        at = skip_digits(at + 1 + (at + 1 < end && (at[1] == '+' || at[1] == '-')), end);
    }
    return at ? at : fail_at(scan, number, "this number lacks a digit");
}

static const char *scan_word(const scanner *scan, const char *at) {
    static const wire_text words[] = {{"true", 4}, {"false", 5}, {"null", 4}};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if ((size_t)(scan->end - at) >= words[i].length &&
            memcmp(at, words[i].data, words[i].length) == 0) {
            return at + words[i].length;
        }
    }
    return fail_at(scan, at, "expected a value; names and text go in double quotes");
}

static const char *skip_space(const char *at, const char *end) {
    while (at < end && wire_is_whitespace(*at)) {
        at++;
    }
    return at;
}

static bool may_be_in_numbers(char byte) {
    return wire_is_digit(byte) || byte == ',' || wire_is_whitespace(byte) || byte == '-' ||
           byte == '.' || byte == '"';
}

/* Returns the end of a list that it folded, or NULL for any other list. */
static const char *fold_numbers(const scanner *scan, const char *bracket) {
    const char *at = skip_space(bracket + 1, scan->end);
    const char *first = at;
    bool in_quotes = false;
    for (; at < scan->end && may_be_in_numbers(*at); at++) {
        in_quotes ^= *at == '"';
        if (in_quotes && wire_is_whitespace(*at)) {
            return NULL;
        }
    }
    if (at == first || at == scan->end || *at != ']' || in_quotes) {
        return NULL;
    }
    char *open = scan->folded + (bracket - scan->start);
    char *close = open + (at - bracket);
    for (char *inside = open; inside < close; inside++) {
        *inside = (char)(wire_is_whitespace(*inside) || *inside == '"' ? ' ' : *inside);
    }
    *open = *close = '"';
    return at + 1;
}

/* The closing bracket of a list of one or more numbers, or NULL. */
static const char *end_of_numbers(const scanner *scan, const char *at) {
    do {
        at = skip_space(at + 1, scan->end);
        bool is_number = at < scan->end && (wire_is_digit(*at) || *at == '-');
        at = is_number ? scan_number(scan, at) : NULL;
        at = at ? skip_space(at, scan->end) : scan->end;
    } while (at < scan->end && *at == ',');
    return at < scan->end && *at == ']' ? at : NULL;
}

/* Returns the end of a list that it emptied, or NULL for any other list. A node for each tile would
 * take 32 times the body's size. parse() finds out if memory ran out. */
static const char *note_row(const scanner *scan, const char *bracket) {
    enum { LONGEST_KEPT = 64 };
    inner_lists *rows = scan->rows;
    inner_list *row = wire_arena_allocate(rows->arena, sizeof *row);
    const char *close = end_of_numbers(scan, bracket);
    if (row) {
        *row = (inner_list){.numbers = close ? skip_space(bracket + 1, close) : NULL};
        *rows->end = row;
        rows->end = &row->next;
    }
    if (!close || close + 1 - bracket <= LONGEST_KEPT) {
        return NULL;
    }
    if (!rows->emptied && !rows->arena->failed) {
        size_t size = (size_t)(scan->end - scan->start);
        char *copy = wire_arena_allocate(rows->arena, size);
        rows->emptied = copy ? memcpy(copy, scan->start, size) : NULL;
    }
    if (rows->emptied) {
        memset(rows->emptied + (bracket - scan->start) + 1, ' ', (size_t)(close - bracket) - 1);
    }
    return close + 1;
}

/* `at` is the opening brace. Returns the end of the object, or NULL. */
static const char *scan_object(const scanner *scan, const char *at) {
    int depth = 0;
    int64_t values = 0;
    bool field_is_list = false;
    do {
        if (at == scan->end) {
            return fail_at(scan, at, "the body ends before its object is closed");
        }
        char byte = *at;
        if (byte == '"') {
            values++;
            at = scan_string(scan, at);
        } else if (byte == ',' || wire_is_whitespace(byte)) {
            at++;
        } else if (byte == ':') {
            values--; /* the text before it was a key */
            at++;
        } else if (wire_is_digit(byte) || byte == '-') {
            values++;
            at = scan_number(scan, at);
        } else if (byte == '[' || byte == '{') {
            const char *after = scan->folded && byte == '[' ? fold_numbers(scan, at) : NULL;
            field_is_list = depth == 1 ? byte == '[' : field_is_list;
            if (scan->rows && depth == 2 && field_is_list && byte == '[') {
                after = note_row(scan, at);
            }
            values++;
            depth += !after;
            at = after ? after : at + 1;
        } else if (byte == ']' || byte == '}') {
            depth--;
            at++;
        } else {
            values++;
            at = scan_word(scan, at);
        }
    } while (at && depth > 0 && depth <= scan->max_depth && values <= scan->max_values);

    if (at && depth > scan->max_depth) {
        wire_fail(scan->error, WIRE_TOO_LARGE, "the body is nested more than %d deep",
                  scan->max_depth);
        return NULL;
    }
    if (at && values > scan->max_values) {
        wire_fail(scan->error, WIRE_TOO_LARGE,
                  "the body holds more than %" PRId64
                  " JSON values; split it into several requests",
                  scan->max_values);
        return NULL;
    }
    return at;
}

/* `scan` comes with its error, its limits and any room to fold in. */
static cJSON *parse(wire_text body, wire_arena *arena, scanner scan) {
    wire_error *error = scan.error;
    if (body.length == 0) {
        wire_fail(error, WIRE_BAD_JSON, "the body is empty; send one JSON object");
        return NULL;
    }
    scan.start = body.data;
    scan.end = body.data + body.length;
    const char *first = skip_space(scan.start, scan.end);
    if (first == scan.end || *first != '{') {
        fail_at(&scan, first, "the body must be one JSON object in UTF-8, beginning with {");
        return NULL;
    }
    const char *last = scan_object(&scan, first);
    if (!last) {
        return NULL;
    }
    if (arena->failed) {
        wire_fail_memory(error);
        return NULL;
    }

    /* cJSON_GetErrorPtr() is one global for all threads, so the place of a fault is read here. */
    const char *copy = scan.rows ? scan.rows->emptied : scan.folded;
    const char *text = copy ? copy + (first - scan.start) : first;
    const char *stopped = text;
    parsing_arena = arena;
    cJSON *object = cJSON_ParseWithLengthOpts(text, (size_t)(last - first), &stopped, false);
    parsing_arena = NULL;

    if (arena->failed) {
        wire_fail_memory(error);
    } else if (!object) {
        fail_at(&scan, first + (stopped - text),
                "look for a missing or extra comma, colon or bracket, or half a surrogate pair");
    } else if (skip_space(last, scan.end) != scan.end) {
        fail_at(&scan, skip_space(last, scan.end), "nothing may follow the object");
    } else {
        return object;
    }
    return NULL;
}

cJSON *wire_parse_body(const wire_request *request, int64_t max_values, wire_error *error) {
    scanner scan = {.error = error, .max_depth = WIRE_LIMIT_JSON_DEPTH, .max_values = max_values};
    return parse(wire_without_bom(request->body), request->arena, scan);
}

cJSON *wire_parse_map_body(const wire_request *request, wire_error *error) {
    inner_lists rows = {.arena = request->arena, .end = &rows.first};
    scanner scan = {.error = error,
                    .max_depth = WIRE_LIMIT_JSON_DEPTH,
                    .max_values = WIRE_LIMIT_PUT_JSON_VALUES,
                    .rows = &rows};
    cJSON *body = parse(wire_without_bom(request->body), request->arena, scan);
    const inner_list *row = rows.first;
    for (cJSON *field = body ? body->child : NULL; field; field = field->next) {
        for (cJSON *item = cJSON_IsArray(field) ? field->child : NULL; item && row;
             item = item->next) {
            if (cJSON_IsArray(item)) {
                item->valuestring = (char *)row->numbers;
                row = row->next;
            }
        }
    }
    return body;
}

/* cJSON keeps no places, but its objects are in the order of the text's braces. */
static const char *number_lines(const scanner *scan, cJSON *value, const char *at, int *line) {
    if (cJSON_IsObject(value)) {
        while (*at != '{') {
            *line += ends_line(at, scan->end);
            at = *at == '"' ? scan_string(scan, at) : at + 1;
        }
        value->valueint = *line;
        at++;
    }
    for (cJSON *member = value->child; member; member = member->next) {
        at = number_lines(scan, member, at, line);
    }
    return at;
}

cJSON *wire_parse_file(wire_text file, wire_arena *arena, wire_error *error) {
    enum { DEEPEST = 256 }; /* cJSON recurses */
    file = wire_without_bom(file);
    scanner scan = {.start = file.data,
                    .end = file.data + file.length,
                    .error = error,
                    .max_depth = DEEPEST,
                    .max_values = INT64_MAX,
                    .folded = wire_arena_allocate(arena, file.length)};
    if (!scan.folded) {
        wire_fail_memory(error);
        return NULL;
    }
    memcpy(scan.folded, file.data, file.length);
    cJSON *object = parse(file, arena, scan);
    if (object) {
        number_lines(&scan, object, file.data, &(int){1});
    } else if (error->code != WIRE_OUT_OF_SPACE) {
        error->code = WIRE_BAD_MAP_FILE;
    }
    return object;
}

wire_quote wire_quote_value(const cJSON *value) {
    enum { SHOWN = 48 };
    wire_quote quote = {{0}};
    const size_t room = sizeof quote.text;
    if (cJSON_IsString(value)) {
        (void)snprintf(quote.text, room, "\"%.*s%s\"", SHOWN, value->valuestring,
                       strlen(value->valuestring) > SHOWN ? "..." : "");
    } else if (cJSON_IsNumber(value) &&
               (value->valuedouble > DBL_MAX || value->valuedouble < -DBL_MAX)) {
        (void)snprintf(quote.text, room, "a number too large to hold");
    } else if (!cJSON_PrintPreallocated((cJSON *)value, quote.text, (int)room, false)) {
        (void)snprintf(quote.text, room, "%s of %d values",
                       cJSON_IsArray(value) ? "a list" : "an object", cJSON_GetArraySize(value));
    }
    return quote;
}
