/* What the observers of one query share: the blocked tiles, and all that they have seen. It is kept
 * only for the chunks under their views, so observers far apart cost no more than close ones. */
#ifndef TP_SIGHT_PATCHES_H
#define TP_SIGHT_PATCHES_H

#include "lib/sight/view.h"

typedef struct tp_sight_patch {
    uint64_t blocked[TP_CHUNK];
    uint64_t seen[TP_CHUNK];
} tp_sight_patch;

typedef struct tp_patches {
    uint64_t covered[TP_MAX_CHUNKS_ACROSS];   /* a bit a chunk */
    uint64_t rows_seen[TP_MAX_CHUNKS_ACROSS]; /* a bit a row of the map */
    uint16_t (*places)[TP_MAX_CHUNKS_ACROSS];
    tp_sight_patch *patches; /* the covered chunks, row by row */
} tp_patches;

/* Start from all zeroes, cover each view's area, then build. */
void tp_patches_cover(tp_patches *patches, const tp_map *map, tp_rect area);
tp_error tp_patches_build(tp_patches *patches, const tp_map *map, tp_scratch *scratch,
                          const tp_sight *sight);

/* The chunk's patch, or NULL if it is not covered. */
static inline tp_sight_patch *tp_sight_patch_at(const tp_patches *patches, int32_t chunk_x,
                                                int32_t chunk_y) {
    bool covered = (uint32_t)(chunk_x | chunk_y) < TP_MAX_CHUNKS_ACROSS &&
                   tp_has_bit(patches->covered[chunk_y], chunk_x);
    return covered ? &patches->patches[patches->places[chunk_y][chunk_x]] : NULL;
}

void tp_patches_block_view(const tp_patches *patches, tp_view *view);
void tp_patches_add_seen(tp_patches *patches, const tp_view *view);

#endif
