#include "server/disk/load.h"

#include <stdlib.h>
#include <string.h>

#include "proto/codec/request.h"
#include "server/disk/blocks.h"

/* The columns of SQL_ALL_MAPS. */
enum {
    ID,
    NAME,
    WIDTH,
    HEIGHT,
    TILE_SIZE,
    ORIGIN_X,
    ORIGIN_Y,
    VERSION,
    HASH,
    SEAL,
    RELATIVE_ID,
    RELATIVE_NAME
};

typedef struct loader {
    database *db;
    store *maps;
    const tp_allocator *allocator;
    ZSTD_DCtx *unpacker;
    tp_edit *edits; /* room for one to each tile of a block */
} loader;

static bool check_library(loader *self, tp_error failure) {
    return failure == TP_OK ||
           database_fail(self->db, failure == TP_ERROR_MEMORY ? SQLITE_NOMEM : SQLITE_CORRUPT);
}

/* Steps through SQL_DIFFERING_BLOCKS. */
static bool next_block(loader *self, sqlite3_stmt *rows, const tp_map_facts *facts, block *out) {
    if (!database_next_row(self->db, rows)) {
        return false;
    }
    int64_t place = sqlite3_column_int64(rows, 0);
    const void *bytes = sqlite3_column_blob(rows, 1);
    size_t size = (size_t)sqlite3_column_bytes(rows, 1);
    if (place >= 0 && place < block_place_count(facts) &&
        block_unpack(self->unpacker, bytes, size, block_area(facts, (int32_t)place), out)) {
        return true;
    }
    database_fail(self->db, SQLITE_CORRUPT);
    return false;
}

static bool build_afresh(loader *self, sqlite3_stmt *row, tp_map **map) {
    tp_map_options options = tp_map_defaults();
    options.width = sqlite3_column_int(row, WIDTH);
    options.height = sqlite3_column_int(row, HEIGHT);
    options.tile_size = sqlite3_column_int(row, TILE_SIZE);
    options.origin =
        (tp_point){sqlite3_column_int(row, ORIGIN_X), sqlite3_column_int(row, ORIGIN_Y)};
    if (options.width < 1 || options.width > TP_LIMIT_SIDE || options.height < 1 ||
        options.height > TP_LIMIT_SIDE) {
        return database_fail(self->db, SQLITE_CORRUPT);
    }
    tp_tile *tiles = calloc((size_t)options.width * (size_t)options.height, sizeof *tiles);
    if (!tiles) {
        return database_fail(self->db, SQLITE_NOMEM);
    }
    tp_map_facts size = {.width = options.width, .height = options.height};
    int64_t id = sqlite3_column_int64(row, ID);
    sqlite3_stmt *rows = database_start(self->db, SQL_DIFFERING_BLOCKS, NUMBERS(id, 0));
    for (block part; next_block(self, rows, &size, &part);) {
        for (int32_t y = 0; y < part.area.height; y++) {
            memcpy(&tiles[(part.area.y + y) * options.width + part.area.x],
                   &part.tiles[y * part.area.width], (size_t)part.area.width * sizeof *tiles);
        }
    }
    options.tiles = tiles;
    bool built = self->db->error == SQLITE_OK &&
                 check_library(self, tp_map_create(&options, self->allocator, map));
    free(tiles);
    return built;
}

static tp_edit paint_run(tp_rect run, tp_tile tile) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_PAINT;
    edit.shape = TP_SHAPE_RECT;
    edit.rect = run;
    edit.solid = tile & TP_TILE_SOLID ? TP_PAINT_SET : TP_PAINT_CLEAR;
    edit.opaque = tile & TP_TILE_OPAQUE ? TP_PAINT_SET : TP_PAINT_CLEAR;
    edit.cost = TP_TILE_COST(tile);
    return edit;
}

