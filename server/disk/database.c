#include "server/disk/database.h"

#include <stdio.h>

enum { BUSY_TIMEOUT_MS = 2000 };

/* `uses` is apart from `blocks` so that a copy does not rewrite the pages that hold tiles. */
static const char tables[] =
    "CREATE TABLE maps (\n"
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,\n"
    "  width INTEGER NOT NULL, height INTEGER NOT NULL, tile_size INTEGER NOT NULL,\n"
    "  origin_x INTEGER NOT NULL, origin_y INTEGER NOT NULL, root INTEGER NOT NULL,\n"
    "  version INTEGER NOT NULL, hash INTEGER NOT NULL, seal INTEGER NOT NULL,\n"
    "  idle_seconds INTEGER);"
    "CREATE TABLE placements (\n"
    "  parent INTEGER NOT NULL, place INTEGER NOT NULL, child INTEGER NOT NULL,\n"
    "  PRIMARY KEY (parent, place)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS blocks (id INTEGER PRIMARY KEY, tiles BLOB NOT NULL);"
    "CREATE TABLE uses (node INTEGER PRIMARY KEY, count INTEGER NOT NULL);";

/* For loading: the first map that was found to hold each shared node. It is kept in memory. */
static const char holders[] = "CREATE TEMP TABLE holders (node INTEGER PRIMARY KEY, map INTEGER)";

static const char *const texts[STATEMENT_COUNT] = {
    [SQL_BEGIN] = "BEGIN IMMEDIATE",
    [SQL_COMMIT] = "COMMIT",
    [SQL_FIND_ROOT] = "SELECT root FROM maps WHERE name = ?1",
    [SQL_ADD_MAP] = ("INSERT OR REPLACE INTO maps (width, height, tile_size, origin_x, origin_y,"
                     " root, version, hash, seal, idle_seconds, name)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?)"),
    [SQL_SET_VERSION] = "UPDATE maps SET root = ?, version = ?, hash = ?, seal = ? WHERE name = ?",
    [SQL_DROP_MAP] = "DELETE FROM maps WHERE name = ?1",
    [SQL_ADD_NODE] = "INSERT INTO uses (count) VALUES (1)",
    [SQL_COUNT_USES] = "SELECT count FROM uses WHERE node = ?1",
    [SQL_ADD_USES] = "UPDATE uses SET count = count + ?2 WHERE node = ?1",
    [SQL_DROP_NODE] = "DELETE FROM uses WHERE node = ?1",
    [SQL_FIND_CHILD] = "SELECT child FROM placements WHERE parent = ?1 AND place = ?2",
    [SQL_PUT_CHILD] = "INSERT OR REPLACE INTO placements VALUES (?1, ?2, ?3)",
    [SQL_DROP_CHILD] = "DELETE FROM placements WHERE parent = ?1 AND place = ?2",
    [SQL_CHILDREN] = "SELECT place, child FROM placements WHERE parent = ?1",
    [SQL_COPY_CHILDREN] =
        "INSERT INTO placements SELECT ?1, place, child FROM placements WHERE parent = ?2",
    [SQL_RETAIN_CHILDREN] = ("UPDATE uses SET count = count + 1"
                             " WHERE node IN (SELECT child FROM placements WHERE parent = ?1)"),
    [SQL_DROP_CHILDREN] = "DELETE FROM placements WHERE parent = ?1",
    [SQL_READ_BLOCK] = "SELECT tiles FROM blocks WHERE id = ?1",
    [SQL_PUT_BLOCK] = "INSERT OR REPLACE INTO blocks VALUES (?1, ?2)",
    [SQL_DROP_BLOCK] = "DELETE FROM blocks WHERE id = ?1",
    [SQL_COUNT_MAPS] = "SELECT count(*) FROM maps",
    [SQL_ALL_MAPS] = ("SELECT name, width, height, tile_size, origin_x, origin_y, root, version,"
                      " hash, seal, idle_seconds FROM maps ORDER BY id"),
    [SQL_FIND_HOLDER] = "SELECT map FROM holders WHERE node = ?1",
    [SQL_SET_HOLDER] =
        "INSERT INTO holders SELECT node, ?2 FROM uses WHERE node = ?1 AND count > 1",
    [SQL_ANY_LOOSE_END] =
        ("WITH counted AS (" DATABASE_TRUE_USES ")"
         " SELECT EXISTS (SELECT * FROM counted EXCEPT SELECT * FROM uses)"
         " OR EXISTS (SELECT * FROM uses EXCEPT SELECT * FROM counted)"
         " OR EXISTS (SELECT parent FROM placements EXCEPT SELECT node FROM uses)"),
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

void database_empty_log(database *db) {
    sqlite3_busy_timeout(db->connection, 0);
    sqlite3_wal_checkpoint_v2(db->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(db->connection, BUSY_TIMEOUT_MS);
}

bool database_run_script(database *db, const char *sql) {
    return check(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
}

bool database_create_tables(database *db) {
    char marks[96];
    (void)snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   DATABASE_APPLICATION_ID, DATABASE_FORMAT);
    return database_run_script(db, marks) && database_run_script(db, tables);
}

bool database_prepare(database *db) {
    if (!database_run_script(db, holders)) {
        return false;
    }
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

int64_t database_seal(const char *name, int64_t version, uint32_t idle_seconds, uint64_t hash) {
    uint64_t seal = hash;
    for (; *name; name++) {
        seal = seal * 257 + (unsigned char)*name;
    }
    seal = seal * 257 + (uint64_t)version;
    return (int64_t)(idle_seconds > 0 ? seal * 257 + idle_seconds : seal);
}
