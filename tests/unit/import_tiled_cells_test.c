/* Every encoding of a Tiled layer, in both syntaxes, and the limits on what is unpacked. */
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

#include "proto/import/format.h"
#include "tests/support/wire_files.h"

#define PUT "put?format=tiled&solid_layer=w"

typedef enum encoding { ELEMENTS, CSV, BASE64, ZLIB, GZIP, ZSTD } encoding;
static const char *const compressions[] = {"", "", "", "zlib", "gzip", "zstd"};

typedef struct sample {
    bool is_json;
    encoding encoding;
    int width, height;
    const uint32_t *cells;
    size_t count;
    int layers;
    int extra_bytes; /* added to the packed data, or cut from it */
} sample;

static char file[1 << 18];
static size_t file_length;

#define ADD(...) added(snprintf(file + file_length, sizeof file - file_length, __VA_ARGS__))
static void added(int length) {
    file_length += (size_t)length;
    assert_true(file_length < sizeof file);
}

static size_t pack(encoding how, unsigned char *bytes, size_t size, unsigned char *packed,
                   size_t room) {
    if (how == ZSTD) {
        size = ZSTD_compress(packed, room, bytes, size, 1);
        assert_false(ZSTD_isError(size));
        return size;
    }
    z_stream stream = {.next_out = packed, .avail_out = (uInt)room, .avail_in = (uInt)size};
    stream.next_in = bytes;
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, how == GZIP ? 31 : 15, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static void add_base64(const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++) {
            group = group << 8 | (i < size ? bytes[i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            ADD("%c", at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=');
        }
    }
}

static void add_cells(const sample *map) {
    if (map->encoding < BASE64) {
        for (size_t i = 0; i < map->count; i++) {
            if (map->encoding == CSV || map->is_json) {
                ADD("%s%u", i ? "," : "", map->cells[i]);
            } else if (map->cells[i]) {
                ADD("<tile gid='%u'/>", map->cells[i]);
            } else {
                ADD("\n<tile/>");
            }
        }
        return;
    }
    size_t size = map->count * 4;
    unsigned char *bytes = zeroed_array(size + 1, 1);
    for (size_t i = 0; map->cells && i < size; i++) {
        bytes[i] = (unsigned char)(map->cells[i / 4] >> (i % 4 * 8));
    }
    unsigned char *packed = zeroed_array(sizeof file, 1);
    size = map->encoding == BASE64 ? size : pack(map->encoding, bytes, size, packed, sizeof file);
    add_base64(map->encoding == BASE64 ? bytes : packed, size + (size_t)map->extra_bytes);
    free(packed);
    free(bytes);
}

static const char *file_of(sample map) {
    static const char *const names[] = {"", "csv", "base64"};
    const char *name = names[map.encoding < BASE64 ? map.encoding : BASE64];
    const char *compression = compressions[map.encoding];
    bool is_text = map.encoding >= BASE64;
    file_length = 0;
    ADD(map.is_json ? "{'width':%d,'height':%d,'layers':[" : "<map width='%d' height='%d'>",
        map.width, map.height);
    for (int layer = 0; layer < (map.layers ? map.layers : 1); layer++) {
        if (map.is_json) {
            ADD("%s{'name':'w','encoding':'%s','compression':'%s','data':%s", layer ? "," : "",
                name, compression, is_text ? "'" : "[");
            add_cells(&map);
            ADD("%s}", is_text ? "'" : "]");
        } else {
            ADD("<layer name='w'><data encoding='%s' compression='%s'>\n  ", name, compression);
            add_cells(&map);
            ADD("\n </data></layer>");
        }
    }
    ADD("%s", map.is_json ? "]}" : "</map>");
    return file;
}

static void every_encoding_gives_the_same_tiles(void **state) {
    (void)state;
    rng random = {1};
    for (int round = 0; round < 240; round++) {
        uint32_t cells[20 * 20];
        tp_tile tiles[COUNT_OF(cells)];
        sample map = {.is_json = round % 2, .encoding = (encoding)(round / 2 % 6), .cells = cells};
        map.width = rng_between(&random, 1, 20);
        map.height = rng_between(&random, 1, 20);
        map.layers = rng_between(&random, 1, 2);
        map.count = (size_t)map.width * (size_t)map.height;
        for (size_t i = 0; i < map.count; i++) {
            uint32_t flips = (uint32_t)rng_between(&random, 0, 15) << 28;
            cells[i] =
                rng_chance(&random, 50) ? 0 : flips | (uint32_t)rng_skewed(&random, 1, 0xFFFFFFF);
        }
        expect_reply(PUT, file_of(map), "'hash'");
        assert_int_equal(tp_map_read(session.map, (tp_rect){0, 0, map.width, map.height}, tiles),
                         TP_OK);
        for (size_t i = 0; i < map.count; i++) {
            assert_int_equal(tiles[i], cells[i] ? TP_TILE_ROCK : TP_TILE_OPEN);
        }
    }
}

static const uint32_t few[] = {1, 0, 7, 0, 0};

static void data_of_the_wrong_length_is_refused(void **state) {
    (void)state;
    for (encoding how = ELEMENTS; how <= ZSTD; how++) {
        sample map = {.encoding = how, .width = 4, .height = 1, .cells = few, .count = 3};
        expect_refusal(PUT, file_of(map), WIRE_BAD_MAP_FILE, "", "has 3 cells");
        map.count = 5;
        expect_refusal(PUT, file_of(map), WIRE_BAD_MAP_FILE, "", "more than 4 cells");
        map.count = 4;
        for (map.extra_bytes = -1; how >= ZLIB && map.extra_bytes <= 1; map.extra_bytes += 2) {
            expect_refusal(PUT, file_of(map), WIRE_BAD_MAP_FILE, "", "is damaged");
        }
    }
}

static void no_more_is_unpacked_than_the_limits_allow(void **state) {
    (void)state;
    for (encoding how = ZLIB; how <= ZSTD; how++) {
        sample map = {.encoding = how, .width = 4, .height = 1, .count = 1 << 20};
        expect_refusal(PUT, file_of(map), WIRE_BAD_MAP_FILE, "", "more than 4 cells");
    }
    /* The data is too short, so only a refusal that comes before unpacking can name the limit. */
    sample map = {.encoding = ZSTD, .width = 4096, .height = 4096, .count = 1, .layers = 17};
    expect_refusal(PUT, file_of(map), WIRE_OVER_LIMIT, "", "fewer layers");
    assert_int_equal(session.error.limit, 16 * 4096 * 4096);
    map.layers = 16;
    expect_refusal(PUT, file_of(map), WIRE_BAD_MAP_FILE, "", "has 1 cells");
    map = (sample){.encoding = ZSTD, .width = 1024, .height = 1024, .count = 1, .layers = 65};
    expect_refusal(PUT, file_of(map), WIRE_OVER_LIMIT, "", "limit of 67108864");
    map.layers = 64;
    expect_refusal(PUT, file_of(map), WIRE_BAD_MAP_FILE, "", "has 1 cells");
    session.limits.max_tiles = 1024;
    expect_refusal(PUT, file_of(map), WIRE_OVER_LIMIT, "", "--max-tiles");
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    for (encoding how = BASE64; how <= ZSTD; how++) {
        sample map = {
            .is_json = true, .encoding = how, .width = 4, .height = 1, .cells = few, .count = 4};
        expect_no_allocation_is_vital(PUT, file_of(map), "'#.#.'");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(every_encoding_gives_the_same_tiles),
        SESSION_TEST(data_of_the_wrong_length_is_refused),
        SESSION_TEST(no_more_is_unpacked_than_the_limits_allow),
        SESSION_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
