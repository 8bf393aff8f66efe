/* From a global id to its tileset, which may be in another file. */
#ifndef WIRE_TILED_TILESETS_H
#define WIRE_TILED_TILESETS_H

#include "proto/import/tiled/level.h"

/* Once the file is read: sorts its tilesets, and their facts. */
bool tiled_index_tilesets(tiled_level *level);

/* NULL for an id below the first tileset's. */
tiled_use *tiled_use_of(const tiled_level *level, uint32_t id);

/* The same for an id that the current layer places. NULL with the error filled. */
tiled_use *tiled_require_use(const level_job *job, uint32_t id);

/* Reads an external tileset, if it was given. Otherwise the use's `tileset` stays NULL. */
bool tiled_load(level_job *job, tiled_use *use);

/* NULL with the error filled. */
const tiled_tileset *tiled_require_tileset(level_job *job, tiled_use *use);

/* For solid_property: fails if no tile has it. */
bool tiled_check_property(const tiled_level *level, const char *name);

#endif
