#include "server/disk/database.h"

#include <stdio.h>

enum { BUSY_TIMEOUT_MS = 2000 };

/* `uses` is apart from `blocks` so that a copy does not rewrite the pages that hold tiles. */
static const char tables[] =
    "CREATE TABLE maps (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,\n"
    "  width INTEGER NOT NULL, height INTEGER NOT NULL, tile_size INTEGER NOT NULL,\n"
    "  origin_x INTEGER NOT NULL, origin_y INTEGER NOT NULL, copied_from INTEGER,\n"
    "  version INTEGER NOT NULL, hash INTEGER NOT NULL, seal INTEGER NOT NULL);"
    "CREATE TABLE placements (\n"
    "  map INTEGER NOT NULL, place INTEGER NOT NULL, block INTEGER NOT NULL,\n"
    "  PRIMARY KEY (map, place)) WITHOUT ROWID;"
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, tiles BLOB NOT NULL);"
    "CREATE TABLE uses (block INTEGER PRIMARY KEY, count INTEGER NOT NULL);";

#define BLOCKS_OF_MAP "(SELECT block FROM placements WHERE map = ?1)"

static const char *const texts[STATEMENT_COUNT] = {
    [SQL_BEGIN] = "BEGIN IMMEDIATE",
    [SQL_COMMIT] = "COMMIT",
    [SQL_FIND_MAP] = "SELECT id FROM maps WHERE name = ?1",
    [SQL_ADD_MAP] = ("INSERT OR REPLACE INTO maps (width, height, tile_size, origin_x, origin_y,"
                     " copied_from, version, hash, seal, name)"
                     " VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?)"),
    [SQL_SET_VERSION] = "UPDATE maps SET version = ?2, hash = ?3, seal = ?4 WHERE id = ?1",
    [SQL_DROP_MAP] = "DELETE FROM maps WHERE id = ?1",
    [SQL_SHARE_PLACEMENTS] =
        "INSERT INTO placements SELECT ?1, place, block FROM placements WHERE map = ?2",
    [SQL_SHARE_USES] = ("UPDATE uses SET count = count + 1 WHERE block IN " BLOCKS_OF_MAP),
    [SQL_UNSHARE_USES] = ("UPDATE uses SET count = count - 1 WHERE block IN " BLOCKS_OF_MAP),
    [SQL_DROP_UNUSED_BLOCKS] = ("DELETE FROM blocks WHERE id IN (SELECT block FROM placements"
                                " JOIN uses USING (block) WHERE map = ?1 AND count = 0)"),
    [SQL_DROP_UNUSED_USES] = ("DELETE FROM uses WHERE count = 0 AND block IN " BLOCKS_OF_MAP),
    [SQL_DROP_PLACEMENTS] = "DELETE FROM placements WHERE map = ?1",
    [SQL_FIND_BLOCK] =
        "SELECT block, count FROM placements JOIN uses USING (block) WHERE map = ?1 AND place = ?2",
    [SQL_PUT_BLOCK] = "INSERT OR REPLACE INTO blocks VALUES (nullif(?1, 0), ?2)",
    [SQL_PUT_USES] = "INSERT OR REPLACE INTO uses VALUES (?1, ?2)",
    [SQL_PUT_PLACEMENT] = "INSERT OR REPLACE INTO placements VALUES (?1, ?2, ?3)",
    /* A copy's relative is the copy before it of the same source, or else that source. */
    [SQL_ALL_MAPS] =
        ("SELECT map.id, map.name, map.width, map.height, map.tile_size, map.origin_x,"
         " map.origin_y, map.version, map.hash, map.seal, relative.id, relative.name"
         " FROM (SELECT *, lag(id, 1, copied_from) OVER (PARTITION BY copied_from ORDER BY id)"
         " AS relative_id FROM maps) AS map"
         " LEFT JOIN maps AS relative ON relative.id = relative_id AND map.copied_from NOT NULL"
         " ORDER BY map.id"),
    [SQL_DIFFERING_BLOCKS] =
        ("SELECT place, tiles FROM (SELECT place, block FROM placements WHERE map = ?1"
         " EXCEPT SELECT place, block FROM placements WHERE map = ?2) JOIN blocks ON id = block"
         " UNION ALL SELECT place, NULL FROM (SELECT place FROM placements WHERE map = ?2"
         " EXCEPT SELECT place FROM placements WHERE map = ?1)"),
    [SQL_ANY_LOOSE_END] = ("SELECT EXISTS (SELECT block, count(*) FROM placements GROUP BY block"
                           " EXCEPT SELECT block, count FROM uses)"
                           " OR EXISTS (SELECT map FROM placements EXCEPT SELECT id FROM maps)"),
};

