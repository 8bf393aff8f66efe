/* Tiled's JSON, today's and that from before Tiled 1.2. */
#include "proto/import/members.h"
#include "proto/import/tiled/level.h"

static const char *spell(tiled_node *node, const cJSON *value) {
    if (!value || cJSON_IsString(value)) {
        return cJSON_GetStringValue(value);
    }
    node->spelling = wire_quote_value(value);
    return node->spelling.text;
}

static const char *member_text(tiled_node *node, const char *name) {
    return spell(node, wire_member(node->source, name));
}

static tiled_node node_of(const cJSON *object) {
    return (tiled_node){.get = member_text, .source = object, .line = wire_object_line(object)};
}

/* Checks that a member, if it is there, holds only objects. */
static bool check_objects(const tiled_level *level, const cJSON *parent, const char *name) {
    const cJSON *list = wire_member(parent, name);
    bool good = !list || cJSON_IsArray(list) || cJSON_IsObject(list);
    for (const cJSON *item = wire_first_of(parent, name); item && good; item = item->next) {
        good = cJSON_IsObject(item);
    }
    return good ||
           wire_fail_line(level->import->error, wire_object_line(parent),
                          "%s must be a list of objects; save the map again in Tiled", name);
}

/* ---- Properties and tilesets ---- */

/* [{"name": "wall", "value": true}], or {"wall": true} in older files and within a class. */
static bool read_properties(tiled_level *level, tiled_fact *parent, const cJSON *first,
                            size_t line) {
    for (const cJSON *property = first; property; property = property->next) {
        bool is_keyed = property->string != NULL;
        const char *name =
            is_keyed ? property->string : cJSON_GetStringValue(wire_member(property, "name"));
        const cJSON *value = is_keyed ? property : wire_member(property, "value");
        tiled_fact *fact = NULL;
        if (!tiled_add_property(level, parent, name, is_keyed ? line : wire_object_line(property),
                                &fact)) {
            return false;
        }
        if (!fact || !value) {
            continue;
        }
        bool has_members = !level->job->is_short &&
                           (cJSON_IsObject(value) || cJSON_IsArray(value) || cJSON_IsNull(value));
        tiled_node room;
        const char *text = has_members ? "" : spell(&room, value);
        if (!tiled_set_value(level, fact, (wire_text){text, strlen(text)}) ||
            (has_members && !read_properties(level, fact, value->child, fact->line))) {
            return false;
        }
    }
    return true;
}

static const char *key_text(tiled_node *node, const char *name) {
    (void)name;
    return ((const cJSON *)node->source)->string;
}

/* `tiles` is a list with ids, or was an object by id; `tileproperties` was one of properties. */
static bool read_tiles(tiled_level *level, const cJSON *tileset, const char *name,
                       bool are_properties) {
    if (!check_objects(level, tileset, name)) {
        return false;
    }
    for (const cJSON *tile = wire_first_of(tileset, name); tile; tile = tile->next) {
        tiled_node node = node_of(tile);
        tiled_node id = node;
        id.get = tile->string ? key_text : member_text;
        if (!tiled_set_tile(level, &id) ||
            (!are_properties && (!tiled_describe_tile(level, &node) ||
                                 !tiled_add_image(level, &node, "imagewidth", "imageheight"))) ||
            !read_properties(level, NULL,
                             are_properties ? tile->child : wire_first_of(tile, "properties"),
                             node.line)) {
            return false;
        }
    }
    return true;
}

static bool read_tileset(tiled_level *level, const cJSON *tileset) {
    tiled_node node = node_of(tileset);
    return tiled_add_tileset(level, &node) && read_tiles(level, tileset, "tiles", false) &&
           read_tiles(level, tileset, "tileproperties", true);
}

static bool read_tilesets(tiled_level *level, const cJSON *map) {
    bool good = check_objects(level, map, "tilesets");
    for (const cJSON *tileset = wire_first_of(map, "tilesets"); tileset && good;
         tileset = tileset->next) {
        good = read_tileset(level, tileset);
    }
    return good;
}

/* ---- Objects ---- */

static bool read_polygon(tiled_level *level, const cJSON *object) {
    const cJSON *list = wire_member(object, "polygon");
    level_point *point = check_objects(level, object, "polygon")
                             ? tiled_set_polygon(level, (size_t)cJSON_GetArraySize(list))
                             : NULL;
    bool good = point != NULL;
    for (const cJSON *item = list->child; item && good; item = item->next) {
        tiled_node node = node_of(item);
        good = tiled_pixels(level, &node, "x", "y", point++);
    }
    return good;
}

