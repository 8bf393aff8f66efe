/* The named maps and their versions. Any thread may call it, and no call waits for more than a
 * short lock. Readers take a reference to a version; the writers of one name take turns. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "server/store/history.h"

enum { STORE_NAME_SIZE = 65 }; /* with the NUL */
#define STORE_NEWEST 0         /* in place of a version's number */

typedef struct store store;
typedef struct store_slot store_slot;

/* Keeps `past_versions` per map besides the newest. `cleaners` may be NULL; if not, they must be
 * stopped before the store is destroyed. */
store *store_create(uint32_t past_versions, memory_account *account, workers *cleaners);
void store_destroy(store *maps);

/* Drops a reference that the store gave out. NULL is allowed. */
void store_release(store *maps, map_version *version);

/* Forgets the past version that was superseded longest ago, of whichever map, and frees it on this
 * thread. False when none is left. */
bool store_shed_history(store *maps);

bool store_has_history(store *maps);

/* After a write: sheds up to `most` past versions, while memory is short for history. */
void store_trim_history(store *maps, uint32_t most);

/* About what the maps would hold with no history, and not less. Its time follows that figure.
 * SIZE_MAX when out of memory. */
size_t store_measure_newest(store *maps);

size_t store_map_count(store *maps);

/* Counts the changes published so far, to all maps. */
uint64_t store_clock(store *maps);

/* ---- Reading ---- */

typedef enum store_found {
    STORE_FOUND,
    STORE_NO_SUCH_MAP,
    STORE_VERSION_AHEAD,
    STORE_VERSION_GONE
} store_found;

/* Where a map stood when it was looked up. */
typedef struct store_span {
    int64_t oldest, newest;
    uint64_t newest_hash;
    uint64_t clock; /* filled in even when there is no such map */
} store_span;

/* Gives references to version `number` and those after it: `*count` at most, and then how many.
 * `span` is filled in whenever the map exists. */
store_found store_read(store *maps, const char *name, int64_t number, map_version **versions,
                       uint32_t *count, store_span *span);

typedef struct store_entry {
    char name[STORE_NAME_SIZE];
    map_version *version; /* the newest, lent for the visit */
} store_entry;

/* Visits the maps whose names come after `after`, in byte order, until `visit` returns false. */
void store_list(store *maps, const char *after,
                bool (*visit)(void *context, const store_entry *entry), void *context);

/* ---- Watching for a change ---- */

typedef struct store_watcher {
    /* Called once, by the thread that publishes the change and under a lock. */
    void (*wake)(struct store_watcher *self);

    /* The rest is the store's. */
    struct store_watcher *next, **link; /* `link` is NULL when it is not watching */
} store_watcher;

/* False, and it is not watching, if `newest` is no longer the map's newest version. */
bool store_watch(store *maps, const char *name, const map_version *newest, store_watcher *watcher);

/* False if it has been woken already. */
bool store_unwatch(store *maps, const char *name, store_watcher *watcher);

/* ---- Expiry. Times are by uv_hrtime() ---- */

/* Starts the map's idle time again, if it has `idle_seconds`. */
void store_touch(store *maps, const char *name);

/* Whether the map has gone unused for its `idle_seconds`. */
bool store_is_idle(store *maps, const char *name);

/* Gives the names of up to `most` such maps, and returns how many. A name is given again a second
 * later if its map is still there. */
size_t store_find_idle(store *maps, char (*names)[STORE_NAME_SIZE], size_t most);

/* ---- Writing ---- */

typedef enum store_change_kind {
    STORE_EDIT,
    STORE_REPLACE,
    STORE_DELETE,
    STORE_NO_CHANGE /* an answer that only rests on store_current() */
} store_change_kind;

/* One writer's place in the queue for a name, and then its write. It must not move until its turn
 * has ended and its write is settled. */
typedef struct store_turn {
    task link;
    store_slot *slot;   /* NULL outside the queue */
    map_version *base;  /* what the writers ahead left, even if that is still pending */
    uint64_t rollbacks; /* the slot's, when `base` was taken */

    /* The write, with all its memory in hand. */
    store_slot *target;
    store_change_kind kind;
    map_version *version; /* NULL unless this is an edit or a replacement */
    const char *copy_of;
    history fresh; /* takes the place of the old history, unless this is an edit */

    /* Once it is settled. */
    const char *failure; /* why the journal could not keep it, or NULL */
    uint64_t changed_at; /* the clock's tick for its change, or 0 */
    uint64_t settled_at; /* the clock just afterwards, even if it changed nothing */
} store_turn;

typedef enum store_wait { STORE_YOUR_TURN, STORE_QUEUED, STORE_OUT_OF_MEMORY } store_wait;

/* After STORE_QUEUED the turn belongs to the store, until it is returned to whichever thread
 * served the writer ahead. */
store_wait store_begin_turn(store *maps, const char *name, store_turn *turn);

/* The version to build on, or NULL if there is no such map. It is lent until the turn ends. */
map_version *store_current(const store_turn *turn);

typedef struct store_change {
    store_change_kind kind;
    tp_map *map;       /* the new content, if any; borrowed */
    const char *edits; /* for an edit: its JSON list, for the changes feed */
    size_t edits_size;
    bool small_step;       /* for an edit: it touched little */
    const char *copy_of;   /* for a replacement: the map it came from; lent until it is settled */
    int64_t number;        /* for a replacement: its version, or 0 for the next */
    uint32_t idle_seconds; /* for a replacement. An edit keeps the map's */
} store_change;

typedef enum store_outcome {
    STORE_SETTLED,  /* published; the caller still has to end the turn */
    STORE_PENDING,  /* the turn has ended, and belongs to the journal */
    STORE_NO_MEMORY /* nothing has changed */
} store_outcome;

/* The one way in which a map changes. With STORE_PENDING, `*next` is as from store_end_turn(): the
 * next writer need not wait for the disk. */
store_outcome store_commit(store *maps, store_turn *turn, const store_change *change,
                           store_turn **next);

/* Returns the writer whose turn it now is, if any. The caller must see that it goes on. */
store_turn *store_end_turn(store *maps, store_turn *turn);

/* Adds a map at version `number`, before the store has a journal or is used by another thread.
 * False when out of memory. */
bool store_restore(store *maps, const char *name, tp_map *map, int64_t number,
                   uint32_t idle_seconds);

/* ---- For a journal, which decides whether each write stands ---- */

/* From now on writes are pending until settled. `submit` is called under a lock, in each map's
 * order, and must only queue the turn, for which `link` is free. */
void store_set_journal(store *maps, void (*submit)(void *journal, store_turn *turn), void *journal);

const char *store_written_name(const store_turn *turn);

/* True if it was built on a write that has since failed, and so must fail too. */
bool store_is_doomed(const store_turn *turn);

/* Publishes a pending write, or undoes it if its `failure` is set. One thread settles them all, in
 * the order submitted. */
void store_settle(store *maps, store_turn *turn);

#endif
