/* Tiled's XML, by way of expat, which opens nothing unless it is given a handler that does. */
#include <expat.h>
#include <math.h>
#include <stdlib.h>

#include "proto/codec/text.h"
#include "proto/import/tiled/level.h"

/* expat 2.9 deprecates these for wider ones, which earlier releases lack. */
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
#define XML_GetCurrentLineNumber XML_GetCurrentLineNumber64
#define XML_GetCurrentColumnNumber XML_GetCurrentColumnNumber64
#endif

/* ---- expat's memory. Its hooks take no context, and its frees give no size. ---- */

static _Thread_local const tp_allocator *xml_allocator;

typedef union header {
    size_t size; /* this included */
    max_align_t alignment;
} header;

static void xml_release(void *memory) {
    if (memory) {
        header *start = (header *)memory - 1;
        xml_allocator->release(xml_allocator->context, start, start->size);
    }
}

static void *xml_allocate(size_t size) {
    header *start = size < SIZE_MAX / 2
                        ? xml_allocator->allocate(xml_allocator->context, sizeof *start + size)
                        : NULL;
    if (!start) {
        return NULL;
    }
    start->size = sizeof *start + size;
    return start + 1;
}

static void *xml_reallocate(void *memory, size_t size) {
    void *moved = xml_allocate(size);
    if (moved && memory) {
        size_t had = ((header *)memory - 1)->size - sizeof(header);
        memcpy(moved, memory, had < size ? had : size);
        xml_release(memory);
    }
    return moved;
}

/* ---- Elements ---- */

typedef enum place {
    IGNORED,
    TOP,
    TILESET_TOP,
    GROUP,
    TILESET,
    TILE,
    PROPERTIES,
    PROPERTY,
    LAYER,
    DATA,
    CHUNK,
    CELL,
    MAP,
    OBJECTS,
    IMAGE,
    TILE_IMAGE,
    OBJECT,
    POLYGON,
    ITEM
} place;

/* What an element is depends on its parent: <tile> and <objectgroup> each mean two things. */
static const struct {
    const char *name;
    place parent, child;
} grammar[] = {
    {"tile", DATA, CELL},
    {"tile", CHUNK, CELL},
    {"chunk", DATA, CHUNK},
    {"data", LAYER, DATA},
    {"map", TOP, MAP},
    {"tileset", GROUP, TILESET},
    {"tile", TILESET, TILE},
    {"properties", TILE, PROPERTIES},
    {"property", PROPERTIES, PROPERTY},
    {"layer", GROUP, LAYER},
    {"group", GROUP, GROUP},
    {"objectgroup", GROUP, OBJECTS},
    {"imagelayer", GROUP, IMAGE},
    {"object", OBJECTS, OBJECT},
    {"polygon", OBJECT, POLYGON},
    {"properties", OBJECT, PROPERTIES},
    {"properties", PROPERTY, PROPERTIES},
    {"item", PROPERTY, ITEM},
    {"image", TILE, TILE_IMAGE},
    {"tileset", TILESET_TOP, TILESET},
};

enum { DEEPEST = 256 };

typedef struct xml_reader {
    tiled_level *level;
    XML_Parser parser;
    bool failed;
    size_t lines_before; /* blank ones, which expat is not shown */
    place places[DEEPEST + 1];
    size_t depth;
    tiled_fact *properties[DEEPEST + 1]; /* the innermost one at each depth, or NULL */
    tiled_area layer_area, chunk_area;
    /* The text that is kept, piece after piece. It is never longer than the file. */
    char *pool;
    size_t pool_size, pool_used;
    size_t piece_start, piece_line;
    bool piece_has_content;
} xml_reader;

static size_t current_line(const xml_reader *xml) {
    return xml->lines_before + (size_t)XML_GetCurrentLineNumber(xml->parser);
}