/* Replaces `*map` with a version that has this block. */
static bool paint_block(loader *self, const block *wanted, tp_map **map) {
    tp_rect area = wanted->area;
    uint32_t count = 0;
    for (int32_t y = 0; y < area.height; y++) {
        const tp_tile *row = &wanted->tiles[y * area.width];
        for (int32_t x = 0; x < area.width; x++) {
            if (x > 0 && row[x] == row[x - 1]) {
                self->edits[count - 1].rect.width++;
            } else {
                self->edits[count++] = paint_run((tp_rect){area.x + x, area.y + y, 1, 1}, row[x]);
            }
        }
    }
    tp_map *edited = NULL;
    if (!check_library(self, tp_map_edit(*map, self->edits, count, &edited, NULL))) {
        return false;
    }
    tp_map_release(*map);
    *map = edited;
    return true;
}

/* Editing a relative that is loaded already makes the two share memory, as they did before. */
static bool build_from_relative(loader *self, sqlite3_stmt *row, tp_map **map) {
    const char *name = (const char *)sqlite3_column_text(row, RELATIVE_NAME);
    map_version *relative = NULL;
    uint32_t count = 1;
    store_span span;
    if (!name ||
        store_read(self->maps, name, STORE_NEWEST, &relative, &count, &span) != STORE_FOUND) {
        return database_fail(self->db, SQLITE_CORRUPT);
    }
    *map = tp_map_retain(relative->map);
    store_release(self->maps, relative);
    int64_t id = sqlite3_column_int64(row, ID);
    int64_t relative_id = sqlite3_column_int64(row, RELATIVE_ID);
    sqlite3_stmt *rows = database_start(self->db, SQL_DIFFERING_BLOCKS, NUMBERS(id, relative_id));
    block part;
    while (next_block(self, rows, tp_map_describe(*map), &part) && paint_block(self, &part, map)) {
    }
    return self->db->error == SQLITE_OK;
}

static bool load_map(loader *self, sqlite3_stmt *row, char name[STORE_NAME_SIZE]) {
    const char *stored_name = (const char *)sqlite3_column_text(row, NAME);
    size_t length = (size_t)sqlite3_column_bytes(row, NAME);
    if (!stored_name || !wire_is_name(stored_name, length)) {
        return database_fail(self->db, SQLITE_CORRUPT);
    }
    memcpy(name, stored_name, length + 1);
    int64_t version = sqlite3_column_int64(row, VERSION);
    uint64_t hash = (uint64_t)sqlite3_column_int64(row, HASH);
    if (version < 1 || sqlite3_column_int64(row, SEAL) != database_seal(name, version, hash)) {
        return database_fail(self->db, SQLITE_CORRUPT);
    }
    tp_map *map = NULL;
    bool alone = sqlite3_column_type(row, RELATIVE_ID) == SQLITE_NULL;
    bool loaded =
        (alone ? build_afresh(self, row, &map) : build_from_relative(self, row, &map)) &&
        (tp_map_describe(map)->hash == hash || database_fail(self->db, SQLITE_CORRUPT)) &&
        (store_restore(self->maps, name, map, version) || database_fail(self->db, SQLITE_NOMEM));
    tp_map_release(map);
    return loaded;
}

bool load_maps(database *db, store *maps, const tp_allocator *allocator,
               char culprit[STORE_NAME_SIZE]) {
    loader self = {db, maps, allocator, ZSTD_createDCtx(), calloc(BLOCK_TILES, sizeof(tp_edit))};
    culprit[0] = '\0';
    if (self.unpacker && self.edits) {
        sqlite3_stmt *rows = database_start(db, SQL_ALL_MAPS, NO_NUMBERS);
        while (database_next_row(db, rows) && load_map(&self, rows, culprit)) {
            culprit[0] = '\0';
        }
    } else {
        database_fail(db, SQLITE_NOMEM);
    }
    ZSTD_freeDCtx(self.unpacker);
    free(self.edits);
    return db->error == SQLITE_OK;
}
