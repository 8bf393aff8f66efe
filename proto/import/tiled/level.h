/* What a Tiled map says, whichever of its two syntaxes it is in. tmx.c and tmj.c fill a level, and
 * tiled.c makes the map of it. It all lives in the request's arena. */
#ifndef WIRE_TILED_LEVEL_H
#define WIRE_TILED_LEVEL_H

#include "proto/import/format.h"
#include "proto/import/lines.h"

/* A cell holds a tile's global id, or 0, under four bits that flip and rotate it. */
#define TILED_ID_BITS UINT32_C(0x0FFFFFFF)

typedef enum tiled_kind { TILED_TILES, TILED_OBJECTS, TILED_IMAGE, TILED_GROUP } tiled_kind;

typedef struct tiled_area {
    int64_t x, y, width, height;
} tiled_area;

/* A layer's cells, or one chunk of them, still encoded. */
typedef struct tiled_block {
    struct tiled_block *next;
    const struct tiled_layer *layer;
    tiled_area area;
    wire_text text; /* only if the layer is wanted */
    size_t line;
} tiled_block;

typedef struct tiled_layer {
    struct tiled_layer *next;
    const char *name;
    tiled_kind kind;
    bool wanted; /* its cells decide walls */
    bool has_blocks;
    const char *encoding, *compression; /* "" for none */
    size_t line;
} tiled_layer;

/* The asked property, on one tile. */
typedef struct tiled_mark {
    struct tiled_mark *next;
    int64_t id; /* within its tileset */
    const char *value;
    size_t line;
} tiled_mark;

typedef struct tiled_tileset {
    struct tiled_tileset *next;
    int64_t first_id;
    const char *source; /* the file that it is in, or "" */
    tiled_mark *marks;
    size_t line;
} tiled_tileset;

/* The first different names that were offered, for a message. */
typedef struct tiled_names {
    char text[300];
    bool is_cut;
} tiled_names;

typedef struct tiled_level {
    const wire_import *import;
    const char *solid_layer, *solid_property; /* one is NULL */
    bool infinite;
    int64_t width, height;
    tiled_layer *layers, *last_layer; /* groups flattened, in the file's order */
    tiled_block *blocks, *last_block;
    tiled_tileset *tilesets; /* the newest first */
    size_t tileset_count;
    tiled_names properties;
} tiled_level;

bool tiled_read_xml(tiled_level *level, wire_text file);
bool tiled_read_json(tiled_level *level);

/* ---- For those two. Each fills the error when it fails, and copies the strings that it keeps. */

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

/* `*value` comes as the default, or as TILED_REQUIRED. */
#define TILED_REQUIRED INT64_MIN
bool tiled_integer(const tiled_level *level, tiled_node *node, const char *name, int64_t min,
                   int64_t max, int64_t *value);

bool tiled_set_map(tiled_level *level, tiled_node *map);
bool tiled_add_tileset(tiled_level *level, tiled_node *tileset);

/* For a tile of the newest tileset. A value that is asked for goes on to tiled_add_mark(). */
bool tiled_is_asked(tiled_level *level, const char *property);
bool tiled_add_mark(tiled_level *level, int64_t id, wire_text value, size_t line);

/* `area` becomes that of the layer's cells, for when they are not in chunks. */
bool tiled_add_layer(tiled_level *level, tiled_node *layer, tiled_kind kind, tiled_area *area);

/* These are about the newest layer. A block's `text` is not copied. */
bool tiled_set_encoding(tiled_level *level, tiled_node *data);
bool tiled_chunk_area(const tiled_level *level, tiled_node *chunk, tiled_area *area);
bool tiled_add_block(tiled_level *level, tiled_area area, wire_text text, size_t line);

void tiled_names_add(tiled_names *names, const char *name);

static inline bool tiled_is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

wire_text tiled_trim(wire_text text);

#endif