bool database_fail(database *db, int error) {
    if (db->error == SQLITE_OK) {
        db->error = error;
        bool from_system = error == SQLITE_IOERR || error == SQLITE_CANTOPEN;
        db->system_error = from_system ? sqlite3_system_errno(db->connection) : 0;
    }
    return false;
}

static bool check(database *db, int result) {
    return result == SQLITE_OK || database_fail(db, result);
}

bool database_open(database *db, const char *path, bool create) {
    *db = (database){0};
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    return check(db, sqlite3_open_v2(path, &db->connection, flags, NULL)) &&
           check(db, sqlite3_busy_timeout(db->connection, BUSY_TIMEOUT_MS)) &&
           database_run_script(db, "PRAGMA temp_store = MEMORY; PRAGMA fullfsync = ON");
}

void database_close(database *db) {
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(db->statements[i]);
        db->statements[i] = NULL;
    }
    sqlite3_close(db->connection);
    db->connection = NULL;
}

bool database_run_script(database *db, const char *sql) {
    return check(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
}

bool database_create_tables(database *db) {
    char marks[96];
    (void)snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   DATABASE_APPLICATION_ID, DATABASE_FORMAT);
    return database_run_script(db, "BEGIN") && database_run_script(db, marks) &&
           database_run_script(db, tables) && database_run_script(db, "COMMIT");
}

bool database_prepare(database *db) {
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        if (!check(db, sqlite3_prepare_v3(db->connection, texts[i], -1, SQLITE_PREPARE_PERSISTENT,
                                          &db->statements[i], NULL))) {
            return false;
        }
    }
    return true;
}

bool database_ask(database *db, const char *sql, char *answer, size_t size) {
    sqlite3_stmt *rows = NULL;
    bool found = check(db, sqlite3_prepare_v2(db->connection, sql, -1, &rows, NULL)) &&
                 database_next_row(db, rows);
    const unsigned char *text = found ? sqlite3_column_text(rows, 0) : NULL;
    (void)snprintf(answer, size, "%s", text ? (const char *)text : "");
    sqlite3_finalize(rows);
    return db->error == SQLITE_OK;
}

void database_bind_name(database *db, statement which, const char *name) {
    sqlite3_stmt *target = db->statements[which];
    check(db,
          sqlite3_bind_text(target, sqlite3_bind_parameter_count(target), name, -1, SQLITE_STATIC));
}

void database_bind_bytes(database *db, statement which, const void *bytes, size_t size) {
    sqlite3_stmt *target = db->statements[which];
    check(db, sqlite3_bind_blob64(target, sqlite3_bind_parameter_count(target), bytes, size,
                                  SQLITE_STATIC));
}

sqlite3_stmt *database_start(database *db, statement which, const int64_t *numbers, int count) {
    sqlite3_stmt *rows = db->statements[which];
    for (int i = 0; i < count; i++) {
        check(db, sqlite3_bind_int64(rows, i + 1, numbers[i]));
    }
    return rows;
}

bool database_next_row(database *db, sqlite3_stmt *rows) {
    int result = db->error == SQLITE_OK ? sqlite3_step(rows) : db->error;
    if (result == SQLITE_ROW) {
        return true;
    }
    if (result != SQLITE_DONE) {
        database_fail(db, result);
    }
    sqlite3_reset(rows);
    return false;
}

bool database_get(database *db, statement which, const int64_t *numbers, int count,
                  int64_t *first_row) {
    sqlite3_stmt *rows = database_start(db, which, numbers, count);
    if (database_next_row(db, rows)) {
        for (int i = 0; first_row && i < sqlite3_column_count(rows); i++) {
            first_row[i] = sqlite3_column_int64(rows, i);
        }
        sqlite3_reset(rows);
    }
    return db->error == SQLITE_OK;
}

bool database_run(database *db, statement which, const int64_t *numbers, int count) {
    return database_get(db, which, numbers, count, NULL);
}

int64_t database_seal(const char *name, int64_t version, uint64_t hash) {
    uint64_t seal = hash;
    for (; *name; name++) {
        seal = seal * 257 + (unsigned char)*name;
    }
    return (int64_t)(seal * 257 + (uint64_t)version);
}
