/* `rows` as lists of integers. */
#include <inttypes.h>
#include <stdlib.h>

#include "proto/codec/rows.h"
#include "proto/codec/text.h"

typedef struct number {
    int64_t value;
    wire_legend_entry meaning;
} number;

typedef struct number_legend {
    number *numbers; /* in order */
    size_t count;
    bool has_kinds;
} number_legend;

static int compare_numbers(const void *a, const void *b) {
    int64_t first = ((const number *)a)->value;
    int64_t second = ((const number *)b)->value;
    return (first > second) - (first < second);
}

static bool add_number(const wire_decoder *decoder, number_legend *legend, const cJSON *member) {
    number *added = &legend->numbers[legend->count];
    if (!wire_read_integer((wire_text){member->string, strlen(member->string)}, &added->value)) {
        return wire_fail_field(
            decoder->error, "",
            "beside rows of integers, a key of legend must be an integer; got \"%.64s\"",
            member->string);
    }
    if (cJSON_IsNull(member)) {
        return true;
    }
    if (!wire_decode_legend_entry(decoder, member, &added->meaning)) {
        return false;
    }
    legend->has_kinds |= added->meaning.kind != 0;
    legend->count++;
    return true;
}

static bool read_legend(const wire_decoder *decoder, const cJSON *first, number_legend *legend) {
    size_t most = 0;
    for (const cJSON *member = first; member; member = member->next) {
        most++;
    }
    *legend =
        (number_legend){.numbers = wire_arena_allocate(decoder->arena, most * sizeof(number))};
    if (!legend->numbers) {
        return wire_fail_memory(decoder->error);
    }
    for (const cJSON *member = first; member; member = member->next) {
        if (!add_number(decoder, legend, member)) {
            return wire_fail_within(decoder->error, "legend.%.64s", member->string);
        }
    }
    qsort(legend->numbers, legend->count, sizeof(number), compare_numbers);
    for (size_t i = 1; i < legend->count; i++) {
        int64_t value = legend->numbers[i].value;
        if (value == legend->numbers[i - 1].value) {
            wire_fail_field(decoder->error, "", "legend gives %" PRId64 " twice; give it once",
                            value);
            return wire_fail_within(decoder->error, "legend.%" PRId64, value);
        }
    }
    return true;
}

static bool count_numbers(const cJSON *row, size_t *count, wire_error *error) {
    const char *at = wire_list_text(row);
    for (*count = at != NULL; at && *at != ']'; at++) {
        *count += *at == ',';
    }
    const cJSON *item = at ? NULL : row->child;
    while (item && cJSON_IsNumber(item)) {
        item = item->next;
    }
    return !item || wire_fail_field(error, "", "a row must hold only integers; got %s",
                                    wire_quote_value(item).text);
}

/* Moves `*at` past the next number of a row, and gives its text. */
static wire_text next_number(const char **at) {
    const char *start = *at;
    while (*start == ',' || *start <= ' ') {
        start++;
    }
    const char *end = start;
    while (*end != ',' && *end != ']' && *end > ' ') {
        end++;
    }
    *at = end;
    return (wire_text){start, (size_t)(end - start)};
}

/* `kinds` may be NULL. */
static bool read_row(const number_legend *legend, const char *at, size_t width, tp_tile *tiles,
                     uint8_t *kinds, wire_error *error) {
    const number *found = NULL;
    for (size_t x = 0; at && x < width; x++) {
        wire_text text = next_number(&at);
        number key = {0};
        if (!wire_read_integer(text, &key.value)) {
            return wire_fail_field(error, "", "%.*s at x = %zu is not a plain integer",
                                   text.length < 32 ? (int)text.length : 32, text.data, x);
        }
        if (!found || found->value != key.value) {
            found = bsearch(&key, legend->numbers, legend->count, sizeof key, compare_numbers);
        }
        if (!found) {
            return wire_fail_field(error, "",
                                   "%" PRId64
                                   " at x = %zu is not in legend; name each number there, "
                                   "as in \"legend\": {\"0\": {}, \"1\": {\"solid\": true}}",
                                   key.value, x);
        }
        tiles[x] = found->meaning.tile;
        if (kinds) {
            kinds[x] = found->meaning.kind;
        }
    }
    return true;
}

bool wire_decode_integer_rows(const wire_import *import, const cJSON *rows, uint32_t height,
                              const cJSON *legend) {
    wire_error *error = import->error;
    number_legend known;
    if (!read_legend(&(wire_decoder){import->request->arena, error, false}, legend, &known)) {
        return false;
    }
    size_t width = 0;
    size_t y = 0;
    for (const cJSON *row = rows; row; row = row->next, y++) {
        size_t length = 0;
        if (!count_numbers(row, &length, error) ||
            !wire_check_row_length(length, y > 0 ? width : length, error)) {
            return wire_fail_within(error, "rows[%zu]", y);
        }
        width = length;
    }
    tp_tile *tiles = NULL;
    uint8_t *kinds = NULL;
    if (!wire_allocate_rows(import, width, height, &tiles, known.has_kinds ? &kinds : NULL)) {
        return false;
    }
    y = 0;
    for (const cJSON *row = rows; row; row = row->next, y++) {
        if (!read_row(&known, wire_list_text(row), width, tiles + y * width,
                      kinds ? kinds + y * width : NULL, error)) {
            return wire_fail_within(error, "rows[%zu]", y);
        }
    }
    return true;
}
