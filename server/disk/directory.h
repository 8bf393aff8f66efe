/* Takes possession of a data directory: locks it, vets and loads it, and only then writes to it. */
#ifndef SERVER_DISK_DIRECTORY_H
#define SERVER_DISK_DIRECTORY_H

#include "server/disk/database.h"
#include "server/store/store.h"

typedef struct directory {
    const char *path; /* as the operator gave it */
    int lock;         /* the directory's own descriptor, or -1 */
    database db;
} directory;

/* False if it cannot, having said why on stderr. It must be closed either way. */
bool directory_open(directory *self, const char *path, store *maps, const tp_allocator *allocator);
void directory_close(directory *self);

#endif
