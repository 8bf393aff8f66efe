#include "server/disk/tree.h"

#include <string.h>

bool tree_read_children(database *db, int64_t parent, int64_t children[PLACE_COUNT]) {
    memset(children, 0, PLACE_COUNT * sizeof *children);
    sqlite3_stmt *rows = database_start(db, SQL_CHILDREN, NUMBERS(parent));
    while (database_next_row(db, rows)) {
        int64_t place = sqlite3_column_int64(rows, 0);
        if (place >= 0 && place < PLACE_COUNT) {
            children[place] = sqlite3_column_int64(rows, 1);
        } else {
            database_fail(db, SQLITE_CORRUPT);
        }
    }
    return db->error == SQLITE_OK;
}

bool tree_read_block(database *db, int64_t node, packed_block *out) {
    out->size = 0;
    sqlite3_stmt *rows = database_start(db, SQL_READ_BLOCK, NUMBERS(node));
    while (database_next_row(db, rows)) {
        const void *bytes = sqlite3_column_blob(rows, 0);
        size_t size = (size_t)sqlite3_column_bytes(rows, 0);
        if (bytes && size <= sizeof out->bytes) {
            memcpy(out->bytes, bytes, size);
            out->size = size;
        }
    }
    return db->error == SQLITE_OK &&
           (node == 0 || out->size > 0 || database_fail(db, SQLITE_CORRUPT));
}

static bool count_uses(database *db, int64_t node, int64_t *uses) {
    *uses = 0;
    return database_get(db, SQL_COUNT_USES, NUMBERS(node), uses);
}

bool tree_retain(database *db, int64_t node) {
    return database_run(db, SQL_ADD_USES, NUMBERS(node, 1));
}

bool tree_release(database *db, int64_t node) {
    int64_t uses = 0;
    if (node == 0 || !count_uses(db, node, &uses) || uses > 1) {
        return database_run(db, SQL_ADD_USES, NUMBERS(node, -1));
    }
    int64_t children[PLACE_COUNT];
    bool dropped = tree_read_children(db, node, children) &&
                   database_run(db, SQL_DROP_CHILDREN, NUMBERS(node)) &&
                   database_run(db, SQL_DROP_BLOCK, NUMBERS(node)) &&
                   database_run(db, SQL_DROP_NODE, NUMBERS(node));
    for (int32_t place = 0; dropped && place < PLACE_COUNT; place++) {
        dropped = children[place] == 0 || tree_release(db, children[place]);
    }
    return dropped;
}

bool tree_unshare(database *db, int64_t *node) {
    int64_t shared = *node;
    int64_t uses = 0;
    if (!count_uses(db, shared, &uses) || uses == 1 ||
        !database_run(db, SQL_ADD_NODE, NO_NUMBERS)) {
        return db->error == SQLITE_OK;
    }
    *node = sqlite3_last_insert_rowid(db->connection);
    return shared == 0 ||
           (database_run(db, SQL_COPY_CHILDREN, NUMBERS(*node, shared)) &&
            database_run(db, SQL_RETAIN_CHILDREN, NUMBERS(*node)) && tree_release(db, shared));
}

static bool find_child(database *db, int64_t parent, int32_t place, int64_t *child) {
    *child = 0;
    return database_get(db, SQL_FIND_CHILD, NUMBERS(parent, place), child);
}

bool tree_unshare_child(database *db, int64_t parent, int32_t place, int64_t *child) {
    if (!find_child(db, parent, place, child)) {
        return false;
    }
    int64_t old = *child;
    return tree_unshare(db, child) &&
           (*child == old || database_run(db, SQL_PUT_CHILD, NUMBERS(parent, place, *child)));
}

bool tree_put_block(database *db, int64_t parent, int32_t place, const packed_block *packed) {
    int64_t node = 0;
    if (!packed) {
        return find_child(db, parent, place, &node) && tree_release(db, node) &&
               database_run(db, SQL_DROP_CHILD, NUMBERS(parent, place));
    }
    database_bind_bytes(db, SQL_PUT_BLOCK, packed->bytes, packed->size);
    return tree_unshare_child(db, parent, place, &node) &&
           database_run(db, SQL_PUT_BLOCK, NUMBERS(node));
}
