/* A block of tiles as it is stored: row by row, 16 bits each, low byte first, in one zstd frame. */
#ifndef SERVER_DISK_BLOCKS_H
#define SERVER_DISK_BLOCKS_H

#include <tilepath.h>
#include <zstd.h>

enum {
    BLOCK_TILES = TP_BLOCK_SIDE * TP_BLOCK_SIDE,
    MOST_PLAIN_BYTES = 9 * TP_LIMIT_PORTALS /* a full list of portals is the largest block */
};

typedef struct block {
    tp_rect area;
    tp_tile tiles[BLOCK_TILES];
    uint8_t kinds[BLOCK_TILES];
} block;

typedef struct packed_block {
    size_t size;
    unsigned char bytes[ZSTD_COMPRESSBOUND(MOST_PLAIN_BYTES)];
} packed_block;

/* How many blocks cover so many tiles in a line. */
int32_t blocks_along(int32_t tiles);
tp_rect block_area(const tp_map_facts *facts, int32_t column, int32_t row);

void block_read(block *out, const tp_map *map, tp_rect area);
bool block_is_open(const block *tiles);

/* These two return false when out of memory. */
bool block_pack_bytes(ZSTD_CCtx *packer, const void *plain, size_t size, packed_block *out);
bool block_pack(ZSTD_CCtx *packer, const block *tiles, packed_block *out);

/* Empty `packed` is a block of open tiles. False unless it holds tiles that just fill `area`. */
bool block_unpack(ZSTD_DCtx *unpacker, const packed_block *packed, tp_rect area, block *out);

#endif
