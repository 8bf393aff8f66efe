#include "proto/import/tiled/level.h"

#include <inttypes.h>
#include <stdio.h>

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

wire_text tiled_trim(wire_text text) {
    while (text.length > 0 && tiled_is_space(text.data[text.length - 1])) {
        text.length--;
    }
    while (text.length > 0 && tiled_is_space(text.data[0])) {
        text.data++;
        text.length--;
    }
    return text;
}

void tiled_names_add(tiled_names *names, const char *name) {
    static const char more[] = " and more";
    char quoted[72];
    if (names->is_cut) {
        return;
    }
    size_t length = (size_t)snprintf(quoted, sizeof quoted, "\"%.64s\"", name);
    if (strstr(names->text, quoted)) {
        return;
    }
    size_t used = strlen(names->text);
    size_t room = sizeof names->text - used;
    names->is_cut = 2 + length + sizeof more > room;
    (void)snprintf(names->text + used, room, "%s%s", used && !names->is_cut ? ", " : "",
                   names->is_cut ? more : quoted);
}

/* "" if it is absent. */
static const char *copy_text(const tiled_level *level, tiled_node *node, const char *name) {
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
    return (wire_read_integer(tiled_trim((wire_text){text, strlen(text)}), value) &&
            *value >= min && *value <= max) ||
           wire_fail_line(error, node->line,
                          "%s must be an integer from %" PRId64 " to %" PRId64 "; got \"%.32s\"",
                          name, min, max, text);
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
    if (orientation && strcmp(orientation, "orthogonal") != 0 &&
        strcmp(orientation, "isometric") != 0) {
        return wire_fail_line(level->import->error, map->line,
                              "the map's orientation is \"%.32s\"; only orthogonal and isometric "
                              "maps have the neighbours of a square grid, so use one of those",
                              orientation);
    }
    const char *infinite = map->get(map, "infinite");
    level->infinite = infinite && (strcmp(infinite, "1") == 0 || strcmp(infinite, "true") == 0);
    level->width = level->height = level->infinite ? 0 : TILED_REQUIRED;
    return read_size(level, map, !level->infinite, &level->width, &level->height);
}

bool tiled_add_tileset(tiled_level *level, tiled_node *tileset) {
    tiled_tileset *added = tiled_allocate(level, sizeof *added);
    if (!added) {
        return false;
    }
    *added = (tiled_tileset){.next = level->tilesets,
                             .first_id = TILED_REQUIRED,
                             .source = copy_text(level, tileset, "source"),
                             .line = tileset->line};
    level->tilesets = added;
    level->tileset_count++;
    return added->source &&
           tiled_integer(level, tileset, "firstgid", 1, TILED_ID_BITS, &added->first_id);
}

bool tiled_is_asked(tiled_level *level, const char *property) {
    if (!property) {
        return false;
    }
    tiled_names_add(&level->properties, property);
    return strcmp(property, level->solid_property) == 0;
}

bool tiled_add_mark(tiled_level *level, int64_t id, wire_text value, size_t line) {
    tiled_mark *mark = tiled_allocate(level, sizeof *mark);
    if (!mark) {
        return false;
    }
    *mark = (tiled_mark){level->tilesets->marks, id, tiled_copy(level, tiled_trim(value)), line};
    level->tilesets->marks = mark;
    return mark->value != NULL;
}

bool tiled_add_layer(tiled_level *level, tiled_node *layer, tiled_kind kind, tiled_area *area) {
    const char *name = copy_text(level, layer, "name");
    tiled_layer *added = name ? tiled_allocate(level, sizeof *added) : NULL;
    if (!added) {
        return false;
    }
    *added = (tiled_layer){.name = name,
                           .kind = kind,
                           .wanted = kind == TILED_TILES &&
                                     (!level->solid_layer || strcmp(name, level->solid_layer) == 0),
                           .encoding = "",
                           .compression = "",
                           .line = layer->line};
    *(level->last_layer ? &level->last_layer->next : &level->layers) = added;
    level->last_layer = added;
    *area = (tiled_area){0, 0, level->width, level->height};
    return kind != TILED_TILES ||
           (read_size(level, layer, 0, &area->width, &area->height) &&
            read_place(level, layer, "x", "y", area) &&
            (!level->infinite || read_place(level, layer, "startx", "starty", area)));
}

bool tiled_set_encoding(tiled_level *level, tiled_node *data) {
    tiled_layer *layer = level->last_layer;
    if (layer->has_blocks) {
        return wire_fail_line(level->import->error, data->line,
                              "layer \"%.64s\" has its data twice; keep one", layer->name);
    }
    layer->encoding = copy_text(level, data, "encoding");
    layer->compression = copy_text(level, data, "compression");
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
