/* The `tiled` format: from a level to the map's size, origin and tiles. */
#include <inttypes.h>

#include "proto/codec/text.h"
#include "proto/import/tiled/cells.h"
#include "proto/import/tiled/walls.h"

/* A few bytes can unpack to a whole layer, so the cells that are read are limited in all: to this
 * many times the map's tiles, or to what the largest file could hold without compression. */
enum { MOST_FULL_LAYERS = 16, ALWAYS_ALLOWED_CELLS = WIRE_LIMIT_PUT_BYTES / 2 };

typedef struct tiled_options {
    const char *solid_layer, *solid_property;
} tiled_options;

static const wire_field fields[] = {
    {"solid_layer", WIRE_AT(WIRE_TEXT, tiled_options, solid_layer)},
    {"solid_property", WIRE_AT(WIRE_TEXT, tiled_options, solid_property)},
};

static bool read_level(tiled_level *level) {
    wire_text file = wire_without_bom(level->import->request->body);
    wire_text content = tiled_trim(file);
    wire_lines lines;
    if (!wire_lines_open(&lines, file, level->import->error)) {
        return false;
    }
    if (content.data[0] == '<') {
        return tiled_read_xml(level, file);
    }
    if (content.data[0] == '{') {
        return tiled_read_json(level);
    }
    return wire_fail(
        level->import->error, WIRE_BAD_MAP_FILE,
        "the file is neither XML nor JSON; send the map's .tmx or .tmj file (with curl, "
        "by --data-binary @FILE), or for Tiled's CSV export use format=csv&open=-1");
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

static bool check_layers(const tiled_level *level) {
    static const char *const kinds[] = {[TILED_OBJECTS] = "holds objects",
                                        [TILED_IMAGE] = "is an image",
                                        [TILED_GROUP] = "is a group"};
    wire_error *error = level->import->error;
    const tiled_layer *namesake = NULL;
    bool found = false;
    tiled_names names = {.is_cut = false};
    for (const tiled_layer *layer = level->layers; layer; layer = layer->next) {
        if (layer->wanted && !layer->has_blocks && !level->infinite) {
            return wire_fail_line(error, layer->line,
                                  "layer \"%.64s\" has no data; save the map again in Tiled",
                                  layer->name);
        }
        found |= layer->wanted;
        if (layer->kind == TILED_TILES) {
            tiled_names_add(&names, layer->name);
        } else if (level->solid_layer && strcmp(layer->name, level->solid_layer) == 0) {
            namesake = layer;
        }
    }
    if (found) {
        return true;
    }
    const char *others = names.text[0] ? "the tile layers are "
                                       : "the map has no tile layers, so draw the walls on one";
    if (namesake) {
        return wire_fail_line(error, namesake->line,
                              "layer \"%.64s\" %s, and walls must be tiles; %s%s", namesake->name,
                              kinds[namesake->kind], others, names.text);
    }
    if (!level->solid_layer) {
        return wire_fail(error, WIRE_BAD_MAP_FILE, "%s", others);
    }
    return wire_fail(
        error, WIRE_BAD_MAP_FILE, "there is no layer \"%.64s\"%s; %s%s", level->solid_layer,
        is_ascii(level->solid_layer) ? ""
                                     : " (an accent can be encoded in two ways, so copy the name)",
        others, names.text);
}

static void span_both(int64_t *start, int64_t *length, int64_t other_start, int64_t other_length) {
    int64_t end = *start + *length;
    int64_t other_end = other_start + other_length;
    *start = other_start < *start ? other_start : *start;
    *length = (other_end > end ? other_end : end) - *start;
}

static tiled_area covering(tiled_area area, tiled_area other) {
    span_both(&area.x, &area.width, other.x, other.width);
    span_both(&area.y, &area.height, other.y, other.height);
    return area;
}

/* Sets the map's size and origin. `bounds` becomes the cells that it covers. */
static bool place_map(const tiled_level *level, tiled_area *bounds) {
    const wire_import *import = level->import;
    *bounds = (tiled_area){0, 0, level->width, level->height};
    if (level->infinite) {
        if (!level->blocks) {
            return wire_fail(import->error, WIRE_BAD_MAP_FILE,
                             "the map is infinite and has no tiles, so it has no size; draw some");
        }
        *bounds = level->blocks->area;
        for (const tiled_block *block = level->blocks; block; block = block->next) {
            *bounds = covering(*bounds, block->area);
        }
    }
    if (!wire_import_size(import, bounds->width, bounds->height, "")) {
        return false;
    }
    if (import->origin_given) {
        return true;
    }
    int64_t x = bounds->x * import->map->tile_size;
    int64_t y = bounds->y * import->map->tile_size;
    if (imaxabs(x) > TP_LIMIT_WORLD_COORDINATE || imaxabs(y) > TP_LIMIT_WORLD_COORDINATE) {
        return wire_fail_field(import->error, "origin",
                               "the map would begin at [%" PRId64 ", %" PRId64 "] in world "
                               "coordinates, past the limit of %d; lower tile_size, or give origin",
                               x, y, TP_LIMIT_WORLD_COORDINATE);
    }
    import->map->origin = (tp_point){(int32_t)x, (int32_t)y};
    return true;
}

/* Before anything is unpacked. */
static bool check_blocks(const tiled_level *level, tiled_area bounds) {
    wire_error *error = level->import->error;
    int64_t cells = 0;
    for (const tiled_block *block = level->blocks; block; block = block->next) {
        if (!block->layer->wanted) {
            continue;
        }
        tiled_area both = covering(bounds, block->area);
        if (both.width != bounds.width || both.height != bounds.height) {
            return wire_fail_line(error, block->line,
                                  "layer \"%.64s\" reaches outside the map's %" PRId64
                                  " by %" PRId64 " tiles; resize the map in Tiled",
                                  block->layer->name, bounds.width, bounds.height);
        }
        cells += block->area.width * block->area.height;
    }
    int64_t limit = MOST_FULL_LAYERS * bounds.width * bounds.height;
    limit = limit > ALWAYS_ALLOWED_CELLS ? limit : ALWAYS_ALLOWED_CELLS;
    return cells <= limit ||
           wire_fail_limit(error, "", limit,
                           "the layers to read hold %" PRId64 " cells, over the limit of %" PRId64
                           " for a map of this size; put the walls on fewer layers, and name them "
                           "with solid_layer",
                           cells, limit);
}

static bool draw_block(const tiled_level *level, const tiled_block *block,
                       const unsigned char *cell, tiled_walls walls, tiled_area bounds,
                       tp_tile *tiles) {
    tiled_area area = block->area;
    for (int64_t y = 0; y < area.height; y++) {
        tp_tile *row = tiles + (area.y + y - bounds.y) * bounds.width + (area.x - bounds.x);
        for (int64_t x = 0; x < area.width; x++, cell += 4) {
            uint32_t id = tiled_cell(cell) & TILED_ID_BITS;
            tiled_verdict verdict = tiled_verdict_on(walls, id);
            if (verdict > TILED_WALL) {
                return tiled_fail_verdict(level, block, id);
            }
            row[x] = verdict == TILED_WALL ? TP_TILE_ROCK : row[x];
        }
    }
    return true;
}

static tp_tile *open_tiles(const wire_import *import) {
    _Static_assert(TP_TILE_OPEN == 0, "open ground is zeroes");
    tp_tile *tiles = wire_import_tiles(import);
    size_t count = (size_t)import->map->width * (size_t)import->map->height;
    return tiles ? memset(tiles, 0, count * sizeof *tiles) : NULL;
}

static bool draw(const tiled_level *level, tiled_walls walls, tiled_area bounds) {
    tiled_decoder decoder;
    tiled_decoder_init(&decoder, level);
    tp_tile *tiles = NULL; /* made once there are real cells; a map with none is all open */
    bool good = true;
    for (const tiled_block *block = level->blocks; block && good; block = block->next) {
        if (block->layer->wanted) {
            const unsigned char *cells = tiled_decode(&decoder, block);
            tiles = cells && !tiles ? open_tiles(level->import) : tiles;
            good = cells && tiles && draw_block(level, block, cells, walls, bounds, tiles);
        }
    }
    tiled_decoder_free(&decoder);
    return good;
}

static bool read_file(const wire_import *import, const wire_part *parameters) {
    const tiled_options *options = parameters->target;
    tiled_level level = {.import = import,
                         .solid_layer = options->solid_layer,
                         .solid_property = options->solid_property};
    tiled_area bounds;
    tiled_walls walls;
    return wire_import_either(import, parameters,
                              "the name of the tile layer that holds the walls, or of the tile "
                              "property that is true for them") &&
           read_level(&level) && check_layers(&level) && place_map(&level, &bounds) &&
           check_blocks(&level, bounds) && tiled_find_walls(&level, &walls) &&
           draw(&level, walls, bounds) && tiled_check_property(&level);
}

const wire_format wire_tiled_format = {"tiled", WIRE_TABLE(fields), sizeof(tiled_options),
                                       read_file};
