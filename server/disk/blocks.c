#include "server/disk/blocks.h"

enum { PACKING_LEVEL = 1 };

static int32_t blocks_along(int32_t tiles) {
    return (tiles + TP_BLOCK_SIDE - 1) / TP_BLOCK_SIDE;
}

static int32_t clipped_side(int32_t room) {
    return room < TP_BLOCK_SIDE ? room : TP_BLOCK_SIDE;
}

static size_t tile_count(tp_rect area) {
    return (size_t)area.width * (size_t)area.height;
}

int32_t block_place_count(const tp_map_facts *facts) {
    return blocks_along(facts->width) * blocks_along(facts->height);
}

int32_t block_place(const tp_map_facts *facts, tp_rect area) {
    return area.y / TP_BLOCK_SIDE * blocks_along(facts->width) + area.x / TP_BLOCK_SIDE;
}

tp_rect block_area(const tp_map_facts *facts, int32_t place) {
    int32_t x = place % blocks_along(facts->width) * TP_BLOCK_SIDE;
    int32_t y = place / blocks_along(facts->width) * TP_BLOCK_SIDE;
    return (tp_rect){x, y, clipped_side(facts->width - x), clipped_side(facts->height - y)};
}

void block_read(block *out, const tp_map *map, tp_rect area) {
    out->area = area;
    tp_map_read(map, area, out->tiles);
}

bool block_is_open(const block *tiles) {
    tp_tile any = TP_TILE_OPEN;
    for (size_t i = 0; i < tile_count(tiles->area); i++) {
        any |= tiles->tiles[i];
    }
    return any == TP_TILE_OPEN;
}

bool block_pack(ZSTD_CCtx *packer, const block *tiles, packed_block *out) {
    unsigned char plain[BLOCK_BYTES];
    size_t count = tile_count(tiles->area);
    for (size_t i = 0; i < count; i++) {
        plain[2 * i] = (unsigned char)tiles->tiles[i];
        plain[2 * i + 1] = (unsigned char)(tiles->tiles[i] >> 8);
    }
    out->size =
        ZSTD_compressCCtx(packer, out->bytes, sizeof out->bytes, plain, 2 * count, PACKING_LEVEL);
    return !ZSTD_isError(out->size);
}

bool block_unpack(ZSTD_DCtx *unpacker, const void *bytes, size_t size, tp_rect area, block *out) {
    unsigned char plain[BLOCK_BYTES] = {0};
    size_t count = tile_count(area);
    if (bytes && ZSTD_decompressDCtx(unpacker, plain, sizeof plain, bytes, size) != 2 * count) {
        return false;
    }
    out->area = area;
    for (size_t i = 0; i < count; i++) {
        out->tiles[i] = (tp_tile)(plain[2 * i] | plain[2 * i + 1] << 8);
    }
    return true;
}
