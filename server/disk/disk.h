/* Keeps a store's maps in a directory, so that a write is durable before anyone can see it. */
#ifndef SERVER_DISK_DISK_H
#define SERVER_DISK_DISK_H

#include "server/store/store.h"

typedef struct disk disk;

/* Loads what the directory holds into `maps`, which must be empty and not yet in use, and starts
 * the writer thread. That thread calls `resume` for each write that store_commit() left pending,
 * once it is settled. NULL if it cannot, having said why on stderr. */
disk *disk_open(const char *path, store *maps, const tp_allocator *allocator,
                void (*resume)(store_turn *turn));

/* Once no more writes can come, and before the store's cleaners stop. NULL is allowed. */
void disk_close(disk *self);

#endif
