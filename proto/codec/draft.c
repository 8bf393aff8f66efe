#include "proto/codec/draft.h"

#include <inttypes.h>

bool wire_import_size(const wire_import *import, int64_t width, int64_t height, const char *field) {
    int64_t max_tiles = import->request->limits.max_tiles;
    if (width < 1 || height < 1 || width > TP_LIMIT_SIDE || height > TP_LIMIT_SIDE) {
        return wire_fail(
            import->error, WIRE_BAD_MAP_FILE,
            "the map is %" PRId64 " by %" PRId64 " tiles; each side must be 1 to %d%s", width,
            height, TP_LIMIT_SIDE,
            height == 1 ? ". With curl, send a file by --data-binary, as -d drops its line breaks"
                        : "");
    }
    if (width * height > max_tiles) {
        return wire_fail_limit(import->error, field, max_tiles,
                               "the map is %" PRId64 " by %" PRId64 ", over this server's limit of "
                               "%" PRId64 " tiles; make it smaller, or raise --max-tiles",
                               width, height, max_tiles);
    }
    import->map->width = (int32_t)width;
    import->map->height = (int32_t)height;
    return true;
}

tp_tile *wire_import_tiles(const wire_import *import) {
    size_t count = (size_t)import->map->width * (size_t)import->map->height;
    tp_tile *tiles = wire_arena_allocate(import->request->arena, count * sizeof *tiles);
    if (!tiles) {
        wire_fail_memory(import->error);
    }
    import->map->tiles = tiles;
    return tiles;
}

tp_map_extras *wire_import_extras(const wire_import *import) {
    tp_map_extras *extras = wire_arena_allocate(import->request->arena, sizeof *extras);
    if (!extras) {
        wire_fail_memory(import->error);
        return NULL;
    }
    *extras = import->map->extras ? *import->map->extras : (tp_map_extras){0};
    import->map->extras = extras;
    return extras;
}

uint8_t *wire_import_kinds(const wire_import *import) {
    size_t count = (size_t)import->map->width * (size_t)import->map->height;
    uint8_t *kinds = wire_arena_allocate(import->request->arena, count);
    tp_map_extras *extras = wire_import_extras(import);
    if (!kinds || !extras) {
        wire_fail_memory(import->error);
        return NULL;
    }
    extras->kinds = kinds;
    return kinds;
}

bool wire_check_world_box(const tp_map_options *map, wire_error *error) {
    int64_t span_x = (int64_t)map->width * map->tile_size;
    int64_t span_y = (int64_t)map->height * map->tile_size;
    int64_t far_x = map->origin.x + span_x;
    int64_t far_y = map->origin.y + span_y;
    if (far_x <= TP_LIMIT_WORLD_COORDINATE && far_y <= TP_LIMIT_WORLD_COORDINATE) {
        return true;
    }
    bool fits_at_zero = span_x <= TP_LIMIT_WORLD_COORDINATE && span_y <= TP_LIMIT_WORLD_COORDINATE;
    return wire_fail_field(error, fits_at_zero ? "origin" : "tile_size",
                           "the map would reach [%" PRId64 ", %" PRId64 "] in world coordinates, "
                           "past the limit of %d; lower tile_size or origin",
                           far_x, far_y, TP_LIMIT_WORLD_COORDINATE);
}
