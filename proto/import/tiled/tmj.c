/* Tiled's JSON, today's and that from before Tiled 1.2. */
#include "proto/import/tiled/level.h"

/* NULL for one that is absent or null. */
static const cJSON *member(const cJSON *object, const char *name) {
    const cJSON *value =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

static const cJSON *first_of(const cJSON *object, const char *name) {
    const cJSON *list = member(object, name);
    return list ? list->child : NULL;
}

static const char *spell(tiled_node *node, const cJSON *value) {
    if (!value || cJSON_IsString(value)) {
        return cJSON_GetStringValue(value);
    }
    node->spelling = wire_quote_value(value);
    return node->spelling.text;
}

static const char *member_text(tiled_node *node, const char *name) {
    return spell(node, member(node->source, name));
}

static tiled_node node_of(const cJSON *object) {
    return (tiled_node){.get = member_text, .source = object, .line = wire_object_line(object)};
}

/* Checks that a member, if it is there, holds only objects. */
static bool check_objects(const tiled_level *level, const cJSON *parent, const char *name) {
    const cJSON *list = member(parent, name);
    bool good = !list || cJSON_IsArray(list) || cJSON_IsObject(list);
    for (const cJSON *item = first_of(parent, name); item && good; item = item->next) {
        good = cJSON_IsObject(item);
    }
    return good ||
           wire_fail_line(level->import->error, wire_object_line(parent),
                          "%s must be a list of objects; save the map again in Tiled", name);
}

/* ---- Tilesets ---- */

/* [{"name": "wall", "value": true}], or the older {"wall": true}. */
static bool read_properties(tiled_level *level, int64_t id, const cJSON *first, size_t line) {
    for (const cJSON *property = first; property; property = property->next) {
        bool is_keyed = property->string != NULL;
        const char *name =
            is_keyed ? property->string : cJSON_GetStringValue(member(property, "name"));
        if (!tiled_is_asked(level, name)) {
            continue;
        }
        tiled_node room;
        const char *value = spell(&room, is_keyed ? property : member(property, "value"));
        value = value ? value : "";
        if (!tiled_add_mark(level, id, (wire_text){value, strlen(value)},
                            is_keyed ? line : wire_object_line(property))) {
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
    for (const cJSON *tile = first_of(tileset, name); tile; tile = tile->next) {
        tiled_node node = node_of(tile);
        node.get = tile->string ? key_text : member_text;
        int64_t id = TILED_REQUIRED;
        if (!tiled_integer(level, &node, "id", 0, TILED_ID_BITS, &id) ||
            !read_properties(level, id, are_properties ? tile->child : first_of(tile, "properties"),
                             node.line)) {
            return false;
        }
    }
    return true;
}

static bool read_tilesets(tiled_level *level, const cJSON *map) {
    bool good = check_objects(level, map, "tilesets");
    for (const cJSON *tileset = first_of(map, "tilesets"); tileset && good;
         tileset = tileset->next) {
        tiled_node node = node_of(tileset);
        good = tiled_add_tileset(level, &node) && read_tiles(level, tileset, "tiles", false) &&
               read_tiles(level, tileset, "tileproperties", true);
    }
    return good;
}

/* ---- Layers ---- */

/* A list of numbers has arrived as a string, and so reads as CSV. */
static bool add_block(tiled_level *level, const cJSON *owner, tiled_area area) {
    const char *data = cJSON_GetStringValue(member(owner, "data"));
    if (!data && level->last_layer->wanted) {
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
    for (const cJSON *chunk = first_of(object, "chunks"); chunk; chunk = chunk->next) {
        tiled_node node = node_of(chunk);
        if (!tiled_chunk_area(level, &node, &area) || !add_block(level, chunk, area)) {
            return false;
        }
    }
    const cJSON *data = member(object, "data");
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
    for (const cJSON *layer = first_of(parent, "layers"); layer && good; layer = layer->next) {
        tiled_node node = node_of(layer);
        tiled_kind kind = kind_of(&node);
        tiled_area area;
        good = tiled_add_layer(level, &node, kind, &area) &&
               (kind != TILED_TILES || read_cells(level, &node, area)) &&
               (kind != TILED_GROUP || read_layers(level, layer));
    }
    return good;
}

bool tiled_read_json(tiled_level *level) {
    const cJSON *map = wire_parse_file(level->import->request, level->import->error);
    if (!map) {
        return false;
    }
    if (member(map, "__header__") || member(map, "levels") || member(map, "layerInstances")) {
        return wire_fail(level->import->error, WIRE_BAD_MAP_FILE,
                         "this is an LDtk file; turn on its Super Simple Export, and send the "
                         "IntGrid layer's .csv with format=csv&open=0");
    }
    if (!member(map, "layers")) {
        return wire_fail(
            level->import->error, WIRE_BAD_MAP_FILE,
            "the file has no \"layers\", so it is not a Tiled map; send the map's .tmj "
            "file rather than a tileset, world or project");
    }
    tiled_node node = node_of(map);
    return tiled_set_map(level, &node) && (!level->solid_property || read_tilesets(level, map)) &&
           read_layers(level, map);
}
