/* A growable output buffer, and writers that put JSON straight into it.
 * Writers return nothing: once memory runs out `failed` is set, and the content is not to be sent.
 * A buffer may be moved by copying the struct. */
#ifndef WIRE_BUFFER_H
#define WIRE_BUFFER_H

#include <string.h>
#include <tilepath.h>

/* Borrowed bytes, with no terminator. `data` may be NULL when `length` is 0. */
typedef struct wire_text {
    const char *data;
    size_t length;
} wire_text;

typedef struct wire_buffer {
    char *data;
    size_t length, capacity;
    bool failed;
    tp_allocator allocator;
} wire_buffer;

/* Allocates nothing until it is used. A NULL allocator means malloc and free. */
void wire_buffer_init(wire_buffer *out, const tp_allocator *allocator);

/* Gives the memory back, leaving an empty buffer that can still be used. */
void wire_buffer_free(wire_buffer *out);

/* Drops what was written after the first `length` bytes, and clears `failed`. */
void wire_buffer_truncate(wire_buffer *out, size_t length);

/* The slow half of wire_buffer_reserve(). */
char *wire_buffer_grow(wire_buffer *out, size_t size);

/* Room for `size` more bytes, or NULL and `failed`. The caller adds what it writes to `length`. */
static inline char *wire_buffer_reserve(wire_buffer *out, size_t size) {
    return size < out->capacity - out->length ? out->data + out->length
                                              : wire_buffer_grow(out, size);
}

static inline void wire_write(wire_buffer *out, const char *bytes, size_t length) {
    char *at = length ? wire_buffer_reserve(out, length) : NULL;
    if (at) {
        memcpy(at, bytes, length);
        out->length += length;
    }
}

#define WIRE_WRITE(out, literal) wire_write(out, "" literal, sizeof(literal) - 1)

void wire_write_raw(wire_buffer *out, const char *text); /* as it is, without quotes */
void wire_write_integer(wire_buffer *out, int64_t value);
void wire_write_bool(wire_buffer *out, bool value);
void wire_write_hash(wire_buffer *out, uint64_t hash); /* 16 hex digits in quotes */

/* Quoted and escaped. A byte that is not valid UTF-8 becomes U+FFFD. */
void wire_write_string(wire_buffer *out, const char *text, size_t length);

void wire_write_integers(wire_buffer *out, const int64_t *values, size_t count); /* [1,2,3] */
void wire_write_point(wire_buffer *out, tp_point point);
void wire_write_points(wire_buffer *out, const tp_point *points, size_t count);

/* "version":7,"hash":"..." */
void wire_write_version(wire_buffer *out, int64_t version, uint64_t hash);

#endif
