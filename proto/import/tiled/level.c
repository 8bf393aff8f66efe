#include "proto/import/tiled/level.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "proto/codec/text.h"

void *tiled_allocate(const tiled_level *level, size_t size) {
    void *memory = wire_arena_allocate(level->import->request->arena, size);
    if (!memory) {
        wire_fail_memory(level->import->error);
    }
    return memory;
}

const char *tiled_copy(const tiled_level *level, wire_text text) {
    char *copy = tiled_allocate(level, text.length + 1);
    if (copy) {
        memcpy(copy, text.data, text.length);
        copy[text.length] = '\0';
    }
    return copy;
}

const char *tiled_copy_text(const tiled_level *level, tiled_node *node, const char *name) {
    const char *text = node->get(node, name);
    return text ? tiled_copy(level, (wire_text){text, strlen(text)}) : "";
}

bool tiled_integer(const tiled_level *level, tiled_node *node, const char *name, int64_t min,
                   int64_t max, int64_t *value) {
    wire_error *error = level->import->error;
    const char *text = node->get(node, name);
    if (!text) {
        return *value != TILED_REQUIRED ||
               wire_fail_line(error, node->line, "%s is missing; save the map again in Tiled",
                              name);
    }
    return (wire_read_integer(wire_trim_whitespace((wire_text){text, strlen(text)}), value) &&
            *value >= min && *value <= max) ||
           wire_fail_line(error, node->line,
                          "%s must be an integer from %" PRId64 " to %" PRId64 "; got \"%.32s\"",
                          name, min, max, text);
}

bool tiled_number(const tiled_level *level, tiled_node *node, const char *name, double *value) {
    const char *text = level->job->is_short ? NULL : node->get(node, name);
    if (!text || !text[0]) {
        return true;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return (wire_trim_whitespace((wire_text){end, strlen(end)}).length == 0 &&
            fabs(*value) <= TILED_MOST_PIXELS) ||
           wire_fail_line(level->import->error, node->line,
                          "%s must be a number within %g of 0; got \"%.32s\"", name,
                          TILED_MOST_PIXELS, text);
}

bool tiled_pixels(const tiled_level *level, tiled_node *node, const char *x, const char *y,
                  level_point *value) {
    return tiled_number(level, node, x, &value->x) && tiled_number(level, node, y, &value->y);
}

static bool read_size(const tiled_level *level, tiled_node *node, int64_t min, int64_t *width,
                      int64_t *height) {
    return tiled_integer(level, node, "width", min, INT32_MAX, width) &&
           tiled_integer(level, node, "height", min, INT32_MAX, height);
}

static bool read_place(const tiled_level *level, tiled_node *node, const char *x, const char *y,
                       tiled_area *area) {
    return tiled_integer(level, node, x, INT32_MIN, INT32_MAX, &area->x) &&
           tiled_integer(level, node, y, INT32_MIN, INT32_MAX, &area->y);
}

bool tiled_set_map(tiled_level *level, tiled_node *map) {
    const char *orientation = map->get(map, "orientation");
    level->is_isometric = orientation && strcmp(orientation, "isometric") == 0;
    if (orientation && !level->is_isometric && strcmp(orientation, "orthogonal") != 0 &&
        strcmp(orientation, "oblique") != 0) {
        return wire_fail_line(
            level->import->error, map->line,
            "the map's orientation is \"%.32s\"; only orthogonal, isometric and oblique "
            "maps have the neighbours of a square grid, so use one of those",
            orientation);
    }
    const char *infinite = map->get(map, "infinite");
    level->infinite = infinite && (strcmp(infinite, "1") == 0 || strcmp(infinite, "true") == 0);
    level->width = level->height = level->infinite ? 0 : TILED_REQUIRED;
    return read_size(level, map, !level->infinite, &level->width, &level->height) &&
           tiled_pixels(level, map, "tilewidth", "tileheight", &level->tile_size);
}

bool tiled_add_layer(tiled_level *level, tiled_node *layer, tiled_kind kind, tiled_area *area) {
    const char *name = tiled_copy_text(level, layer, "name");
    tiled_layer *added = name ? tiled_allocate(level, sizeof *added) : NULL;
    if (!added) {
        return false;
    }
    const char *only = level->job->is_short ? level->job->rules->layer : NULL;
    *added = (tiled_layer){.group = level->group,
                           .name = name,
                           .kind = kind,
                           .is_kept = kind == TILED_TILES && (!only || strcmp(name, only) == 0),
                           .encoding = "",
                           .compression = "",
                           .line = layer->line};
    *(level->last_layer ? &level->last_layer->next : &level->layers) = added;
    level->last_layer = added;
    if (!tiled_pixels(level, layer, "offsetx", "offsety", &added->offset)) {
        return false;
    }
    if (added->group) {
        added->offset.x += added->group->offset.x;
        added->offset.y += added->group->offset.y;
    }
    level->group = kind == TILED_GROUP ? added : level->group;
    *area = (tiled_area){0, 0, level->width, level->height};
    return kind != TILED_TILES ||
           (read_size(level, layer, 0, &area->width, &area->height) &&
            read_place(level, layer, "x", "y", area) &&
            (!level->infinite || read_place(level, layer, "startx", "starty", area)));
}

void tiled_end_group(tiled_level *level) {
    level->group = level->group->group;
}

bool tiled_set_encoding(tiled_level *level, tiled_node *data) {
    tiled_layer *layer = level->last_layer;
    if (layer->has_blocks) {
        return wire_fail_line(level->import->error, data->line,
                              "layer \"%.64s\" has its data twice; keep one", layer->name);
    }
    layer->encoding = tiled_copy_text(level, data, "encoding");
    layer->compression = tiled_copy_text(level, data, "compression");
    return layer->encoding && layer->compression;
}

bool tiled_chunk_area(const tiled_level *level, tiled_node *chunk, tiled_area *area) {
    *area = (tiled_area){TILED_REQUIRED, TILED_REQUIRED, TILED_REQUIRED, TILED_REQUIRED};
    return read_place(level, chunk, "x", "y", area) &&
           read_size(level, chunk, 1, &area->width, &area->height);
}

bool tiled_add_block(tiled_level *level, tiled_area area, wire_text text, size_t line) {
    tiled_block *block = tiled_allocate(level, sizeof *block);
    if (!block) {
        return false;
    }
    *block = (tiled_block){.layer = level->last_layer, .area = area, .text = text, .line = line};
    *(level->last_block ? &level->last_block->next : &level->blocks) = block;
    level->last_block = block;
    level->last_layer->has_blocks = true;
    return true;
}

bool tiled_read_file(tiled_level *level, wire_text file) {
    file = wire_without_bom(file);
    wire_text content = wire_trim_whitespace(file);
    wire_lines lines;
    if (!wire_lines_open(&lines, file, level->import->error)) {
        return false;
    }
    if (content.length > 0 && content.data[0] == '<') {
        return tiled_read_xml(level, file);
    }
    if (content.length > 0 && content.data[0] == '{') {
        return tiled_read_json(level, file);
    }
    return wire_fail(level->import->error, WIRE_BAD_MAP_FILE,
                     "the file is neither XML nor JSON; %s",
                     level->job->is_short ? "send the map's .tmx or .tmj file (with curl, by "
                                            "--data-binary @FILE), or for Tiled's "
                                            "CSV export use format=csv&open=-1"
                                          : "give the text that Tiled saved, not the file's name");
}
