/* The map as each of its profiles finds it. A *layer* is a map of its own, with its own indexes, in
 * which the closed tiles are solid and each cost has had its factors applied. So a query with a
 * profile is a query without one, on a layer. Each edit revises the layers where it touched, and a
 * layer shares with the map every chunk and index that the profile leaves as it is. */
#ifndef TP_MAP_LAYERS_H
#define TP_MAP_LAYERS_H

#include "lib/map/map.h"

typedef struct tp_layer {
    tp_map *tiles;
    /* For a profile of size over 1: a layer whose tiles stand for its unit's positions. */
    tp_map *positions;
} tp_layer;

typedef struct tp_layers {
    tp_shared shared;
    uint32_t count;
    tp_layer each[]; /* as the profiles are listed */
} tp_layers;

/* Gives a new version its layers, revising those of `before`, which may be NULL, where they serve.
 * False without memory. */
bool tp_layers_build(tp_map *map, const tp_map *before);

void tp_layers_release(const tp_allocator *allocator, tp_layers *layers);

#endif
