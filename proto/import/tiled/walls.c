#include "proto/import/tiled/walls.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

/* The verdicts take a byte for each id. */
enum { HIGHEST_ID = (1 << 24) - 1 };

static tiled_verdict verdict_of(const char *value) {
    if (strcasecmp(value, "true") == 0) {
        return TILED_WALL;
    }
    bool is_false = strcasecmp(value, "false") == 0 || strcmp(value, "0") == 0 || !value[0];
    return is_false ? TILED_OPEN : TILED_UNCLEAR;
}

static int compare_tilesets(const void *a, const void *b) {
    const tiled_tileset *first = a;
    const tiled_tileset *second = b;
    if (first->first_id != second->first_id) {
        return first->first_id < second->first_id ? -1 : 1;
    }
    return (first->line > second->line) - (first->line < second->line);
}

/* Copies the tilesets in order of id, and finds the highest id that any of them names. */
static bool sort_tilesets(const tiled_level *level, tiled_tileset *sorted, int64_t *highest) {
    wire_error *error = level->import->error;
    size_t count = 0;
    for (const tiled_tileset *tileset = level->tilesets; tileset; tileset = tileset->next) {
        sorted[count++] = *tileset;
        *highest = tileset->first_id > *highest ? tileset->first_id : *highest;
        for (const tiled_mark *mark = tileset->marks; mark; mark = mark->next) {
            int64_t id = tileset->first_id + mark->id;
            *highest = id > *highest ? id : *highest;
        }
        if (*highest > HIGHEST_ID) {
            return wire_fail_line(error, tileset->line,
                                  "this tileset's tiles are numbered past %d; use solid_layer",
                                  HIGHEST_ID);
        }
    }
    qsort(sorted, count, sizeof *sorted, compare_tilesets);
    for (size_t i = 1; i < count; i++) {
        if (sorted[i].first_id == sorted[i - 1].first_id) {
            return wire_fail_line(error, sorted[i].line,
                                  "two tilesets have firstgid %" PRId64
                                  "; save the map again in Tiled",
                                  sorted[i].first_id);
        }
    }
    return true;
}

bool tiled_find_walls(const tiled_level *level, tiled_walls *walls) {
    static const uint8_t by_layer[] = {TILED_OPEN, TILED_WALL};
    if (level->solid_layer) {
        *walls = (tiled_walls){by_layer, 1};
        return true;
    }
    size_t count = level->tileset_count;
    int64_t highest = 0;
    tiled_tileset *sorted = tiled_allocate(level, count * sizeof *sorted);
    if (!sorted || !sort_tilesets(level, sorted, &highest)) {
        return false;
    }
    size_t size = (size_t)highest + 2;
    uint8_t *verdicts = tiled_allocate(level, size);
    if (!verdicts) {
        return false;
    }
    memset(verdicts, TILED_NO_TILESET, size);
    verdicts[0] = TILED_OPEN;
    /* A tileset's ids run up to the next one's first. */
    for (size_t i = 0; i < count; i++) {
        size_t first = (size_t)sorted[i].first_id;
        size_t span = (i + 1 < count ? (size_t)sorted[i + 1].first_id : size) - first;
        bool is_external = sorted[i].source[0] && !sorted[i].marks;
        memset(verdicts + first, is_external ? TILED_EXTERNAL : TILED_OPEN, span);
        for (const tiled_mark *mark = sorted[i].marks; mark; mark = mark->next) {
            if ((size_t)mark->id < span) {
                verdicts[first + (size_t)mark->id] = (uint8_t)verdict_of(mark->value);
            }
        }
    }
    *walls = (tiled_walls){verdicts, (uint32_t)size - 1};
    return true;
}

bool tiled_fail_verdict(const tiled_level *level, const tiled_block *block, uint32_t id) {
    wire_error *error = level->import->error;
    const tiled_tileset *owner = NULL;
    for (const tiled_tileset *tileset = level->tilesets; tileset; tileset = tileset->next) {
        if (tileset->first_id <= id && (!owner || tileset->first_id > owner->first_id)) {
            owner = tileset;
        }
    }
    if (!owner) {
        return wire_fail_line(error, block->line,
                              "layer \"%.64s\" places tile %" PRIu32
                              ", which is in no tileset; add its tileset, or use solid_layer",
                              block->layer->name, id);
    }
    for (const tiled_mark *mark = owner->marks; mark; mark = mark->next) {
        if (owner->first_id + mark->id == id && verdict_of(mark->value) == TILED_UNCLEAR) {
            return wire_fail_line(
                error, mark->line,
                "tile %" PRId64 " has \"%.32s\" for its property \"%.64s\"; make it true or false",
                mark->id, mark->value, level->solid_property);
        }
    }
    return wire_fail_line(
        error, owner->line,
        "layer \"%.64s\" places tiles of the external tileset \"%.128s\", whose "
        "properties are not in this file; embed the tileset in the map, or use solid_layer",
        block->layer->name, owner->source);
}

bool tiled_check_property(const tiled_level *level) {
    bool good = !level->solid_property;
    for (const tiled_tileset *tileset = level->tilesets; tileset; tileset = tileset->next) {
        good |= tileset->marks != NULL;
    }
    const char *others = level->properties.text;
    return good ||
           wire_fail(level->import->error, WIRE_BAD_MAP_FILE,
                     "no tile in this file has the property \"%.64s\"; %s%s", level->solid_property,
                     others[0]
                         ? "its tiles have "
                         : "set it on the walls' tiles in an embedded tileset, or use solid_layer",
                     others);
}
