/* Makes a map in memory from its stored tree. */
#ifndef SERVER_DISK_REBUILD_H
#define SERVER_DISK_REBUILD_H

#include "server/disk/database.h"

#include <tilepath.h>

typedef struct rebuilder rebuilder;

typedef struct rebuilt_map {
    int64_t root;
    tp_map *map;
} rebuilt_map;

/* NULL when out of memory, and then `rebuilder_destroy` may still be called. */
rebuilder *rebuilder_create(database *db, const tp_allocator *allocator);
void rebuilder_destroy(rebuilder *self);

/* After these two the caller releases `*map`, even if they fail. It must start as NULL. */
bool rebuild_afresh(rebuilder *self, int64_t root, const tp_map_facts *frame, tp_map **map);

/* Edits a map that is in memory already, so that the two share all that their trees do. */
bool rebuild_from(rebuilder *self, int64_t root, const rebuilt_map *relative, tp_map **map);

/* About how many blocks rebuild_from() would not share. */
bool rebuild_distance(rebuilder *self, int64_t root, const rebuilt_map *relative, int32_t *blocks);

#endif
