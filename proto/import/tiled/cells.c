#include "proto/import/tiled/cells.h"

#include <inttypes.h>
#include <zstd_errors.h>

#include "proto/codec/text.h"

enum { CELL_BYTES = 4 };

void tiled_decoder_init(tiled_decoder *decoder, const tiled_level *level) {
    const tp_allocator *allocator = &level->import->request->arena->allocator;
    *decoder = (tiled_decoder){.level = level};
    wire_buffer_init(&decoder->packed, allocator);
    wire_buffer_init(&decoder->cells, allocator);
}

void tiled_decoder_free(tiled_decoder *decoder) {
    wire_buffer_free(&decoder->packed);
    wire_buffer_free(&decoder->cells);
    if (decoder->has_zlib) {
        inflateEnd(&decoder->zlib);
    }
    ZSTD_freeDCtx(decoder->zstd);
}

static wire_error *error_of(const tiled_decoder *decoder) {
    return decoder->level->import->error;
}

static size_t cell_count(const tiled_block *block) {
    return (size_t)(block->area.width * block->area.height);
}

/* Room at the start of a buffer, or NULL with the error filled. */
static unsigned char *reuse(const tiled_decoder *decoder, wire_buffer *buffer, size_t size) {
    char *room = wire_buffer_reserve(buffer, size);
    if (!room) {
        wire_fail_memory(error_of(decoder));
    }
    return (unsigned char *)room;
}

/* Any `size` over the right one is reported as "more". */
static bool check_size(const tiled_decoder *decoder, const tiled_block *block, size_t size) {
    size_t wanted = cell_count(block) * CELL_BYTES;
    return size == wanted ||
           wire_fail_line(error_of(decoder), block->line,
                          "the data of layer \"%.64s\" has %s%zu cells, but its size is %" PRId64
                          " by %" PRId64 "; save the map again in Tiled",
                          block->layer->name, size > wanted ? "more than " : "",
                          (size > wanted ? wanted : size) / CELL_BYTES, block->area.width,
                          block->area.height);
}

static bool fail_text(const tiled_decoder *decoder, const tiled_block *block, wire_text bad,
                      const char *wanted) {
    size_t line = block->line;
    for (const char *at = block->text.data; at < bad.data; at++) {
        line += *at == '\n';
    }
    return wire_fail_line(
        error_of(decoder), line,
        "\"%.*s\" in the data of layer \"%.64s\" is not %s; save the map again in Tiled",
        wire_shown(bad), bad.data, block->layer->name, wanted);
}

/* ---- Text ---- */

static bool read_csv(tiled_decoder *decoder, const tiled_block *block) {
    wire_text text = wire_trim_whitespace(block->text);
    size_t most = text.length / 2 + 1;
    size_t room = (most < cell_count(block) ? most : cell_count(block)) * CELL_BYTES;
    unsigned char *cells = reuse(decoder, &decoder->cells, room);
    if (!cells) {
        return false;
    }
    size_t size = 0;
    for (size_t start = 0, end = 0; start < text.length && size <= room; start = ++end) {
        while (end < text.length && text.data[end] != ',') {
            end++;
        }
        wire_text number = wire_trim_whitespace((wire_text){text.data + start, end - start});
        int64_t cell = 0;
        if (!wire_read_integer(number, &cell) || cell < 0 || cell > UINT32_MAX) {
            return fail_text(decoder, block, number, "a tile's number");
        }
        for (size_t byte = 0; byte < CELL_BYTES && size < room; byte++) {
            cells[size + byte] = (unsigned char)(cell >> (8 * byte));
        }
        size += CELL_BYTES;
    }
    return check_size(decoder, block, size);
}

/* 0 to 63, or -1. */
static int base64_digit(char byte) {
    if (byte >= 'A' && byte <= 'Z') {
        return byte - 'A';
    }
    if (byte >= 'a' && byte <= 'z') {
        return byte - 'a' + 26;
    }
    if (wire_is_digit(byte)) {
        return byte - '0' + 52;
    }
    if (byte == '+') {
        return 62;
    }
    return byte == '/' ? 63 : -1;
}

