/* The part of filling a level that is not layers: tilesets, their tiles, objects and properties. */
#include <stdio.h>

#include "proto/codec/text.h"
#include "proto/import/tiled/level.h"

enum { MOST_OBJECTS = 1 << 18, MOST_POINTS = 1 << 20 };

static tiled_fact *add_fact(tiled_level *level, tiled_topic topic, const char *name, size_t line) {
    return tiled_facts_add(level->job, level->facts,
                           (tiled_fact){.owner = level->owner,
                                        .topic = topic,
                                        .name = name,
                                        .value.text = "",
                                        .line = (uint32_t)line});
}

bool tiled_set_value(const tiled_level *level, tiled_fact *fact, wire_text value) {
    const char *text = tiled_copy(level, wire_trim_whitespace(value));
    fact->value = level_value_of(text ? text : "");
    return text != NULL;
}

/* If the node has a value by that name. */
static bool add_from(tiled_level *level, tiled_topic topic, tiled_node *node, const char *name) {
    const char *text = node->get(node, name);
    if (!text || !text[0]) {
        return true;
    }
    tiled_fact *fact = add_fact(level, topic, "", node->line);
    const char *copy = fact ? tiled_copy(level, (wire_text){text, strlen(text)}) : NULL;
    if (copy) {
        fact->value = level_value_of(copy);
    }
    return copy != NULL;
}

/* Tiled 1.9 alone wrote `class`. */
static bool add_class(tiled_level *level, tiled_node *node) {
    return add_from(level, TILED_CLASS, node, "class") &&
           add_from(level, TILED_CLASS, node, "type");
}

bool tiled_add_property(tiled_level *level, tiled_fact *parent, const char *name, size_t line,
                        tiled_fact **added) {
    *added = NULL;
    if (parent) {
        parent->value = level_value_of("{...}");
    }
    if (!name || (parent && strnlen(parent->name, LEVEL_LIMIT_NAME) == LEVEL_LIMIT_NAME)) {
        return true;
    }
    size_t size = (parent ? strlen(parent->name) + 1 : 0) + strlen(name) + 1;
    char *whole = tiled_allocate(level, size);
    if (whole) {
        (void)snprintf(whole, size, "%s%s%s", parent ? parent->name : "", parent ? "." : "", name);
        *added = add_fact(level, TILED_PROPERTY, whole, line);
    }
    return *added != NULL;
}

/* ---- Tilesets ---- */

static level_point anchor_of(const char *alignment) {
    level_point anchor = {0.5, 0.5};
    anchor.x += (strstr(alignment, "right") ? 0.5 : 0) - (strstr(alignment, "left") ? 0.5 : 0);
    anchor.y += (strstr(alignment, "bottom") ? 0.5 : 0) - (strstr(alignment, "top") ? 0.5 : 0);
    return anchor;
}

bool tiled_add_tileset(tiled_level *level, tiled_node *node) {
    tiled_use *use = level_allocate(level->job, sizeof *use);
    tiled_tileset *tileset = use ? level_allocate(level->job, sizeof *tileset) : NULL;
    if (!tileset) {
        return false;
    }
    *use = (tiled_use){.older = level->newest_use,
                       .order = level->use_count++,
                       .first_id = level->is_tileset ? 1 : TILED_REQUIRED,
                       .source = tiled_copy_text(level, node, "source"),
                       .tileset = tileset,
                       .line = node->line};
    level->newest_use = use;
    level->facts = &tileset->facts;
    tileset->name = tiled_copy_text(level, node, "name");
    const char *alignment = node->get(node, "objectalignment");
    tileset->has_anchor = alignment && alignment[0] && strcmp(alignment, "unspecified") != 0;
    tileset->anchor = anchor_of(alignment ? alignment : "");
    return use->source && tileset->name &&
           (level->is_tileset ||
            tiled_integer(level, node, "firstgid", 1, TILED_ID_BITS, &use->first_id)) &&
           tiled_pixels(level, node, "tilewidth", "tileheight", &tileset->tile_size);
}

bool tiled_set_tile(tiled_level *level, tiled_node *tile) {
    int64_t id = TILED_REQUIRED;
    bool good = tiled_integer(level, tile, "id", 0, TILED_ID_BITS, &id);
    level->owner = (uint32_t)id;
    return good;
}

bool tiled_describe_tile(tiled_level *level, tiled_node *tile) {
    return level->job->is_short ||
           (add_class(level, tile) && tiled_add_image(level, tile, "width", "height"));
}

bool tiled_add_image(tiled_level *level, tiled_node *image, const char *width, const char *height) {
    return level->job->is_short || (add_from(level, TILED_WIDTH, image, width) &&
                                    add_from(level, TILED_HEIGHT, image, height));
}

/* ---- Objects ---- */

static bool fail_count(const tiled_level *level, const char *things, int limit) {
    return wire_fail_limit(
        level->import->error, "file", limit,
        "the map has more than %d %s; draw some of them as tiles, or split the map", limit, things);
}

bool tiled_add_object(tiled_level *level, tiled_node *node) {
    if (level->object_count == MOST_OBJECTS) {
        return fail_count(level, "objects", MOST_OBJECTS);
    }
    tiled_object *object = tiled_allocate(level, sizeof *object);
    if (!object) {
        return false;
    }
    *object = (tiled_object){.number = level->object_count++,
                             .shape.form = LEVEL_RECTANGLE,
                             .template = tiled_copy_text(level, node, "template"),
                             .line = node->line};
    tiled_layer *layer = level->last_layer;
    *(layer->objects ? &level->last_object->next : &layer->objects) = object;
    level->last_object = object;
    level->facts = &level->object_facts;
    level->owner = object->number;
    int64_t id = 0;
    bool good = object->template && tiled_integer(level, node, "gid", INT32_MIN, UINT32_MAX, &id) &&
                tiled_pixels(level, node, "x", "y", &object->shape.pivot) &&
                tiled_pixels(level, node, "width", "height", &object->shape.size) &&
                tiled_number(level, node, "rotation", &object->shape.degrees) &&
                add_class(level, node);
    object->id = (uint32_t)id & TILED_ID_BITS;
    return good;
}

level_point *tiled_set_polygon(tiled_level *level, size_t count) {
    level->point_count += count;
    if (level->point_count > MOST_POINTS) {
        fail_count(level, "points in its polygons", MOST_POINTS);
        return NULL;
    }
    level_point *points = level_allocate(level->job, count * sizeof *points);
    level_shape *shape = &level->last_object->shape;
    shape->form = LEVEL_POLYGON;
    shape->points = points;
    shape->point_count = count;
    return points;
}

void tiled_set_form(tiled_level *level, const char *name) {
    for (const tiled_form *known = tiled_forms; known->name; known++) {
        if (strcmp(known->name, name) == 0) {
            level->last_object->shape.form = known->form;
        }
    }
}

const tiled_form tiled_forms[] = {{"ellipse", LEVEL_ELLIPSE}, {"capsule", LEVEL_CAPSULE},
                                  {"point", LEVEL_NO_AREA},   {"polyline", LEVEL_NO_AREA},
                                  {"text", LEVEL_NO_AREA},    {NULL, LEVEL_NO_AREA}};
