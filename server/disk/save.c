#include "server/disk/save.h"

typedef struct saving {
    const saver *out;
    int64_t id;
    const tp_map *map;
} saving;

/* Sets `*id` to 0 if there is no such map. */
static bool find_map(database *db, const char *name, int64_t *id) {
    *id = 0;
    database_bind_name(db, SQL_FIND_MAP, name);
    return database_get(db, SQL_FIND_MAP, NO_NUMBERS, id);
}

static bool find_stored_map(database *db, const char *name, int64_t *id) {
    return find_map(db, name, id) && (*id != 0 || database_fail(db, SQLITE_CORRUPT));
}

static bool put_block(const saving *job, const block *tiles) {
    database *db = job->out->db;
    packed_block packed;
    if (!block_pack(job->out->packer, tiles, &packed)) {
        return database_fail(db, SQLITE_NOMEM);
    }
    int32_t place = block_place(tp_map_describe(job->map), tiles->area);
    enum { ID, USES };
    int64_t old[] = {[ID] = 0, [USES] = 0};
    if (!database_get(db, SQL_FIND_BLOCK, NUMBERS(job->id, place), old)) {
        return false;
    }
    database_bind_bytes(db, SQL_PUT_BLOCK, packed.bytes, packed.size);
    if (old[USES] == 1) {
        return database_run(db, SQL_PUT_BLOCK, NUMBERS(old[ID]));
    }
    if (!database_run(db, SQL_PUT_BLOCK, NUMBERS(0))) {
        return false;
    }
    int64_t added = sqlite3_last_insert_rowid(db->connection);
    return database_run(db, SQL_PUT_USES, NUMBERS(added, 1)) &&
           database_run(db, SQL_PUT_PLACEMENT, NUMBERS(job->id, place, added)) &&
           (old[USES] == 0 || database_run(db, SQL_PUT_USES, NUMBERS(old[ID], old[USES] - 1)));
}

static bool put_changed_block(void *context, tp_rect area) {
    const saving *job = context;
    block tiles;
    block_read(&tiles, job->map, area);
    return put_block(job, &tiles);
}

static bool put_difference(saving *job, const tp_map *stored) {
    tp_map_diff(stored, job->map, put_changed_block, job);
    return job->out->db->error == SQLITE_OK;
}

static bool put_every_block(const saving *job) {
    const tp_map_facts *facts = tp_map_describe(job->map);
    for (int32_t place = 0; place < block_place_count(facts); place++) {
        block tiles;
        block_read(&tiles, job->map, block_area(facts, place));
        if (!block_is_open(&tiles) && !put_block(job, &tiles)) {
            return false;
        }
    }
    return true;
}

static bool drop_blocks(database *db, int64_t id) {
    return database_run(db, SQL_UNSHARE_USES, NUMBERS(id)) &&
           database_run(db, SQL_DROP_UNUSED_BLOCKS, NUMBERS(id)) &&
           database_run(db, SQL_DROP_UNUSED_USES, NUMBERS(id)) &&
           database_run(db, SQL_DROP_PLACEMENTS, NUMBERS(id));
}

bool save_edit(const saver *out, const char *name, const map_version *version,
               const tp_map *stored) {
    saving job = {.out = out, .map = version->map};
    uint64_t hash = tp_map_describe(version->map)->hash;
    int64_t seal = database_seal(name, version->number, hash);
    return find_stored_map(out->db, name, &job.id) &&
           database_run(out->db, SQL_SET_VERSION,
                        NUMBERS(job.id, version->number, (int64_t)hash, seal)) &&
           put_difference(&job, stored);
}

static bool same_frame(const tp_map_facts *a, const tp_map_facts *b) {
    return a->width == b->width && a->height == b->height && a->tile_size == b->tile_size &&
           a->origin.x == b->origin.x && a->origin.y == b->origin.y;
}

bool save_map(const saver *out, const char *name, const map_version *version, const char *source,
              const tp_map *stored_source) {
    database *db = out->db;
    const tp_map_facts *facts = tp_map_describe(version->map);
    bool shares = stored_source && same_frame(facts, tp_map_describe(stored_source));
    int64_t old_id = 0;
    int64_t source_id = 0;
    if (!find_map(db, name, &old_id) || (shares && !find_stored_map(db, source, &source_id))) {
        return false;
    }
    int64_t seal = database_seal(name, version->number, facts->hash);
    database_bind_name(db, SQL_ADD_MAP, name);
    if (!database_run(db, SQL_ADD_MAP,
                      NUMBERS(facts->width, facts->height, facts->tile_size, facts->origin.x,
                              facts->origin.y, source_id, version->number, (int64_t)facts->hash,
                              seal))) {
        return false;
    }
    saving job = {out, sqlite3_last_insert_rowid(db->connection), version->map};
    if (!shares) {
        return drop_blocks(db, old_id) && put_every_block(&job);
    }
    /* The old blocks go only once they are shared, as a map may be a copy of itself. */
    return database_run(db, SQL_SHARE_PLACEMENTS, NUMBERS(job.id, source_id)) &&
           database_run(db, SQL_SHARE_USES, NUMBERS(job.id)) && drop_blocks(db, old_id) &&
           put_difference(&job, stored_source);
}

bool save_deletion(const saver *out, const char *name) {
    int64_t id = 0;
    return find_stored_map(out->db, name, &id) && drop_blocks(out->db, id) &&
           database_run(out->db, SQL_DROP_MAP, NUMBERS(id));
}
