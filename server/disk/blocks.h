/* A block of tiles as it is stored: row by row, 16 bits each, low byte first, in one zstd frame. */
#ifndef SERVER_DISK_BLOCKS_H
#define SERVER_DISK_BLOCKS_H

#include <tilepath.h>
#include <zstd.h>

enum { BLOCK_TILES = TP_BLOCK_SIDE * TP_BLOCK_SIDE, BLOCK_BYTES = 2 * BLOCK_TILES };

typedef struct block {
    tp_rect area;
    tp_tile tiles[BLOCK_TILES];
} block;

typedef struct packed_block {
    size_t size;
    unsigned char bytes[ZSTD_COMPRESSBOUND(BLOCK_BYTES)];
} packed_block;

/* A block's place counts row by row. */
int32_t block_place_count(const tp_map_facts *facts);
int32_t block_place(const tp_map_facts *facts, tp_rect area);
tp_rect block_area(const tp_map_facts *facts, int32_t place);

void block_read(block *out, const tp_map *map, tp_rect area);
bool block_is_open(const block *tiles);

/* False when out of memory. */
bool block_pack(ZSTD_CCtx *packer, const block *tiles, packed_block *out);

/* NULL `bytes` are a block of open tiles. False unless they hold tiles that just fill `area`. */
bool block_unpack(ZSTD_DCtx *unpacker, const void *bytes, size_t size, tp_rect area, block *out);

#endif
