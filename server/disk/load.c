/* Every map goes through one pool, so whatever is alike is in memory once. To save time, a map is
 * built by editing its nearest relative. Its relatives are the maps loaded before it that were the
 * first to hold one of its nodes. */
#include "server/disk/load.h"

#include <stdlib.h>
#include <string.h>

#include "proto/codec/request.h"
#include "server/disk/rebuild.h"
#include "server/disk/tree.h"

/* The columns of SQL_ALL_MAPS. */
enum {
    NAME,
    WIDTH,
    HEIGHT,
    TILE_SIZE,
    ORIGIN_X,
    ORIGIN_Y,
    ROOT,
    VERSION,
    HASH,
    SEAL,
    IDLE_SECONDS
};

enum { MOST_RELATIVES = 8, LEVELS_BELOW_ROOT = 2 };

typedef struct loader {
    database *db;
    store *maps;
    rebuilder *builder;
    tp_pool *pool;
    rebuilt_map *loaded;               /* by a number from 1; the store holds the references */
    int64_t number;                    /* of the map being loaded */
    int64_t relatives[MOST_RELATIVES]; /* their numbers, or 0 */
} loader;

/* Keeps the latest, as each was built on an earlier one and so is likely to be nearer. */
static void add_relative(loader *self, int64_t number) {
    int64_t *earliest = self->relatives;
    for (int64_t *known = self->relatives; known < self->relatives + MOST_RELATIVES; known++) {
        if (*known == number) {
            return;
        }
        earliest = *known < *earliest ? known : earliest;
    }
    if (number > *earliest && number < self->number) {
        *earliest = number;
    }
}

/* It also makes this map the holder of the nodes that have none. */
static bool find_relatives(loader *self, int64_t node, int levels_below) {
    int64_t holder = 0;
    if (!database_get(self->db, SQL_FIND_HOLDER, NUMBERS(node), &holder) || holder != 0) {
        add_relative(self, holder);
        return self->db->error == SQLITE_OK;
    }
    int64_t children[PLACE_COUNT] = {0};
    bool found = database_run(self->db, SQL_SET_HOLDER, NUMBERS(node, self->number)) &&
                 (levels_below == 0 || tree_read_children(self->db, node, children));
    for (int32_t place = 0; found && place < PLACE_COUNT; place++) {
        found = children[place] == 0 || find_relatives(self, children[place], levels_below - 1);
    }
    return found;
}

/* Leaves `*nearest` alone if there is none. */
static bool find_nearest_relative(loader *self, int64_t root, const rebuilt_map **nearest) {
    memset(self->relatives, 0, sizeof self->relatives);
    bool found = find_relatives(self, root, LEVELS_BELOW_ROOT);
    int32_t least = INT32_MAX;
    for (int i = 0; found && i < MOST_RELATIVES && self->relatives[i] != 0; i++) {
        const rebuilt_map *relative = &self->loaded[self->relatives[i]];
        int32_t distance = 0;
        found = rebuild_distance(self->builder, root, relative, &distance);
        if (distance < least) {
            least = distance;
            *nearest = relative;
        }
    }
    return found;
}

static bool share(loader *self, tp_map **map) {
    tp_map *built = *map;
    if (tp_pool_share(self->pool, built, map) != TP_OK) {
        return database_fail(self->db, SQLITE_NOMEM);
    }
    tp_map_release(built);
    return true;
}

static bool build(loader *self, sqlite3_stmt *row, rebuilt_map *out) {
    tp_map_facts frame = {
        .width = sqlite3_column_int(row, WIDTH),
        .height = sqlite3_column_int(row, HEIGHT),
        .tile_size = sqlite3_column_int(row, TILE_SIZE),
        .origin = {sqlite3_column_int(row, ORIGIN_X), sqlite3_column_int(row, ORIGIN_Y)}};
    if (frame.width < 1 || frame.width > TP_LIMIT_SIDE || frame.height < 1 ||
        frame.height > TP_LIMIT_SIDE) {
        return database_fail(self->db, SQLITE_CORRUPT);
    }
    out->root = sqlite3_column_int64(row, ROOT);
    const rebuilt_map *relative = NULL;
    return find_nearest_relative(self, out->root, &relative) &&
           (relative ? rebuild_from(self->builder, out->root, relative, &out->map)
                     : rebuild_afresh(self->builder, out->root, &frame, &out->map)) &&
           share(self, &out->map);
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
    int64_t idle_seconds = sqlite3_column_int64(row, IDLE_SECONDS);
    if (version < 1 || idle_seconds < 0 || idle_seconds > WIRE_LIMIT_IDLE_SECONDS ||
        sqlite3_column_int64(row, SEAL) !=
            database_seal(name, version, (uint32_t)idle_seconds, hash)) {
        return database_fail(self->db, SQLITE_CORRUPT);
    }
    rebuilt_map *made = &self->loaded[++self->number];
    bool loaded =
        build(self, row, made) &&
        (tp_map_describe(made->map)->hash == hash || database_fail(self->db, SQLITE_CORRUPT)) &&
        (store_restore(self->maps, name, made->map, version, (uint32_t)idle_seconds) ||
         database_fail(self->db, SQLITE_NOMEM));
    tp_map_release(made->map);
    return loaded;
}

bool load_maps(database *db, store *maps, const tp_allocator *allocator,
               char culprit[STORE_NAME_SIZE]) {
    culprit[0] = '\0';
    int64_t count = 0;
    if (!database_get(db, SQL_COUNT_MAPS, NO_NUMBERS, &count)) {
        return false;
    }
    loader self = {.db = db,
                   .maps = maps,
                   .builder = rebuilder_create(db, allocator),
                   .loaded = calloc((size_t)count + 1, sizeof(rebuilt_map))};
    if (self.builder && self.loaded && tp_pool_create(allocator, &self.pool) == TP_OK) {
        sqlite3_stmt *rows = database_start(db, SQL_ALL_MAPS, NO_NUMBERS);
        while (database_next_row(db, rows) && load_map(&self, rows, culprit)) {
            culprit[0] = '\0';
        }
    } else {
        database_fail(db, SQLITE_NOMEM);
    }
    tp_pool_destroy(self.pool);
    rebuilder_destroy(self.builder);
    free(self.loaded);
    return db->error == SQLITE_OK;
}