static void stop_unless(xml_reader *xml, bool good) {
    if (!good) {
        xml->failed = true;
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static const char *attribute(tiled_node *node, const char *name) {
    for (const char *const *pair = node->source; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

static void start_piece(xml_reader *xml, size_t line) {
    xml->piece_start = xml->pool_used;
    xml->piece_line = line;
    xml->piece_has_content = false;
}

static wire_text piece(const xml_reader *xml) {
    return (wire_text){xml->pool + xml->piece_start, xml->pool_used - xml->piece_start};
}

static bool keep(xml_reader *xml, const char *text, size_t length) {
    if (length > xml->pool_size - xml->pool_used) {
        return wire_fail_line(xml->level->import->error, current_line(xml),
                              "this text is not a layer's data; save the map again in Tiled");
    }
    memcpy(xml->pool + xml->pool_used, text, length);
    xml->pool_used += length;
    return true;
}

/* A <tile> in a layer is kept as a number in CSV. */
static bool add_cell(xml_reader *xml, tiled_node *cell) {
    const tiled_layer *layer = xml->level->last_layer;
    int64_t id = 0;
    xml->piece_has_content = true;
    if (!layer->is_kept) {
        return true;
    }
    if (layer->encoding[0]) {
        return wire_fail_line(xml->level->import->error, cell->line,
                              "layer \"%.64s\" has both an encoding and <tile> elements; keep one",
                              layer->name);
    }
    const char *text = attribute(cell, "gid");
    wire_text number =
        text ? wire_trim_whitespace((wire_text){text, strlen(text)}) : (wire_text){"0", 1};
    return tiled_integer(xml->level, cell, "gid", 0, UINT32_MAX, &id) &&
           keep(xml, number.data, number.length) && keep(xml, ",", 1);
}

/* A value of several lines is the element's text rather than an attribute. */
static bool open_property(xml_reader *xml, tiled_node *property, place *here) {
    const char *value = attribute(property, "value");
    tiled_fact **fact = &xml->properties[xml->depth + 1];
    if (!tiled_add_property(xml->level, xml->properties[xml->depth], attribute(property, "name"),
                            property->line, fact)) {
        return false;
    }
    start_piece(xml, property->line);
    *here = *fact && !value ? PROPERTY : IGNORED;
    return !*fact || !value ||
           tiled_set_value(xml->level, *fact, (wire_text){value, strlen(value)});
}

/* One that has members has its value already. */
static bool close_property(xml_reader *xml, tiled_fact *fact) {
    wire_text text = piece(xml);
    xml->pool_used = xml->piece_start;
    return fact->value.text[0] || tiled_set_value(xml->level, fact, text);
}

static bool read_coordinate(const char **at, double *value) {
    char *end = NULL;
    *value = strtod(*at, &end);
    bool good = end > *at && fabs(*value) <= TILED_MOST_PIXELS;
    *at = end;
    return good;
}

/* points="0,0 8,0 4,6.5" */
static bool read_polygon(tiled_level *level, tiled_node *polygon) {
    const char *at = attribute(polygon, "points");
    at = at ? at : "";
    size_t count = 0;
    for (const char *comma = strchr(at, ','); comma; comma = strchr(comma + 1, ',')) {
        count++;
    }
    level_point *points = tiled_set_polygon(level, count);
    bool good = true;
    for (size_t i = 0; points && i < count && good; i++) {
        good = read_coordinate(&at, &points[i].x) && *at++ == ',' &&
               read_coordinate(&at, &points[i].y);
    }
    return points &&
           ((good && wire_trim_whitespace((wire_text){at, strlen(at)}).length == 0) ||
            wire_fail_line(level->import->error, polygon->line,
                           "a polygon's points must be pairs of numbers, as in \"0,0 8,0 4,6\"; "
                           "save the map again in Tiled"));
}

static bool open_element(xml_reader *xml, tiled_node *node, place *here) {
    tiled_level *level = xml->level;
    switch (*here) {
    case MAP:
        return tiled_set_map(level, node);
    case TILESET:
        *here = tiled_reads_tilesets(level) ? TILESET : IGNORED;
        return *here == IGNORED || tiled_add_tileset(level, node);
    case TILE:
        return tiled_set_tile(level, node) && tiled_describe_tile(level, node);
    case TILE_IMAGE:
        return tiled_add_image(level, node, "width", "height");
    case OBJECT:
        *here = level->job->is_short ? IGNORED : OBJECT;
        return *here == IGNORED || tiled_add_object(level, node);
    case POLYGON:
        return read_polygon(level, node);
    case PROPERTIES:
        *here = level->job->is_short && xml->properties[xml->depth] ? IGNORED : PROPERTIES;
        return true;
    case ITEM:
        return level->job->is_short || tiled_add_property(level, xml->properties[xml->depth], NULL,
                                                          node->line, &(tiled_fact *){NULL});
    case PROPERTY:
        return open_property(xml, node, here);
    case LAYER:
        return tiled_add_layer(level, node, TILED_TILES, &xml->layer_area);
    case GROUP:
        return tiled_add_layer(level, node, TILED_GROUP, &xml->layer_area);
    case OBJECTS:
        return tiled_add_layer(level, node, TILED_OBJECTS, &xml->layer_area);
    case IMAGE:
        return tiled_add_layer(level, node, TILED_IMAGE, &xml->layer_area);
    case DATA:
        start_piece(xml, node->line);
        return tiled_set_encoding(level, node);
    case CHUNK:
        start_piece(xml, node->line);
        return tiled_chunk_area(level, node, &xml->chunk_area);
    case CELL:
        return add_cell(xml, node);
    default:
        return true;
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    xml_reader *xml = context;
    wire_error *error = xml->level->import->error;
    if (xml->failed) {
        return;
    }
    tiled_node node = {.get = attribute, .source = attributes, .line = current_line(xml)};
    place parent = xml->places[xml->depth] == MAP ? GROUP : xml->places[xml->depth];
    place here = IGNORED;
    for (size_t i = 0; i < WIRE_COUNT(grammar) && here == IGNORED; i++) {
        if (grammar[i].parent == parent && strcmp(grammar[i].name, name) == 0) {
            here = grammar[i].child;
        }
    }
    if (parent == OBJECT) {
        tiled_set_form(xml->level, name);
    }
    if (xml->depth == 0 && here == IGNORED) {
        stop_unless(xml, wire_fail_line(error, node.line, "the file holds a <%.32s>, not a %s file",
                                        name,
                                        parent == TOP ? "<map>; send the map's .tmx"
                                                      : "<tileset>; give the tileset's .tsx"));
    } else if (xml->depth == DEEPEST) {
        stop_unless(xml, wire_fail_line(error, node.line,
                                        "elements are nested more than %d deep; use fewer groups",
                                        DEEPEST));
    } else {
        xml->properties[xml->depth + 1] = xml->properties[xml->depth];
        stop_unless(xml, open_element(xml, &node, &here));
        xml->places[++xml->depth] = here;
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    xml_reader *xml = context;
    tiled_level *level = xml->level;
    if (xml->failed) {
        return;
    }
    place here = xml->places[xml->depth--];
    if (here == PROPERTY) {
        stop_unless(xml, close_property(xml, xml->properties[xml->depth + 1]));
    } else if (here == GROUP) {
        tiled_end_group(level);
    } else if (here == CHUNK) {
        stop_unless(xml, tiled_add_block(level, xml->chunk_area, piece(xml), xml->piece_line));
    } else if (here == DATA && !level->last_layer->has_blocks && xml->piece_has_content) {
        stop_unless(xml, tiled_add_block(level, xml->layer_area, piece(xml), xml->piece_line));
    }
}

static void on_text(void *context, const char *text, int length) {
    xml_reader *xml = context;
    place here = xml->places[xml->depth];
    if (xml->failed || (here != DATA && here != CHUNK && here != PROPERTY)) {
        return;
    }
    xml->piece_has_content |= wire_trim_whitespace((wire_text){text, (size_t)length}).length > 0;
    if (here == PROPERTY || xml->level->last_layer->is_kept) {
        stop_unless(xml, keep(xml, text, (size_t)length));
    }
}

/* Old versions of Tiled name a DTD, which is not fetched. Declarations in the file itself are the
 * only way to make XML grow as it is read, and Tiled writes none. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    xml_reader *xml = context;
    stop_unless(
        xml, !has_declarations ||
                 wire_fail_line(
                     xml->level->import->error, current_line(xml),
                     "the DOCTYPE declares entities or defaults, which are not read; remove it"));
}

static void on_unknown_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    xml_reader *xml = context;
    stop_unless(xml, wire_fail_line(xml->level->import->error, current_line(xml),
                                    "the entity &%.32s; is not read; write its text in its place",
                                    name));
}

static bool parse(xml_reader *xml, wire_text file) {
    wire_error *error = xml->level->import->error;
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    XML_SetSkippedEntityHandler(xml->parser, on_unknown_entity);
    /* All at once: some versions of expat read a long token again for each piece of it. */
    if (XML_Parse(xml->parser, file.data, (int)file.length, XML_TRUE) == XML_STATUS_OK ||
        xml->failed) {
        return !xml->failed;
    }
    enum XML_Error cause = XML_GetErrorCode(xml->parser);
    if (cause == XML_ERROR_NO_MEMORY) {
        return wire_fail_memory(error);
    }
    return wire_fail_line(
        error, current_line(xml),
        "bad XML at column %zu: %s; send the whole file in UTF-8, as Tiled saves it",
        (size_t)XML_GetCurrentColumnNumber(xml->parser) + 1, XML_ErrorString(cause));
}

bool tiled_read_xml(tiled_level *level, wire_text file) {
    static const XML_Memory_Handling_Suite memory = {xml_allocate, xml_reallocate, xml_release};
    _Static_assert(WIRE_LIMIT_PUT_BYTES <= INT32_MAX, "expat takes a length as an int");
    xml_reader xml = {.level = level,
                      .places = {level->is_tileset ? TILESET_TOP : TOP},
                      .pool_size = file.length};
    xml.pool = tiled_allocate(level, xml.pool_size);
    if (!xml.pool) {
        return false;
    }
    /* XML allows nothing before its declaration, but pasted files often begin with a blank line. */
    for (; file.length > 1 && wire_is_whitespace(file.data[0]); file.data++, file.length--) {
        xml.lines_before += file.data[0] == '\n' || (file.data[0] == '\r' && file.data[1] != '\n');
    }
    xml_allocator = &level->import->request->arena->allocator;
    xml.parser = XML_ParserCreate_MM(level->job->source.is_decoded ? "UTF-8" : NULL, &memory, NULL);
    bool good = xml.parser ? parse(&xml, file) : wire_fail_memory(level->import->error);
    XML_ParserFree(xml.parser);
    xml_allocator = NULL;
    return good;
}
