/* Which tiles are walls, by global id. */
#ifndef WIRE_TILED_WALLS_H
#define WIRE_TILED_WALLS_H

#include "proto/import/tiled/level.h"

/* The last three cannot be told, which matters only if such a tile is placed. */
typedef enum tiled_verdict {
    TILED_OPEN,
    TILED_WALL,
    TILED_NO_TILESET,
    TILED_EXTERNAL,
    TILED_UNCLEAR
} tiled_verdict;

typedef struct tiled_walls {
    const uint8_t *verdicts;
    uint32_t last; /* its verdict is also that of every higher id */
} tiled_walls;

/* By layer every tile is one, and by property those that have it true. */
bool tiled_find_walls(const tiled_level *level, tiled_walls *walls);

static inline tiled_verdict tiled_verdict_on(tiled_walls walls, uint32_t id) {
    return (tiled_verdict)walls.verdicts[id < walls.last ? id : walls.last];
}

/* For a placed tile whose verdict cannot be told. */
bool tiled_fail_verdict(const tiled_level *level, const tiled_block *block, uint32_t id);

/* Fails if the property is asked for and no tile has it. */
bool tiled_check_property(const tiled_level *level);

#endif
