/* Turns a set of new chunks into a map version, repairing its indexes and layers around them. */
#ifndef TP_MAP_REVISION_H
#define TP_MAP_REVISION_H

#include "lib/map/map.h"

#define TP_RECENT_INDEXES 4

typedef struct tp_revision {
    tp_map *map;        /* the version being made, which has no root until the end */
    const tp_map *base; /* NULL for a new map, all of whose chunks must be set */
    const tp_map *twin; /* a map whose indexes may be the same in places, or NULL */
    bool walls_changed;
    uint64_t replaced[TP_MAX_CHUNKS_ACROSS]; /* a bit a chunk */
    uint64_t reindexed[TP_MAX_CHUNKS_ACROSS];
    tp_chunk *last_set;
    struct tp_jump_index *recent[TP_RECENT_INDEXES]; /* shared by chunks of like ground */
    uint32_t recent_count;
    tp_chunk *chunks[TP_MAX_CHUNKS_ACROSS][TP_MAX_CHUNKS_ACROSS]; /* where `replaced` */
} tp_revision;

/* Starts a version with the facts, portals and profiles of `like`, or gives NULL without memory. */
tp_revision *tp_revision_begin(const tp_map *like, const tp_map *base);

/* The same for one of the layers of `source`, which has no profiles itself. */
tp_revision *tp_revision_begin_layer(const tp_map *source, const tp_map *base);

/* Takes over the reference to `chunk`. */
void tp_revision_set(tp_revision *revision, int32_t chunk_x, int32_t chunk_y, tp_chunk *chunk);

/* Says that movement changed on these tiles of a row, `y` being the map's. */
void tp_revision_touch(tp_revision *revision, int32_t chunk_x, int32_t y, uint64_t tiles);

/* Touches the tiles on which movement differs between a chunk and the base's. True if it does on
 * any. */
bool tp_revision_compare(tp_revision *revision, tp_square square, const tp_chunk *chunk);

/* Both of these free the revision. NULL without memory. */
tp_map *tp_revision_finish(tp_revision *revision);
void tp_revision_abandon(tp_revision *revision);

void tp_node_release(const tp_allocator *allocator, tp_node *node, int32_t level);

#endif
