#include "server/disk/save.h"

#include "server/base/map_edits.h"
#include "server/disk/lists.h"
#include "server/disk/tree.h"

typedef struct saving {
    const saver *out;
    const tp_map *map;
    int64_t root;
} saving;

/* Sets `*root` to 0 if there is no such map. */
static bool find_root(database *db, const char *name, int64_t *root) {
    *root = 0;
    database_bind_name(db, SQL_FIND_ROOT, name);
    return database_get(db, SQL_FIND_ROOT, NO_NUMBERS, root);
}

static bool find_stored_root(database *db, const char *name, int64_t *root) {
    return find_root(db, name, root) && (*root != 0 || database_fail(db, SQLITE_CORRUPT));
}

static bool put_tiles(saving *job, const block *tiles) {
    database *db = job->out->db;
    packed_block packed;
    int64_t strip = 0;
    return (block_pack(job->out->packer, tiles, &packed) || database_fail(db, SQLITE_NOMEM)) &&
           tree_unshare(db, &job->root) &&
           tree_unshare_child(db, job->root, tiles->area.y / TP_BLOCK_SIDE, &strip) &&
           tree_put_block(db, strip, tiles->area.x / TP_BLOCK_SIDE, &packed);
}

static bool put_changed_tiles(void *context, tp_rect area) {
    saving *job = context;
    block tiles;
    block_read(&tiles, job->map, area);
    return put_tiles(job, &tiles);
}

static bool put_list(saving *job, int32_t place, uint32_t count,
                     bool (*pack)(ZSTD_CCtx *packer, const tp_map *map, packed_block *out)) {
    database *db = job->out->db;
    packed_block packed;
    return (pack(job->out->packer, job->map, &packed) || database_fail(db, SQLITE_NOMEM)) &&
           tree_unshare(db, &job->root) &&
           tree_put_block(db, job->root, place, count > 0 ? &packed : NULL);
}

/* The library shares a list that has not changed. `stored` may be NULL. */
static bool put_changed_lists(saving *job, const tp_map *stored) {
    uint32_t count = 0;
    uint32_t old_count = 0;
    const void *list = tp_map_profiles(job->map, &count);
    const void *old = stored ? tp_map_profiles(stored, &old_count) : NULL;
    bool same = count == old_count && (count == 0 || list == old);
    if (!same && !put_list(job, PROFILES_PLACE, count, profiles_pack)) {
        return false;
    }
    list = tp_map_portals(job->map, &count);
    old = stored ? tp_map_portals(stored, &old_count) : NULL;
    same = count == old_count && (count == 0 || list == old);
    return same || put_list(job, PORTALS_PLACE, count, portals_pack);
}

static bool put_difference(saving *job, const tp_map *stored) {
    tp_map_diff(stored, job->map, put_changed_tiles, job);
    return job->out->db->error == SQLITE_OK && put_changed_lists(job, stored);
}

static bool put_everything(saving *job) {
    const tp_map_facts *facts = tp_map_describe(job->map);
    for (int32_t row = 0; row < blocks_along(facts->height); row++) {
        for (int32_t column = 0; column < blocks_along(facts->width); column++) {
            block tiles;
            block_read(&tiles, job->map, block_area(facts, column, row));
            if (!block_is_open(&tiles) && !put_tiles(job, &tiles)) {
                return false;
            }
        }
    }
    return tree_unshare(job->out->db, &job->root) && put_changed_lists(job, NULL);
}

bool save_edit(const saver *out, const char *name, const map_version *version,
               const tp_map *stored) {
    saving job = {.out = out, .map = version->map};
    uint64_t hash = tp_map_describe(version->map)->hash;
    int64_t seal = database_seal(name, version->number, version->idle_seconds, hash);
    database_bind_name(out->db, SQL_SET_VERSION, name);
    return find_stored_root(out->db, name, &job.root) && put_difference(&job, stored) &&
           database_run(out->db, SQL_SET_VERSION,
                        NUMBERS(job.root, version->number, (int64_t)hash, seal));
}

bool save_map(const saver *out, const char *name, const map_version *version, const char *source,
              const tp_map *stored_source) {
    database *db = out->db;
    const tp_map_facts *facts = tp_map_describe(version->map);
    bool shares = stored_source && same_frame(facts, tp_map_describe(stored_source));
    saving job = {.out = out, .map = version->map};
    int64_t old_root = 0;
    /* The old tree goes only once the source's is held, as a map may be a copy of itself. */
    if ((shares && !(find_stored_root(db, source, &job.root) && tree_retain(db, job.root))) ||
        !find_root(db, name, &old_root) || !tree_release(db, old_root)) {
        return false;
    }
    int64_t seal = database_seal(name, version->number, version->idle_seconds, facts->hash);
    database_bind_name(db, SQL_ADD_MAP, name);
    return (shares ? put_difference(&job, stored_source) : put_everything(&job)) &&
           database_run(db, SQL_ADD_MAP,
                        NUMBERS(facts->width, facts->height, facts->tile_size, facts->origin.x,
                                facts->origin.y, job.root, version->number, (int64_t)facts->hash,
                                seal, version->idle_seconds));
}

bool save_deletion(const saver *out, const char *name) {
    int64_t root = 0;
    database_bind_name(out->db, SQL_DROP_MAP, name);
    return find_stored_root(out->db, name, &root) && tree_release(out->db, root) &&
           database_run(out->db, SQL_DROP_MAP, NO_NUMBERS);
}
