#include "proto/codec/text.h"

#include <stdio.h>

size_t wire_read_utf8(const char *text, size_t length, uint32_t *code_point) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > length) {
        return 0;
    }
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < lowest[size] || value > WIRE_LAST_CODE_POINT || is_surrogate) {
        return 0;
    }
    *code_point = value;
    return size;
}

int wire_hex_digit(char character) {
    if (wire_is_digit(character)) {
        return character - '0';
    }
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool wire_read_integer(wire_text text, int64_t *value) {
    size_t first = text.length > 0 && text.data[0] == '-';
    size_t at = first;
    int64_t magnitude = 0;
    for (; at < text.length && at - first < 18 && wire_is_digit(text.data[at]); at++) {
        magnitude = magnitude * 10 + (text.data[at] - '0');
    }
    if (at == first) {
        return false;
    }
    if (at + 1 < text.length && text.data[at] == '.') {
        do {
            at++;
        } while (at < text.length && text.data[at] == '0');
    }
    *value = first ? -magnitude : magnitude;
    return at == text.length;
}

bool wire_text_is(wire_text text, const char *word) {
    return text.length == strlen(word) && (!text.length || !memcmp(text.data, word, text.length));
}

wire_text wire_without_bom(wire_text text) {
    if (text.length >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0) {
        return (wire_text){text.data + 3, text.length - 3};
    }
    return text;
}

wire_text wire_trim_if(wire_text text, bool (*is_padding)(char byte)) {
    while (text.length > 0 && is_padding(text.data[text.length - 1])) {
        text.length--;
    }
    while (text.length > 0 && is_padding(text.data[0])) {
        text.data++;
        text.length--;
    }
    return text;
}

wire_text wire_trim(wire_text text) {
    return wire_trim_if(text, wire_is_blank);
}

wire_text wire_trim_whitespace(wire_text text) {
    return wire_trim_if(text, wire_is_whitespace);
}

enum { LONGEST_WORD = 32 };

/* Case and separators are dropped, so that maxSteps and max-steps are both max_steps. */
static size_t fold(const char *word, char folded[LONGEST_WORD]) {
    size_t length = 0;
    for (; *word && length < LONGEST_WORD; word++) {
        if (*word != '_' && *word != '-') {
            folded[length++] = (char)(*word >= 'A' && *word <= 'Z' ? *word + ('a' - 'A') : *word);
        }
    }
    return length;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = smaller(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

/* How many slips of the hand a word may hold. Two make most short words into others. */
static size_t likely_slips(size_t length) {
    return (size_t)(length >= 3) + (size_t)(length >= 8);
}

void wire_nearest_offer(wire_nearest *nearest, const char *word) {
    char typed[LONGEST_WORD] = {0};
    char known[LONGEST_WORD] = {0};
    size_t typed_length = fold(nearest->typed, typed);
    size_t known_length = fold(word, known);
    size_t distance = edit_distance(typed, typed_length, known, known_length);
    size_t shared = smaller(typed_length, known_length);
    bool is_prefix = shared >= 4 && memcmp(typed, known, shared) == 0;
    bool is_near = is_prefix || distance <= likely_slips(typed_length + known_length - shared);
    if (is_near && (!nearest->word || distance < nearest->distance)) {
        nearest->word = word;
        nearest->distance = distance;
    }
}

void wire_words_add(wire_words *words, const char *word) {
    size_t used = strlen(words->text);
    (void)snprintf(words->text + used, sizeof words->text - used, "%s%s", used ? ", " : "", word);
}
