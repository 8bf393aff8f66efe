#include "server/disk/blocks.h"

enum { PACKING_LEVEL = 1, BLOCK_BYTES = 2 * BLOCK_TILES, KIND_SHIFT = 10 };

_Static_assert(TP_TILE(true, true, TP_LIMIT_COST) < 1 << KIND_SHIFT &&
                   TP_LIMIT_KIND << KIND_SHIFT <= UINT16_MAX,
               "a tile and its kind share 16 bits");

int32_t blocks_along(int32_t tiles) {
    return (tiles + TP_BLOCK_SIDE - 1) / TP_BLOCK_SIDE;
}

static int32_t clipped_side(int32_t room) {
    return room < TP_BLOCK_SIDE ? room : TP_BLOCK_SIDE;
}

static size_t tile_count(tp_rect area) {
    return (size_t)area.width * (size_t)area.height;
}

tp_rect block_area(const tp_map_facts *facts, int32_t column, int32_t row) {
    int32_t x = column * TP_BLOCK_SIDE;
    int32_t y = row * TP_BLOCK_SIDE;
    return (tp_rect){x, y, clipped_side(facts->width - x), clipped_side(facts->height - y)};
}

void block_read(block *out, const tp_map *map, tp_rect area) {
    out->area = area;
    tp_map_read(map, area, out->tiles);
    tp_map_read_kinds(map, area, out->kinds);
}

static uint16_t stored_word(const block *tiles, size_t index) {
    return (uint16_t)(tiles->tiles[index] | tiles->kinds[index] << KIND_SHIFT);
}

bool block_is_open(const block *tiles) {
    uint16_t any = 0;
    for (size_t i = 0; i < tile_count(tiles->area); i++) {
        any |= stored_word(tiles, i);
    }
    return any == 0;
}

bool block_pack_bytes(ZSTD_CCtx *packer, const void *plain, size_t size, packed_block *out) {
    out->size =
        ZSTD_compressCCtx(packer, out->bytes, sizeof out->bytes, plain, size, PACKING_LEVEL);
    return !ZSTD_isError(out->size);
}

bool block_pack(ZSTD_CCtx *packer, const block *tiles, packed_block *out) {
    unsigned char plain[BLOCK_BYTES];
    size_t count = tile_count(tiles->area);
    for (size_t i = 0; i < count; i++) {
        plain[2 * i] = (unsigned char)stored_word(tiles, i);
        plain[2 * i + 1] = (unsigned char)(stored_word(tiles, i) >> 8);
    }
    return block_pack_bytes(packer, plain, 2 * count, out);
}

bool block_unpack(ZSTD_DCtx *unpacker, const packed_block *packed, tp_rect area, block *out) {
    unsigned char plain[BLOCK_BYTES] = {0};
    size_t count = tile_count(area);
    if (packed->size > 0 && ZSTD_decompressDCtx(unpacker, plain, sizeof plain, packed->bytes,
                                                packed->size) != 2 * count) {
        return false;
    }
    out->area = area;
    for (size_t i = 0; i < count; i++) {
        int word = plain[2 * i] | plain[2 * i + 1] << 8;
        out->tiles[i] = (tp_tile)(word & ((1 << KIND_SHIFT) - 1));
        out->kinds[i] = (uint8_t)(word >> KIND_SHIFT);
    }
    return true;
}
