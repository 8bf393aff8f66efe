#include "proto/codec/buffer.h"

#include "proto/codec/arena.h"
#include "proto/codec/text.h"

enum { FIRST_CAPACITY = 1024, INTEGER_ROOM = 20, POINT_ROOM = 2 * INTEGER_ROOM + 4 };

#define TEN(a) a "0" a "1" a "2" a "3" a "4" a "5" a "6" a "7" a "8" a "9"
#define FIFTY(a, b, c, d, e, f) TEN(a b) TEN(a c) TEN(a d) TEN(a e) TEN(a f)
#define HUNDRED(a) FIFTY(a, "0", "1", "2", "3", "4") FIFTY(a, "5", "6", "7", "8", "9")

/* "000" to "999", with room for a read of four bytes at the last digit. */
static const char three_digits[3004] = HUNDRED("0") HUNDRED("1") HUNDRED("2") HUNDRED("3")
    HUNDRED("4") HUNDRED("5") HUNDRED("6") HUNDRED("7") HUNDRED("8") HUNDRED("9");

static const char hex_digits[] = "0123456789abcdef";

void wire_buffer_init(wire_buffer *out, const tp_allocator *allocator) {
    *out = (wire_buffer){.allocator = wire_allocator_or_default(allocator)};
}

void wire_buffer_free(wire_buffer *out) {
    if (out->data) {
        out->allocator.release(out->allocator.context, out->data, out->capacity);
    }
    *out = (wire_buffer){.allocator = out->allocator};
}

void wire_buffer_truncate(wire_buffer *out, size_t length) {
    out->length = length < out->length ? length : out->length;
    out->failed = false;
}

char *wire_buffer_grow(wire_buffer *out, size_t size) {
    if (out->failed || size > SIZE_MAX / 4 || out->capacity > SIZE_MAX / 4) {
        out->failed = true;
        return NULL;
    }
    size_t capacity = out->capacity ? out->capacity * 2 : FIRST_CAPACITY;
    if (capacity <= out->length + size) {
        capacity = out->length + size + FIRST_CAPACITY;
    }
    char *data = out->allocator.allocate(out->allocator.context, capacity);
    if (!data) {
        out->failed = true;
        return NULL;
    }
    if (out->data) {
        memcpy(data, out->data, out->length);
        out->allocator.release(out->allocator.context, out->data, out->capacity);
    }
    out->data = data;
    out->capacity = capacity;
    return data + out->length;
}

static char *put_long_integer(char *at, int64_t value) {
    uint64_t magnitude = (uint64_t)value;
    if (value < 0) {
        *at++ = '-';
        magnitude = 0 - magnitude;
    }
    char *end = at + 1;
    for (uint64_t rest = magnitude; rest >= 10; rest /= 10) {
        end++;
    }
    for (char *digit = end; digit > at; magnitude /= 10) {
        *--digit = (char)('0' + magnitude % 10);
    }
    return end;
}

/* Every tile of a map has coordinates of at most four digits, and those take no branch on their
 * length: what is written past their end is then written over. */
static inline char *put_integer(char *at, int64_t value) {
    if ((uint64_t)value >= 10000) {
        return put_long_integer(at, value);
    }
    uint32_t small = (uint32_t)value;
    size_t thousands = small / 1000;
    *at = (char)('0' + thousands);
    at += thousands != 0;
    size_t zeroes = (size_t)(small < 100) + (size_t)(small < 10);
    memcpy(at, three_digits + 3 * (small - thousands * 1000) + zeroes, 4);
    return at + 3 - zeroes;
}

static inline char *put_point(char *at, tp_point point) {
    *at++ = '[';
    at = put_integer(at, point.x);
    *at++ = ',';
    at = put_integer(at, point.y);
    *at++ = ']';
    return at;
}

static void end_at(wire_buffer *out, const char *end) {
    out->length = (size_t)(end - out->data);
}

void wire_write_raw(wire_buffer *out, const char *text) {
    wire_write(out, text, strlen(text));
}

void wire_write_integer(wire_buffer *out, int64_t value) {
    char *at = wire_buffer_reserve(out, INTEGER_ROOM);
    if (at) {
        end_at(out, put_integer(at, value));
    }
}

void wire_write_bool(wire_buffer *out, bool value) {
    if (value) {
        WIRE_WRITE(out, "true");
    } else {
        WIRE_WRITE(out, "false");
    }
}

void wire_write_hash(wire_buffer *out, uint64_t hash) {
    char text[18] = {[0] = '"', [17] = '"'};
    for (size_t i = 16; i > 0; i--, hash >>= 4) {
        text[i] = hex_digits[hash & 15];
    }
    wire_write(out, text, sizeof text);
}

void wire_write_string(wire_buffer *out, const char *text, size_t length) {
    WIRE_WRITE(out, "\"");
    for (size_t at = 0; at < length;) {
        uint32_t code_point = 0;
        size_t size = wire_read_utf8(text + at, length - at, &code_point);
        if (size == 0) {
            WIRE_WRITE(out, "\xEF\xBF\xBD");
            size = 1;
        } else if (code_point < 0x20) {
            char digits[] = {hex_digits[code_point >> 4], hex_digits[code_point & 15]};
            WIRE_WRITE(out, "\\u00");
            wire_write(out, digits, sizeof digits);
        } else {
            if (code_point == '"' || code_point == '\\') {
                WIRE_WRITE(out, "\\");
            }
            wire_write(out, text + at, size);
        }
        at += size;
    }
    WIRE_WRITE(out, "\"");
}

void wire_write_integers(wire_buffer *out, const int64_t *values, size_t count) {
    char *at = wire_buffer_reserve(out, count * (INTEGER_ROOM + 1) + 2);
    if (!at) {
        return;
    }
    *at++ = '[';
    for (size_t i = 0; i < count; i++) {
        *at = ',';
        at = put_integer(at + (i > 0), values[i]);
    }
    *at++ = ']';
    end_at(out, at);
}

void wire_write_point(wire_buffer *out, tp_point point) {
    char *at = wire_buffer_reserve(out, POINT_ROOM);
    if (at) {
        end_at(out, put_point(at, point));
    }
}

void wire_write_points(wire_buffer *out, const tp_point *points, size_t count) {
    enum { RUN = 16 };
    WIRE_WRITE(out, "[");
    for (size_t i = 0; i < count;) {
        char *at = wire_buffer_reserve(out, (size_t)RUN * POINT_ROOM);
        if (!at) {
            return;
        }
        for (size_t end = count - i < RUN ? count : i + RUN; i < end; i++) {
            *at = ',';
            at = put_point(at + (i > 0), points[i]);
        }
        end_at(out, at);
    }
    WIRE_WRITE(out, "]");
}

void wire_write_version(wire_buffer *out, int64_t version, uint64_t hash) {
    WIRE_WRITE(out, "\"version\":");
    wire_write_integer(out, version);
    WIRE_WRITE(out, ",\"hash\":");
    wire_write_hash(out, hash);
}
