/* What a Tiled map says, whichever of its two syntaxes it is in. tmx.c and tmj.c fill a level, and
 * tiled.c makes the map of it. It all lives in the request's arena. A short form reads only the
 * parts that its rule can use, so a fault elsewhere does not stop it. */
#ifndef WIRE_TILED_LEVEL_H
#define WIRE_TILED_LEVEL_H

#include "proto/import/lines.h"
#include "proto/import/rules/shapes.h"
#include "proto/import/tiled/facts.h"

/* A cell holds a tile's global id, or 0, under four bits that flip and rotate it. */
#define TILED_ID_BITS UINT32_C(0x0FFFFFFF)

#define TILED_MOST_PIXELS 1e12

/* The remedy for what a short form cannot read. */
#define TILED_USE_RULES "send a JSON body with \"format\", \"file\" and \"rules\""

typedef enum tiled_kind { TILED_TILES, TILED_OBJECTS, TILED_IMAGE, TILED_GROUP } tiled_kind;

typedef struct tiled_area {
    int64_t x, y, width, height;
} tiled_area;

/* A layer's cells, or one chunk of them, still encoded. */
typedef struct tiled_block {
    struct tiled_block *next;
    const struct tiled_layer *layer;
    tiled_area area;
    wire_text text; /* only if the layer is kept */
    size_t line;
} tiled_block;

typedef struct tiled_object {
    struct tiled_object *next;
    uint32_t number;
    uint32_t id;          /* the global one of its tile, or 0 */
    const char *template; /* the file that it comes from, or "" */
    level_shape shape;
    size_t line;
} tiled_object;

typedef struct tiled_layer {
    struct tiled_layer *next, *group;
    const char *name;
    tiled_kind kind;
    bool is_kept; /* it has cells that a rule might select */
    bool is_read; /* and in this walk, one allows it */
    bool has_blocks;
    const char *encoding, *compression; /* "" for none */
    level_point offset;                 /* with those of its groups */
    tiled_object *objects;
    size_t line;
} tiled_layer;

typedef struct tiled_tileset {
    const char *name;
    level_point tile_size;
    bool has_anchor;
    level_point anchor; /* of its tile objects, as a share of their size */
    tiled_facts facts;
} tiled_tileset;

/* A map's use of a tileset, whose global ids run up to the next one's first. */
typedef struct tiled_use {
    struct tiled_use *older;
    size_t order, line;
    int64_t first_id;
    const char *source;     /* the file that it is in, or "" */
    tiled_tileset *tileset; /* NULL until that is read */
    bool is_absent;         /* that file was looked for */
    int64_t placed;
} tiled_use;

typedef struct tiled_level {
    const level_job *job; /* only while the file is being read */
    const wire_import *import;
    bool is_tileset; /* the file is one, rather than a map */
    bool infinite, is_isometric;
    int64_t width, height;
    level_point tile_size;
    tiled_layer *layers, *last_layer; /* groups flattened, in the file's order */
    tiled_block *blocks, *last_block;
    tiled_use *newest_use;
    tiled_use *uses; /* copies of them in order of id, once the file is read */
    size_t use_count;
    tiled_facts object_facts;
    uint32_t object_count;
    size_t point_count;

    /* Where reading has come to. */
    tiled_layer *group;
    tiled_object *last_object;
    tiled_facts *facts; /* with `owner`, those of the newest tile or object */
    uint32_t owner;

    const tiled_layer *current; /* where a walk has come to */
} tiled_level;

bool tiled_read_file(tiled_level *level, wire_text file);
bool tiled_read_xml(tiled_level *level, wire_text file);
bool tiled_read_json(tiled_level *level, wire_text file);

/* ---- For those two. Each fills the error when it fails, and copies the strings that it keeps. */

static inline bool tiled_reads_tilesets(const tiled_level *level) {
    return !level->job->is_short || level->job->rules->property;
}

void *tiled_allocate(const tiled_level *level, size_t size);
const char *tiled_copy(const tiled_level *level, wire_text text);

/* An XML element or a JSON object. `get` gives a value as text, or NULL if it is absent; the text
 * lasts until the next call. */
typedef struct tiled_node {
    const char *(*get)(struct tiled_node *node, const char *name);
    const void *source;
    size_t line;
    wire_quote spelling;
} tiled_node;

/* "" if it is absent. */
const char *tiled_copy_text(const tiled_level *level, tiled_node *node, const char *name);

/* `*value` comes as the default, or as TILED_REQUIRED. */
#define TILED_REQUIRED INT64_MIN
bool tiled_integer(const tiled_level *level, tiled_node *node, const char *name, int64_t min,
                   int64_t max, int64_t *value);

/* Measures, which only objects need. `*value` comes as the default, and a short form keeps that. */
bool tiled_number(const tiled_level *level, tiled_node *node, const char *name, double *value);
bool tiled_pixels(const tiled_level *level, tiled_node *node, const char *x, const char *y,
                  level_point *value);

bool tiled_set_map(tiled_level *level, tiled_node *map);

/* `area` becomes that of the layer's cells, for when they are not in chunks. A group holds the
 * layers that follow, until it is ended. */
bool tiled_add_layer(tiled_level *level, tiled_node *layer, tiled_kind kind, tiled_area *area);
void tiled_end_group(tiled_level *level);

/* These are about the newest layer. A block's `text` is not copied. */
bool tiled_set_encoding(tiled_level *level, tiled_node *data);
bool tiled_chunk_area(const tiled_level *level, tiled_node *chunk, tiled_area *area);
bool tiled_add_block(tiled_level *level, tiled_area area, wire_text text, size_t line);
bool tiled_add_object(tiled_level *level, tiled_node *node);

/* These are about the newest object. The caller fills in a polygon's points. */
typedef struct tiled_form {
    const char *name;
    level_form form;
} tiled_form;
extern const tiled_form tiled_forms[]; /* ended by a NULL name */
void tiled_set_form(tiled_level *level, const char *name);
level_point *tiled_set_polygon(tiled_level *level, size_t count);

bool tiled_add_tileset(tiled_level *level, tiled_node *node);

/* Picks a tile of the newest tileset by its `id`, for the next two. The first size given counts. */
bool tiled_set_tile(tiled_level *level, tiled_node *tile);
bool tiled_describe_tile(tiled_level *level, tiled_node *tile);
bool tiled_add_image(tiled_level *level, tiled_node *image, const char *width, const char *height);

/* An empty property of the newest tile or object. A member of a class is named "parent.name".
 * `*added` is NULL for one that no rule could name. */
bool tiled_add_property(tiled_level *level, tiled_fact *parent, const char *name, size_t line,
                        tiled_fact **added);
bool tiled_set_value(const tiled_level *level, tiled_fact *fact, wire_text value);

#endif
