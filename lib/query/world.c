#include "lib/query/world.h"

#include "lib/base/check.h"
#include "lib/map/map.h"
#include "lib/map/world.h"

enum { POINT_WORK = 10 };

tp_converter tp_converter_begin(const tp_map *map, tp_scratch *scratch, size_t count) {
    size_t bytes = (count + TP_LIMIT_BLOCKED + TP_LIMIT_ONLY) * sizeof(tp_point);
    tp_point *room = tp_scratch_buffer(scratch, TP_BUFFER_WORLD, bytes);
    tp_scratch_spend(scratch, count * POINT_WORK);
    return (tp_converter){
        .facts = &map->facts, .room = room, .error = room ? TP_OK : TP_ERROR_MEMORY};
}

void tp_convert_point(tp_converter *converter, tp_point *point) {
    *point = tp_world_to_tile(converter->facts, point->x, point->y);
    if (!tp_valid_point(*point, TP_SPACE_TILES)) {
        converter->error = TP_ERROR_ARGUMENT;
    }
}

void tp_convert_points(tp_converter *converter, const tp_point **points, uint32_t count) {
    tp_point *tiles = converter->room;
    if (!tiles) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = (*points)[i];
        tp_convert_point(converter, &tiles[i]);
    }
    converter->room += count;
    *points = tiles;
}

void tp_convert_listing(tp_converter *converter, const tp_listing **listing) {
    if (*listing) {
        converter->listing = **listing;
        tp_convert_points(converter, &converter->listing.only, converter->listing.only_count);
        *listing = &converter->listing;
    }
}

void tp_center_point(const tp_map *map, const tp_point *tile) {
    tp_box bounds = tp_tile_bounds(&map->facts, *tile);
    int32_t half = map->facts.tile_size / 2;
    *(tp_point *)tile = (tp_point){(int32_t)(bounds.min_x + half), (int32_t)(bounds.min_y + half)};
}

void tp_center_points(const tp_map *map, const tp_point *tiles, uint32_t count) {
    for (uint32_t i = 0; tiles && i < count; i++) {
        tp_center_point(map, &tiles[i]);
    }
}

void tp_center_runs(const tp_map *map, const tp_runs *runs) {
    for (uint32_t i = 0; runs && i < runs->run_count; i++) {
        tp_center_point(map, &runs->runs[i].at);
    }
    for (uint32_t i = 0; runs && i < runs->exit_count; i++) {
        tp_center_point(map, &runs->exits[i].at);
        tp_center_point(map, &runs->exits[i].link);
    }
}
