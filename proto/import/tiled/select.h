/* Rules against a Tiled map's tiles and objects. External tilesets are read as tests need them. */
#ifndef WIRE_TILED_SELECT_H
#define WIRE_TILED_SELECT_H

#include "proto/import/tiled/level.h"

/* A level_reader's hooks. A tile is a global id. */
bool tiled_test_tile(level_job *job, const level_rule *rule, int64_t id, bool *passes);
bool tiled_list_tile(level_job *job, int64_t id, int64_t count);

/* For an object of the layer that the job has entered. `corner` is the map's, in Tiled's cells. */
bool tiled_paint_object(level_job *job, const tiled_object *object, level_point corner);
bool tiled_list_object(level_job *job, const tiled_object *object);

#endif
