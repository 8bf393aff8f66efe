/* Small readers of the text that users send. */
#ifndef WIRE_TEXT_H
#define WIRE_TEXT_H

#include "proto/codec/buffer.h"

#define WIRE_LAST_CODE_POINT 0x10FFFF

/* Reads one code point from at least one byte. Returns its length, or 0 if it is not UTF-8. */
size_t wire_read_utf8(const char *text, size_t length, uint32_t *code_point);

/* 0 to 15, or -1. */
int wire_hex_digit(char character);

static inline bool wire_is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* The whole text as a decimal integer of up to 18 digits. "3.0" is 3. */
bool wire_read_integer(wire_text text, int64_t *value);

bool wire_text_is(wire_text text, const char *word);
wire_text wire_without_bom(wire_text text);

static inline bool wire_is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

/* As JSON and XML have it. */
static inline bool wire_is_whitespace(char byte) {
    return wire_is_blank(byte) || byte == '\n' || byte == '\r';
}

/* Without the blanks, whitespace or other padding at either end. */
wire_text wire_trim(wire_text text);
wire_text wire_trim_whitespace(wire_text text);
wire_text wire_trim_if(wire_text text, bool (*is_padding)(char byte));

/* Finds the known word that a misspelt one was meant to be: offer each, then read `word`. */
typedef struct wire_nearest {
    const char *typed;
    const char *word; /* NULL while none is near enough */
    size_t distance;
} wire_nearest;

void wire_nearest_offer(wire_nearest *nearest, const char *word);

/* A list of words for a message. What does not fit is cut. */
typedef struct wire_words {
    char text[TP_LIMIT_PROFILES * (TP_LIMIT_PROFILE_NAME + 2)];
} wire_words;

void wire_words_add(wire_words *words, const char *word);

#endif
