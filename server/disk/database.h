/* One connection to the store's SQLite database: its format, and the statements run on it.
 * docs/storage.md describes the format. */
#ifndef SERVER_DISK_DATABASE_H
#define SERVER_DISK_DATABASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <sqlite3.h>

enum { DATABASE_APPLICATION_ID = 0x54696C65 /* "Tile" */, DATABASE_FORMAT = 2 };

/* The rows that `uses` must have. */
#define DATABASE_TRUE_USES                                                                         \
    "SELECT child, count(*) FROM (SELECT child FROM placements UNION ALL SELECT root FROM maps)"   \
    " GROUP BY child"

typedef enum statement {
    SQL_BEGIN,
    SQL_COMMIT,
    SQL_FIND_ROOT,
    SQL_ADD_MAP,
    SQL_SET_VERSION,
    SQL_DROP_MAP,
    SQL_ADD_NODE,
    SQL_COUNT_USES,
    SQL_ADD_USES,
    SQL_DROP_NODE,
    SQL_FIND_CHILD,
    SQL_PUT_CHILD,
    SQL_DROP_CHILD,
    SQL_CHILDREN,
    SQL_COPY_CHILDREN,
    SQL_RETAIN_CHILDREN,
    SQL_DROP_CHILDREN,
    SQL_READ_BLOCK,
    SQL_PUT_BLOCK,
    SQL_DROP_BLOCK,
    SQL_COUNT_MAPS,
    SQL_ALL_MAPS,
    SQL_FIND_HOLDER,
    SQL_SET_HOLDER,
    SQL_ANY_LOOSE_END,
    STATEMENT_COUNT
} statement;

typedef struct database {
    sqlite3 *connection;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    int error;        /* the first SQLite error since this was cleared, or SQLITE_OK */
    int system_error; /* the errno behind it, or 0 */
} database;

/* Each call that returns false or NULL for a failure has set `error`. */
bool database_fail(database *db, int error);

/* Reads nothing yet. It must be closed even if this fails. */
bool database_open(database *db, const char *path, bool create);
void database_close(database *db);

/* As far as it can at once: it does not wait for a reader, such as a backup. */
void database_empty_log(database *db);

bool database_run_script(database *db, const char *sql);

/* Inside the caller's transaction. */
bool database_create_tables(database *db);
bool database_prepare(database *db);

/* The first value that `sql` gives, as text, cut to fit. */
bool database_ask(database *db, const char *sql, char *answer, size_t size);

/* A statement's numbers are its first parameters. */
#define NUMBERS(...)                                                                               \
    (const int64_t[]){__VA_ARGS__}, (int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
#define NO_NUMBERS NULL, 0

/* Binds the statement's last parameter. The bytes must last until it has run. */
void database_bind_name(database *db, statement which, const char *name);
void database_bind_bytes(database *db, statement which, const void *bytes, size_t size);

sqlite3_stmt *database_start(database *db, statement which, const int64_t *numbers, int count);

/* False after the last row, or on failure. */
bool database_next_row(database *db, sqlite3_stmt *rows);

/* Runs a statement to its end. `first_row`, if it gives one, takes a number for each column. */
bool database_get(database *db, statement which, const int64_t *numbers, int count,
                  int64_t *first_row);
bool database_run(database *db, statement which, const int64_t *numbers, int count);

/* Ties a map's name, version and `idle_seconds` to its hash, which covers all else. */
int64_t database_seal(const char *name, int64_t version, uint32_t idle_seconds, uint64_t hash);

#endif
