/* The `tiled` format: from a level to the map's size, origin and tiles. */
#include <inttypes.h>

#include "proto/import/format.h"
#include "proto/import/names.h"
#include "proto/import/tiled/cells.h"
#include "proto/import/tiled/select.h"
#include "proto/import/tiled/tilesets.h"

/* A few bytes can unpack to a whole layer, so the cells that are read are limited in all: to this
 * many times the map's tiles, or to what the largest file could hold without compression. */
enum { MOST_FULL_LAYERS = 16, ALWAYS_ALLOWED_CELLS = WIRE_LIMIT_PUT_BYTES / 2 };

static const wire_field fields[] = {
    {"solid_layer", WIRE_AT(WIRE_TEXT, level_rule, layer)},
    {"solid_property", WIRE_AT(WIRE_TEXT, level_rule, property)},
};

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

/* A short form must have a tile layer to read. */
static bool check_layers(const tiled_level *level, const char *asked) {
    static const char *const kinds[] = {[TILED_OBJECTS] = "holds objects",
                                        [TILED_IMAGE] = "is an image",
                                        [TILED_GROUP] = "is a group"};
    wire_error *error = level->import->error;
    const tiled_layer *namesake = NULL;
    bool found = false;
    wire_names names = {.is_cut = false};
    for (const tiled_layer *layer = level->layers; layer; layer = layer->next) {
        found |= layer->is_kept;
        if (layer->kind == TILED_TILES) {
            wire_names_add(&names, layer->name);
        } else if (asked && strcmp(layer->name, asked) == 0) {
            namesake = layer;
        }
    }
    if (found) {
        return true;
    }
    const char *others = names.text[0] ? "the tile layers are " : "the map has no tile layers";
    const char *remedy = (namesake ? namesake->kind == TILED_OBJECTS : !names.text[0])
                             ? "; to read objects, " TILED_USE_RULES
                             : "";
    if (namesake) {
        return wire_fail_line(error, namesake->line,
                              "layer \"%.64s\" %s, and solid_layer reads tiles; %s%s%s",
                              namesake->name, kinds[namesake->kind], others, names.text, remedy);
    }
    if (!asked) {
        return wire_fail(error, WIRE_BAD_MAP_FILE, "%s%s", others, remedy);
    }
    return wire_fail(error, WIRE_BAD_MAP_FILE, "there is no layer \"%.64s\"%s; %s%s%s", asked,
                     is_ascii(asked) ? ""
                                     : " (an accent can be encoded in two ways, so copy the name)",
                     others, names.text, remedy);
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
        if (!block->layer->is_read) {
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
                           " for a map of this size; put the walls on fewer layers, and name them",
                           cells, limit);
}

static bool choose_layers(level_job *job, tiled_level *level) {
    for (tiled_layer *layer = level->layers; layer; layer = layer->next) {
        if (layer->is_kept && !job->contents && !level_enter_layer(job, layer->name, "")) {
            return false;
        }
        layer->is_read = layer->is_kept && level_wants_layer(job);
        if (layer->is_read && !layer->has_blocks && !level->infinite) {
            return wire_fail_line(job->import->error, layer->line,
                                  "layer \"%.64s\" has no data; save the map again in Tiled",
                                  layer->name);
        }
    }
    return true;
}

static bool place_block(level_job *job, tiled_decoder *decoder, const tiled_block *block,
                        tiled_area bounds) {
    tiled_area area = block->area;
    const unsigned char *cell = tiled_decode(decoder, block);
    /* The map's memory is taken only once there are real cells. */
    if (!cell || !level_prepare(job)) {
        return false;
    }
    for (int64_t y = 0; y < area.height; y++) {
        int64_t row = (area.y + y - bounds.y) * bounds.width + (area.x - bounds.x);
        for (int64_t x = 0; x < area.width; x++, cell += 4) {
            uint32_t id = tiled_cell(cell) & TILED_ID_BITS;
            if (id != 0 && !level_place(job, (size_t)(row + x), id)) {
                return false;
            }
        }
    }
    return true;
}

static bool walk_objects(level_job *job, const tiled_layer *layer, tiled_area bounds) {
    level_point corner = {(double)bounds.x, (double)bounds.y};
    bool good = true;
    for (const tiled_object *object = layer->objects; object && good; object = object->next) {
        good = job->contents ? tiled_list_object(job, object)
                             : tiled_paint_object(job, object, corner);
    }
    return good;
}

static bool walk_layers(level_job *job, tiled_level *level, tiled_area bounds) {
    static const char *const types[] = {[TILED_TILES] = "tiles",
                                        [TILED_OBJECTS] = "objects",
                                        [TILED_IMAGE] = "image",
                                        [TILED_GROUP] = "group"};
    tiled_decoder decoder;
    tiled_decoder_init(&decoder, level);
    const tiled_block *block = level->blocks;
    bool good = true;
    for (const tiled_layer *layer = level->layers; layer && good; layer = layer->next) {
        level->current = layer;
        good = level_enter_layer(job, layer->name, types[layer->kind]) &&
               walk_objects(job, layer, bounds);
        for (; block && block->layer == layer && good; block = block->next) {
            good = !layer->is_read || place_block(job, &decoder, block, bounds);
        }
        good = good && level_leave_layer(job);
    }
    tiled_decoder_free(&decoder);
    return good;
}

static bool list_level(level_job *job, tiled_level *level, tiled_area bounds) {
    for (size_t i = 0; i < level->use_count; i++) {
        if (!tiled_load(job, &level->uses[i])) {
            return false;
        }
    }
    bool good = walk_layers(job, level, bounds);
    for (const tiled_use *use = level->uses; use < level->uses + level->use_count; use++) {
        level_list_tileset(job->contents, use->tileset ? use->tileset->name : NULL,
                           use->source[0] ? use->source : NULL, use->placed);
    }
    return good;
}

static bool walk(level_job *job) {
    tiled_level *level = job->state;
    tiled_area bounds;
    if (!choose_layers(job, level) || (job->is_short && !check_layers(level, job->rules->layer)) ||
        !place_map(level, &bounds) || !check_blocks(level, bounds)) {
        return false;
    }
    if (job->contents) {
        return list_level(job, level, bounds);
    }
    return walk_layers(job, level, bounds) && (!job->is_short || !job->rules->property ||
                                               tiled_check_property(level, job->rules->property));
}

static bool open_level(level_job *job) {
    tiled_level *level = job->state = level_allocate(job, sizeof *level);
    if (!level) {
        return false;
    }
    level->job = job;
    level->import = job->import;
    return tiled_read_file(level, job->source.file) && tiled_index_tilesets(level) &&
           tiled_facts_sort(job, &level->object_facts);
}

const level_reader level_tiled_reader = {open_level, walk, tiled_test_tile, tiled_list_tile};

static bool read_short_form(const wire_import *import, const wire_part *parameters) {
    return wire_import_either(import, parameters,
                              "the name of the tile layer that holds the walls, or of the tile "
                              "property that is true for them") &&
           level_run_short(import, &level_tiled_reader, *(const level_rule *)parameters->target);
}

const wire_format wire_tiled_format = {"tiled", WIRE_TABLE(fields), sizeof(level_rule),
                                       read_short_form};
