/* The writer thread. It commits all the writes that are waiting at once, then publishes each, then
 * has it acknowledged. */
#include "server/disk/disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "server/disk/directory.h"
#include "server/disk/save.h"

enum { MOST_WRITES_TO_A_COMMIT = 256 };

struct disk {
    directory home;
    saver out;
    store *maps;
    void (*resume)(store_turn *turn);
    bool failing;
    uv_thread_t thread;

    uv_mutex_t lock;
    uv_cond_t changed;
    task_queue waiting;
    bool stopping;
};

/* What the database holds for `name` once the first `count` writes are in it. It may be NULL. */
static map_version *stored_version(disk *self, const char *name, store_turn *const *writes,
                                   size_t count) {
    while (count-- > 0) {
        const store_turn *write = writes[count];
        if (write->kind != STORE_NO_CHANGE && !store_is_doomed(write) &&
            strcmp(store_written_name(write), name) == 0) {
            return write->version ? version_retain(write->version) : NULL;
        }
    }
    map_version *published = NULL;
    uint32_t one = 1;
    store_span span;
    store_read(self->maps, name, STORE_NEWEST, &published, &one, &span);
    return published;
}

static bool save(disk *self, store_turn *const *writes, size_t index) {
    const store_turn *write = writes[index];
    const char *name = store_written_name(write);
    if (write->kind == STORE_NO_CHANGE || store_is_doomed(write)) {
        return true;
    }
    if (write->kind == STORE_EDIT) {
        return save_edit(&self->out, name, write->version, write->base->map);
    }
    if (write->kind == STORE_DELETE) {
        return save_deletion(&self->out, name);
    }
    map_version *source =
        write->copy_of ? stored_version(self, write->copy_of, writes, index) : NULL;
    bool saved =
        save_map(&self->out, name, write->version, write->copy_of, source ? source->map : NULL);
    store_release(self->maps, source);
    return saved;
}

/* Writes to a file that has been removed succeed, and are lost. */
static bool is_in_place(database *db) {
    int moved = 0;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return !moved || database_fail(db, SQLITE_CANTOPEN);
}

/* Emptying the log frees space, and wipes a commit that was written but could not be synced. */
static void abandon(database *db) {
    sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    database_empty_log(db);
}

/* Says so only when the disk begins or ceases to fail, so that a full one is not filled further. */
static void report(disk *self, bool committed) {
    const database *db = &self->home.db;
    if (!committed && !self->failing) {
        (void)fprintf(stderr, "tilepath: cannot write to --data %s: %s; refusing such writes\n",
                      self->home.path,
                      db->system_error ? strerror(db->system_error) : sqlite3_errstr(db->error));
    } else if (committed && self->failing) {
        (void)fprintf(stderr, "tilepath: writing to --data %s again\n", self->home.path);
    }
    self->failing = !committed;
}

static bool commit(disk *self, store_turn *const *writes, size_t count) {
    database *db = &self->home.db;
    db->error = SQLITE_OK;
    bool changes = false;
    for (size_t i = 0; i < count; i++) {
        changes |= writes[i]->kind != STORE_NO_CHANGE && !store_is_doomed(writes[i]);
    }
    if (!changes) {
        return true;
    }
    bool committed = is_in_place(db) && database_run(db, SQL_BEGIN, NO_NUMBERS);
    for (size_t i = 0; committed && i < count; i++) {
        committed = save(self, writes, i);
    }
    committed = committed && database_run(db, SQL_COMMIT, NO_NUMBERS);
    if (!committed) {
        abandon(db);
    }
    report(self, committed);
    return committed;
}

static void carry_out(disk *self, store_turn *const *writes, size_t count) {
    bool committed = commit(self, writes, count);
    for (size_t i = 0; i < count; i++) {
        store_turn *write = writes[i];
        if (!committed && count > 1) {
            /* One write that does not fit must not take the others with it. */
            carry_out(self, &write, 1);
            continue;
        }
        if (store_is_doomed(write)) {
            write->failure = "the disk failed an earlier write to this map";
        } else if (!committed) {
            write->failure = sqlite3_errstr(self->home.db.error);
        }
        store_settle(self->maps, write);
        self->resume(write);
    }
}

/* 0 once it is stopping and nothing is left. */
static size_t wait_for_writes(disk *self, store_turn **writes) {
    uv_mutex_lock(&self->lock);
    while (!self->waiting.first && !self->stopping) {
        uv_cond_wait(&self->changed, &self->lock);
    }
    size_t count = 0;
    while (self->waiting.first && count < MOST_WRITES_TO_A_COMMIT) {
        writes[count++] = OWNER_OF(task_queue_pop(&self->waiting), store_turn, link);
    }
    uv_mutex_unlock(&self->lock);
    return count;
}

static void run_writer(void *argument) {
    disk *self = argument;
    store_turn *writes[MOST_WRITES_TO_A_COMMIT];
    for (size_t count; (count = wait_for_writes(self, writes)) > 0;) {
        carry_out(self, writes, count);
    }
}

static void submit(void *journal, store_turn *write) {
    disk *self = journal;
    uv_mutex_lock(&self->lock);
    task_queue_push(&self->waiting, &write->link);
    uv_mutex_unlock(&self->lock);
    uv_cond_signal(&self->changed);
}

static void destroy(disk *self) {
    directory_close(&self->home);
    ZSTD_freeCCtx(self->out.packer);
    uv_cond_destroy(&self->changed);
    uv_mutex_destroy(&self->lock);
    free(self);
}

disk *disk_open(const char *path, store *maps, const tp_allocator *allocator,
                void (*resume)(store_turn *turn)) {
    disk *self = calloc(1, sizeof *self);
    if (!self || uv_mutex_init(&self->lock) != 0 || uv_cond_init(&self->changed) != 0) {
        free(self);
        (void)fprintf(stderr, "tilepath: cannot use --data %s: out of memory\n", path);
        return NULL;
    }
    if (!directory_open(&self->home, path, maps, allocator)) {
        destroy(self);
        return NULL;
    }
    self->out = (saver){&self->home.db, ZSTD_createCCtx()};
    self->maps = maps;
    self->resume = resume;
    if (!self->out.packer || uv_thread_create(&self->thread, run_writer, self) != 0) {
        (void)fprintf(stderr, "tilepath: cannot use --data %s: cannot start its thread\n", path);
        destroy(self);
        return NULL;
    }
    store_set_journal(maps, submit, self);
    return self;
}

void disk_close(disk *self) {
    if (!self) {
        return;
    }
    uv_mutex_lock(&self->lock);
    self->stopping = true;
    uv_mutex_unlock(&self->lock);
    uv_cond_signal(&self->changed);
    uv_thread_join(&self->thread);
    destroy(self);
}
