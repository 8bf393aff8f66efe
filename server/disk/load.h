/* Builds every stored map again, and checks it against its hash. */
#ifndef SERVER_DISK_LOAD_H
#define SERVER_DISK_LOAD_H

#include "server/disk/database.h"
#include "server/store/store.h"

/* On failure, `culprit` names the map at fault, or is empty. */
bool load_maps(database *db, store *maps, const tp_allocator *allocator,
               char culprit[STORE_NAME_SIZE]);

#endif
