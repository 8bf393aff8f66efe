#include "proto/import/format.h"

#include <inttypes.h>

static const wire_format *const formats[] = {
    &wire_movingai_format,
    &wire_text_format,
    &wire_csv_format,
    &wire_tiled_format,
};

const wire_format *wire_format_at(size_t index) {
    return index < WIRE_COUNT(formats) ? formats[index] : NULL;
}

const wire_format *wire_format_find(const cJSON *name, wire_error *error) {
    const char *names[WIRE_COUNT(formats) + 1] = {NULL};
    for (size_t i = 0; i < WIRE_COUNT(formats); i++) {
        if (strcmp(formats[i]->name, name->valuestring) == 0) {
            return formats[i];
        }
        names[i] = formats[i]->name;
    }
    wire_fail_choice(error, "format", names, name);
    return NULL;
}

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

bool wire_import_either(const wire_import *import, const wire_part *parameters, const char *how) {
    const wire_field *fields = parameters->table->fields;
    bool both = wire_given(parameters, 0) && wire_given(parameters, 1);
    return (parameters->given && !both) ||
           wire_fail_field(import->error, fields[both].name, "give either %s or %s%s: %s",
                           fields[0].name, fields[1].name, both ? ", not both" : "", how);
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
