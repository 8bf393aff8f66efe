/* A block's cells, from any of Tiled's encodings. */
#ifndef WIRE_TILED_CELLS_H
#define WIRE_TILED_CELLS_H

#include <zlib.h>
#include <zstd.h>

#include "proto/import/tiled/level.h"

/* What is reused from block to block. It may not be moved. */
typedef struct tiled_decoder {
    const tiled_level *level;
    wire_buffer packed, cells;
    z_stream zlib;
    bool has_zlib;
    ZSTD_DCtx *zstd;
} tiled_decoder;

void tiled_decoder_init(tiled_decoder *decoder, const tiled_level *level);
void tiled_decoder_free(tiled_decoder *decoder);

/* Four bytes for each cell of the block's area, which must be within the limits on a map. No more
 * than that is ever unpacked. They last until the next call. NULL with the error filled. */
const unsigned char *tiled_decode(tiled_decoder *decoder, const tiled_block *block);

static inline uint32_t tiled_cell(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