static bool read_base64(tiled_decoder *decoder, const tiled_block *block, wire_buffer *out,
                        size_t *size) {
    wire_text text = block->text;
    while (text.length > 0 &&
           (text.data[text.length - 1] == '=' || wire_is_whitespace(text.data[text.length - 1]))) {
        text.length--;
    }
    unsigned char *bytes = reuse(decoder, out, text.length / 4 * 3 + 2);
    if (!bytes) {
        return false;
    }
    size_t written = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (size_t at = 0; at < text.length; at++) {
        int digit = base64_digit(text.data[at]);
        if (digit >= 0) {
            bits = (bits & 0xFF) << 6 | (uint32_t)digit;
            bit_count += 6;
        } else if (!wire_is_whitespace(text.data[at])) {
            return fail_text(decoder, block, (wire_text){text.data + at, 1}, "base64");
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[written++] = (unsigned char)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}

/* ---- Compression. Each has room for one byte too many, to tell "more" from "cut short". ---- */

static bool fail_packed(const tiled_decoder *decoder, const tiled_block *block, const char *cause) {
    return wire_fail_line(
        error_of(decoder), block->line,
        "the %s data of layer \"%.64s\" is damaged (%s); save the map again in Tiled",
        block->layer->compression, block->layer->name, cause);
}

static void *zlib_allocate(void *arena, unsigned count, unsigned size) {
    return wire_arena_allocate(arena, (size_t)count * size);
}

static void zlib_release(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

static bool unpack_zlib(tiled_decoder *decoder, const tiled_block *block, size_t size,
                        size_t room) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream *stream = &decoder->zlib;
    if (!decoder->has_zlib) {
        *stream = (z_stream){.zalloc = zlib_allocate,
                             .zfree = zlib_release,
                             .opaque = decoder->level->import->request->arena};
        if (inflateInit2(stream, ZLIB_OR_GZIP) != Z_OK) {
            return wire_fail_memory(error_of(decoder));
        }
        decoder->has_zlib = true;
    }
    inflateReset(stream);
    stream->next_in = (Bytef *)decoder->packed.data;
    stream->avail_in = (uInt)size;
    stream->next_out = (Bytef *)decoder->cells.data;
    stream->avail_out = (uInt)room;
    int outcome = inflate(stream, Z_FINISH);
    if (outcome == Z_MEM_ERROR) {
        return wire_fail_memory(error_of(decoder));
    }
    if (stream->avail_out > 0 && outcome != Z_STREAM_END) {
        return fail_packed(decoder, block, stream->msg ? stream->msg : "it is cut short");
    }
    return check_size(decoder, block, room - stream->avail_out) &&
           (stream->avail_in == 0 || fail_packed(decoder, block, "bytes follow its end"));
}

/* In one call zstd needs no window, so its own memory is a fixed 100 KB or so. */
static bool unpack_zstd(tiled_decoder *decoder, const tiled_block *block, size_t size,
                        size_t room) {
    const char *packed = decoder->packed.data;
    /* This keeps out the formats from before zstd 1.0, which some builds would decode. */
    if (size < 4 || tiled_cell((const unsigned char *)packed) != ZSTD_MAGICNUMBER ||
        ZSTD_findFrameCompressedSize(packed, size) != size) {
        return fail_packed(decoder, block, "it is not one whole frame");
    }
    decoder->zstd = decoder->zstd ? decoder->zstd : ZSTD_createDCtx();
    if (!decoder->zstd) {
        return wire_fail_memory(error_of(decoder));
    }
    size_t outcome = ZSTD_decompressDCtx(decoder->zstd, decoder->cells.data, room, packed, size);
    if (ZSTD_getErrorCode(outcome) == ZSTD_error_dstSize_tooSmall) {
        outcome = room;
    }
    return ZSTD_isError(outcome) ? fail_packed(decoder, block, ZSTD_getErrorName(outcome))
                                 : check_size(decoder, block, outcome);
}

static bool decode(tiled_decoder *decoder, const tiled_block *block) {
    const char *encoding = block->layer->encoding;
    const char *compression = block->layer->compression;
    bool is_base64 = strcmp(encoding, "base64") == 0;
    bool is_zstd = strcmp(compression, "zstd") == 0;
    size_t size = 0;
    /* As in Tiled, `compression` means nothing beside CSV. */
    if (!encoding[0] || strcmp(encoding, "csv") == 0) {
        return read_csv(decoder, block);
    }
    if (is_base64 && !compression[0]) {
        return read_base64(decoder, block, &decoder->cells, &size) &&
               check_size(decoder, block, size);
    }
    if (is_base64 &&
        (is_zstd || strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)) {
        size_t room = cell_count(block) * CELL_BYTES + 1;
        return read_base64(decoder, block, &decoder->packed, &size) &&
               reuse(decoder, &decoder->cells, room) &&
               (is_zstd ? unpack_zstd : unpack_zlib)(decoder, block, size, room);
    }
    return wire_fail_line(error_of(decoder), block->line,
                          "layer \"%.64s\" has the unknown %s \"%.32s\"; set the map's Tile Layer "
                          "Format to CSV, or to base64 plain or with zlib, gzip or zstd",
                          block->layer->name, is_base64 ? "compression" : "encoding",
                          is_base64 ? compression : encoding);
}

const unsigned char *tiled_decode(tiled_decoder *decoder, const tiled_block *block) {
    return decode(decoder, block) ? (const unsigned char *)decoder->cells.data : NULL;
}
