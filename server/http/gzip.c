#include "server/http/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include "proto/codec/text.h"

enum { GZIP_WINDOW = 16 + MAX_WBITS, MEMORY_LEVEL = 8, LEAST_ROOM = 2048 };

/* ---- Headers ---- */

/* Takes the text before the next `mark`, without the blanks around it. */
static wire_text take_item(wire_text *list, char mark) {
    const char *end = list->length > 0 ? memchr(list->data, mark, list->length) : NULL;
    wire_text item = {list->data, end ? (size_t)(end - list->data) : list->length};
    *list = end ? (wire_text){end + 1, list->length - item.length - 1} : (wire_text){0};
    return wire_trim(item);
}

static bool is_gzip(wire_text item) {
    return http_is_word(item, "gzip") || http_is_word(item, "x-gzip");
}

http_coding gzip_coding_of(wire_text header) {
    http_coding coding = CODING_NONE;
    while (header.length > 0) {
        wire_text item = take_item(&header, ',');
        if (item.length > 0 && !http_is_word(item, "identity")) {
            coding = coding == CODING_NONE && is_gzip(item) ? CODING_GZIP : CODING_OTHER;
        }
    }
    return coding;
}

/* "q=0", "q=0.0" and so on. */
static bool is_refusal(wire_text weight) {
    for (size_t i = 0; i < weight.length; i++) {
        if (weight.data[i] >= '1' && weight.data[i] <= '9') {
            return false;
        }
    }
    return weight.length > 0;
}

void gzip_note_accepted(wire_text header, bool *accepted, bool *refused) {
    while (header.length > 0) {
        wire_text weight = take_item(&header, ',');
        wire_text name = take_item(&weight, ';');
        *refused |= is_gzip(name) && is_refusal(weight);
        *accepted |= (is_gzip(name) || http_is_word(name, "*")) && !is_refusal(weight);
    }
    *accepted &= !*refused;
}

/* ---- Bodies. None is near zlib's limit of 4 GiB a call ---- */

/* Runs one of zlib's two directions into whatever room `out` has, but no more than `most`. */
static int step(int (*run)(z_streamp, int), z_stream *stream, int flush, size_t most,
                wire_buffer *out) {
    stream->next_out = (Bytef *)wire_buffer_reserve(out, LEAST_ROOM);
    if (!stream->next_out) {
        return Z_MEM_ERROR;
    }
    size_t room = out->capacity - out->length < most ? out->capacity - out->length : most;
    stream->avail_out = (uInt)room;
    int status = run(stream, flush);
    out->length += room - stream->avail_out;
    return status;
}

bool gzip_unpack(wire_text packed, size_t limit, wire_buffer *out, wire_error *error) {
    z_stream stream = {.next_in = (const Bytef *)packed.data, .avail_in = (uInt)packed.length};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    while (status == Z_OK && out->length <= limit) {
        status = step(inflate, &stream, Z_NO_FLUSH, limit + 1 - out->length, out);
        if (status == Z_STREAM_END && stream.avail_in > 0) {
            status = inflateReset(&stream); /* gzip files may be joined end to end */
        }
    }
    if (out->length > limit) {
        wire_fail(error, WIRE_TOO_LARGE, "once unpacked, the body is over the limit of %zu bytes",
                  limit);
    } else if (status == Z_MEM_ERROR) {
        wire_fail_memory(error);
    } else if (status != Z_STREAM_END) {
        wire_fail(error, WIRE_BAD_REQUEST, "Content-Encoding says gzip, but the body is not: %s",
                  stream.msg ? stream.msg : "it ends too soon");
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && out->length <= limit;
}

bool gzip_pack(wire_text plain, bool thorough, wire_buffer *out) {
    z_stream stream = {.next_in = (const Bytef *)plain.data, .avail_in = (uInt)plain.length};
    int status = deflateInit2(&stream, thorough ? Z_DEFAULT_COMPRESSION : Z_BEST_SPEED, Z_DEFLATED,
                              GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    while (status == Z_OK) {
        status = step(deflate, &stream, Z_FINISH, UINT32_MAX, out);
    }
    deflateEnd(&stream);
    return status == Z_STREAM_END;
}
