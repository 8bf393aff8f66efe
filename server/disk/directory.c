#include "server/disk/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/disk/load.h"
#include "server/disk/migration.h"

#define DATABASE_FILE "maps.db"
#define LOG_FILE DATABASE_FILE "-wal"
#define DRAFT_FILE DATABASE_FILE ".new"
#define DAMAGED "it is damaged: "
#define RESTORE ". Nothing was changed; restore a backup into an empty directory"

enum { HEADER_BYTES = 100, APPLICATION_ID_AT = 68, FILE_PATH_SIZE = PATH_MAX + 32 };

__attribute__((format(printf, 2, 3))) static bool refuse(const directory *self, const char *format,
                                                         ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "tilepath: cannot use --data %s: ", self->path);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static bool refuse_for_database(const directory *self) {
    const database *db = &self->db;
    switch (db->error) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
        return refuse(self, DAMAGED "the tables of " DATABASE_FILE " cannot be read" RESTORE);
    case SQLITE_BUSY:
        return refuse(self, DATABASE_FILE " is in use by another program, such as a backup; "
                                          "try again when that has finished");
    case SQLITE_NOMEM:
        return refuse(self, "there is not enough memory for its maps");
    default:
        return refuse(self, DATABASE_FILE ": %s",
                      db->system_error ? strerror(db->system_error) : sqlite3_errstr(db->error));
    }
}

/* Makes it and its parents durably. A failure shows when it is opened. */
static void make_directory(const char *path) {
    char copy[PATH_MAX];
    if (access(path, F_OK) == 0 || errno != ENOENT || path[0] == '\0' ||
        snprintf(copy, sizeof copy, "%s", path) >= (int)sizeof copy) {
        return;
    }
    /* On macOS and some BSDs dirname answers in a static buffer, which the next call overwrites. */
    char parent_path[PATH_MAX];
    (void)snprintf(parent_path, sizeof parent_path, "%s", dirname(copy));
    if (strlen(parent_path) < strlen(path)) {
        make_directory(parent_path);
    }
    int parent = mkdir(path, 0777) == 0 ? open(parent_path, O_RDONLY | O_CLOEXEC) : -1;
    if (parent >= 0) {
        (void)fsync(parent);
        close(parent);
    }
}

/* A lock on the directory itself needs no file, and ends with the process however that ends. */
static bool lock(directory *self) {
    make_directory(self->path);
    self->lock = open(self->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->lock < 0) {
        return refuse(self, "%s",
                      errno == ENOENT ? "it does not exist and cannot be made" : strerror(errno));
    }
    if (flock(self->lock, LOCK_EX | LOCK_NB) != 0) {
        return refuse(self, "%s",
                      errno == EWOULDBLOCK
                          ? "it is in use by another server; give each its own directory"
                          : strerror(errno));
    }
    return true;
}

/* A link to a volume that is not mounted counts as there. */
static bool holds(const directory *self, const char *file) {
    struct stat facts;
    return fstatat(self->lock, file, &facts, AT_SYMLINK_NOFOLLOW) == 0 || errno != ENOENT;
}

static bool open_database(directory *self, const char *file, bool create) {
    /* An absolute path is never taken for a URI. */
    char folder[PATH_MAX];
    char path[FILE_PATH_SIZE];
    if (!realpath(self->path, folder)) {
        self->db = (database){.error = SQLITE_CANTOPEN, .system_error = errno};
        return false;
    }
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    return database_open(&self->db, path, create);
}

