/* Writes changes into the database, inside the caller's transaction. */
#ifndef SERVER_DISK_SAVE_H
#define SERVER_DISK_SAVE_H

#include "server/disk/blocks.h"
#include "server/disk/database.h"
#include "server/store/version.h"

typedef struct saver {
    database *db;
    ZSTD_CCtx *packer;
} saver;

/* `stored` is what the database holds for `name` now. */
bool save_edit(const saver *out, const char *name, const map_version *version,
               const tp_map *stored);

/* Makes or replaces a map. It shares all the blocks that it can with the map named `source`, for
 * which the database holds `stored_source` now; that may be NULL. */
bool save_map(const saver *out, const char *name, const map_version *version, const char *source,
              const tp_map *stored_source);

bool save_deletion(const saver *out, const char *name);

#endif
