/* The named maps and their versions. Any thread may call it, and no call waits for more than a
 * short lock. Readers take a reference to a version; the writers of one name take turns. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "server/store/version.h"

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

/* ---- Writing ---- */

/* One writer's place in the queue for a name. It must not move until its turn has ended. */
typedef struct store_turn {
    task link;
    store_slot *slot; /* NULL outside the queue */
} store_turn;

typedef enum store_wait { STORE_YOUR_TURN, STORE_QUEUED, STORE_OUT_OF_MEMORY } store_wait;

/* After STORE_QUEUED the turn belongs to the store, until store_end_turn() returns it to whichever
 * thread served the writer ahead. */
store_wait store_begin_turn(store *maps, const char *name, store_turn *turn);

/* The newest version, or NULL if there is no such map. It is lent until the next commit. */
map_version *store_current(const store_turn *turn);

typedef enum store_change_kind { STORE_EDIT, STORE_REPLACE, STORE_DELETE } store_change_kind;

typedef struct store_change {
    store_change_kind kind;
    tp_map *map;       /* the new content, unless deleting; borrowed */
    const char *edits; /* for an edit: its JSON list, for the changes feed */
    size_t edits_size;
    bool small_step; /* for an edit: it touched little */
} store_change;

/* The one way in which a map changes. False when out of memory, and then nothing has. */
bool store_commit(store *maps, const store_turn *turn, const store_change *change);

/* Returns the writer whose turn it now is, if any. The caller must see that it goes on. */
store_turn *store_end_turn(store *maps, store_turn *turn);

#endif