/* It appears whole or not at all, so an empty or partial file is always damage. */
static bool create(directory *self) {
    if (holds(self, LOG_FILE)) {
        return refuse(self, DAMAGED "there is a " LOG_FILE " but no " DATABASE_FILE RESTORE);
    }
    (void)unlinkat(self->lock, DRAFT_FILE, 0);
    bool made =
        open_database(self, DRAFT_FILE, true) &&
        database_run_script(&self->db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL") &&
        database_run_script(&self->db, "BEGIN") && database_create_tables(&self->db) &&
        database_run_script(&self->db, "COMMIT");
    database_close(&self->db);
    if (!made) {
        (void)unlinkat(self->lock, DRAFT_FILE, 0);
        return refuse_for_database(self);
    }
    if (renameat(self->lock, DRAFT_FILE, self->lock, DATABASE_FILE) != 0 ||
        fsync(self->lock) != 0) {
        return refuse(self, DATABASE_FILE ": %s", strerror(errno));
    }
    return true;
}

/* Read without SQLite, which would replay another program's journal. */
static bool check_header(const directory *self) {
    unsigned char header[HEADER_BYTES];
    int file = openat(self->lock, DATABASE_FILE, O_RDWR | O_CLOEXEC);
    ssize_t size = file >= 0 ? read(file, header, sizeof header) : -1;
    int failure = errno;
    if (file >= 0) {
        close(file);
    }
    if (size < 0) {
        return refuse(self, DATABASE_FILE ": %s", strerror(failure));
    }
    static const char magic[] = "SQLite format 3";
    if (size < HEADER_BYTES || memcmp(header, magic, sizeof magic) != 0) {
        return refuse(self, DAMAGED DATABASE_FILE " is not an SQLite database" RESTORE);
    }
    uint32_t id = 0;
    for (int i = 0; i < 4; i++) {
        id = id << 8 | header[APPLICATION_ID_AT + i];
    }
    return id == DATABASE_APPLICATION_ID ||
           refuse(self, DATABASE_FILE " is another program's database; choose another directory");
}

static bool check_format(directory *self, long *format) {
    char answer[24];
    if (!database_ask(&self->db, "PRAGMA user_version", answer, sizeof answer)) {
        return refuse_for_database(self);
    }
    *format = strtol(answer, NULL, 10);
    if (*format > DATABASE_FORMAT) {
        return refuse(self,
                      "it is in format %ld, and this release reads up to format %d; "
                      "use a newer Tilepath",
                      *format, DATABASE_FORMAT);
    }
    return *format > 0 || refuse(self, DAMAGED DATABASE_FILE " names no format" RESTORE);
}

/* Tables of an earlier format are migrated, and then checked like any others. */
static bool check_tables(directory *self, long format) {
    database *db = &self->db;
    char verdict[8];
    int64_t loose_end = 0;
    return (database_ask(db, "PRAGMA integrity_check(1)", verdict, sizeof verdict) &&
            (strcmp(verdict, "ok") == 0 || database_fail(db, SQLITE_CORRUPT)) &&
            (format == DATABASE_FORMAT || migrate_from_format_1(db)) && database_prepare(db) &&
            database_get(db, SQL_ANY_LOOSE_END, NO_NUMBERS, &loose_end) &&
            (!loose_end || database_fail(db, SQLITE_CORRUPT))) ||
           refuse_for_database(self);
}

static bool load(directory *self, store *maps, const tp_allocator *allocator) {
    char culprit[STORE_NAME_SIZE];
    if (load_maps(&self->db, maps, allocator, culprit)) {
        return true;
    }
    return self->db.error == SQLITE_CORRUPT && culprit[0] != '\0'
               ? refuse(self, DAMAGED "map \"%s\" does not match its hash" RESTORE, culprit)
               : refuse_for_database(self);
}

/* This connection changes no byte until every map has loaded, when it commits any migration. An
 * exclusive one keeps the log's index in memory rather than in a file, and it does not fold a
 * crashed server's log into the database. */
static bool vet_and_load(directory *self, store *maps, const tp_allocator *allocator) {
    int keep_log = holds(self, LOG_FILE);
    bool opened = open_database(self, DATABASE_FILE, false);
    if (opened) {
        sqlite3_db_config(self->db.connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep_log, NULL);
        opened =
            database_run_script(&self->db, "PRAGMA locking_mode = EXCLUSIVE;"
                                           "PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF;"
                                           "PRAGMA secure_delete = OFF; BEGIN");
    }
    long format = 0;
    bool loaded = (opened || refuse_for_database(self)) && check_format(self, &format) &&
                  check_tables(self, format) && load(self, maps, allocator) &&
                  (database_run(&self->db, SQL_COMMIT, NO_NUMBERS) || refuse_for_database(self));
    database_close(&self->db);
    return loaded;
}

/* With a write-ahead log a commit is one sync, and a backup can read while the server writes. */
static bool open_for_writing(directory *self) {
    return (open_database(self, DATABASE_FILE, false) &&
            database_run_script(&self->db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                           "PRAGMA journal_size_limit = 16777216;"
                                           "PRAGMA secure_delete = OFF") &&
            database_prepare(&self->db) && database_run(&self->db, SQL_BEGIN, NO_NUMBERS) &&
            database_run(&self->db, SQL_COMMIT, NO_NUMBERS)) ||
           refuse_for_database(self);
}

bool directory_open(directory *self, const char *path, store *maps, const tp_allocator *allocator) {
    *self = (directory){.path = path, .lock = -1};
    return lock(self) && (holds(self, DATABASE_FILE) || create(self)) && check_header(self) &&
           vet_and_load(self, maps, allocator) && open_for_writing(self);
}

void directory_close(directory *self) {
    database_close(&self->db);
    if (self->lock >= 0) {
        close(self->lock);
    }
}