static bool read_object(tiled_level *level, const cJSON *object) {
    tiled_node node = node_of(object);
    if (!tiled_add_object(level, &node)) {
        return false;
    }
    for (const tiled_form *form = tiled_forms; form->name; form++) {
        const cJSON *mark = wire_member(object, form->name);
        if (mark && !cJSON_IsFalse(mark)) {
            tiled_set_form(level, form->name);
        }
    }
    return (!wire_member(object, "polygon") || read_polygon(level, object)) &&
           read_properties(level, NULL, wire_first_of(object, "properties"), node.line);
}

static bool read_objects(tiled_level *level, const cJSON *layer) {
    bool good = check_objects(level, layer, "objects");
    for (const cJSON *object = wire_first_of(layer, "objects"); object && good;
         object = object->next) {
        good = read_object(level, object);
    }
    return good;
}

/* ---- Layers ---- */

/* A list of numbers has arrived as a string, and so reads as CSV. */
static bool add_block(tiled_level *level, const cJSON *owner, tiled_area area) {
    const char *data = cJSON_GetStringValue(wire_member(owner, "data"));
    if (!data && level->last_layer->is_kept) {
        return wire_fail_line(level->import->error, wire_object_line(owner),
                              "the data of layer \"%.64s\" must be one list of integers, or base64 "
                              "text; save the map again in Tiled",
                              level->last_layer->name);
    }
    return tiled_add_block(level, area, (wire_text){data, data ? strlen(data) : 0},
                           wire_object_line(owner));
}

static bool read_cells(tiled_level *level, tiled_node *layer, tiled_area area) {
    const cJSON *object = layer->source;
    if (!tiled_set_encoding(level, layer) || !check_objects(level, object, "chunks")) {
        return false;
    }
    for (const cJSON *chunk = wire_first_of(object, "chunks"); chunk; chunk = chunk->next) {
        tiled_node node = node_of(chunk);
        if (!tiled_chunk_area(level, &node, &area) || !add_block(level, chunk, area)) {
            return false;
        }
    }
    const cJSON *data = wire_member(object, "data");
    bool is_empty = !data || (cJSON_IsString(data) ? !data->valuestring[0]
                                                   : cJSON_IsArray(data) && !data->child);
    return level->last_layer->has_blocks || is_empty || add_block(level, object, area);
}

static tiled_kind kind_of(tiled_node *layer) {
    static const char *const types[] = {
        [TILED_OBJECTS] = "objectgroup", [TILED_IMAGE] = "imagelayer", [TILED_GROUP] = "group"};
    const char *type = member_text(layer, "type");
    for (tiled_kind kind = TILED_OBJECTS; type && kind <= TILED_GROUP; kind++) {
        if (strcmp(type, types[kind]) == 0) {
            return kind;
        }
    }
    return TILED_TILES;
}

static bool read_layers(tiled_level *level, const cJSON *parent) {
    bool good = check_objects(level, parent, "layers");
    for (const cJSON *layer = wire_first_of(parent, "layers"); layer && good; layer = layer->next) {
        tiled_node node = node_of(layer);
        tiled_kind kind = kind_of(&node);
        tiled_area area;
        good = tiled_add_layer(level, &node, kind, &area) &&
               (kind != TILED_TILES || read_cells(level, &node, area)) &&
               (kind != TILED_OBJECTS || level->job->is_short || read_objects(level, layer)) &&
               (kind != TILED_GROUP || read_layers(level, layer));
        if (good && kind == TILED_GROUP) {
            tiled_end_group(level);
        }
    }
    return good;
}

bool tiled_read_json(tiled_level *level, wire_text file) {
    const cJSON *map = wire_parse_file(file, level->import->request->arena, level->import->error);
    if (!map) {
        return false;
    }
    if (level->is_tileset) {
        return wire_member(map, "layers")
                   ? wire_fail(level->import->error, WIRE_BAD_MAP_FILE,
                               "the file is a map; give the tileset's .tsj file")
                   : read_tileset(level, map);
    }
    if (wire_member(map, "__header__") || wire_member(map, "levels") ||
        wire_member(map, "layerInstances")) {
        return wire_fail(level->import->error, WIRE_BAD_MAP_FILE,
                         "this is an LDtk file; " TILED_USE_RULES ", whose format is ldtk");
    }
    if (!wire_member(map, "layers")) {
        return wire_fail(
            level->import->error, WIRE_BAD_MAP_FILE,
            "the file has no \"layers\", so it is not a Tiled map; send the map's .tmj "
            "file rather than a tileset, world or project");
    }
    tiled_node node = node_of(map);
    return tiled_set_map(level, &node) &&
           (!tiled_reads_tilesets(level) || read_tilesets(level, map)) && read_layers(level, map);
}
