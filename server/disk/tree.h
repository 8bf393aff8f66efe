/* A stored map is a tree of nodes, which maps share by counting their uses:
 *
 *     root -+- a strip for each row of blocks --- a block of tiles for each column
 *           +- a block of profiles
 *           +- a block of portals
 *
 * A node that is shared is copied before it is changed. Node 0 stands for an absent one, which is
 * open ground or an empty list. */
#ifndef SERVER_DISK_TREE_H
#define SERVER_DISK_TREE_H

#include "server/disk/blocks.h"
#include "server/disk/database.h"

/* A child's place in its parent. Those before PROFILES_PLACE are rows or columns. */
enum { PROFILES_PLACE = 64, PORTALS_PLACE, PLACE_COUNT };

_Static_assert(TP_LIMIT_SIDE <= PROFILES_PLACE * TP_BLOCK_SIDE, "every row has a place");

bool tree_read_children(database *db, int64_t parent, int64_t children[PLACE_COUNT]);

/* That of node 0 is empty. */
bool tree_read_block(database *db, int64_t node, packed_block *out);

bool tree_retain(database *db, int64_t node);

/* The last use takes with it all that nothing else uses. */
bool tree_release(database *db, int64_t node);

/* Exchanges one use of `*node` for a node with the same children that has no other. */
bool tree_unshare(database *db, int64_t *node);

/* These change `parent`, which must not be shared. A NULL `packed` removes the block. */
bool tree_unshare_child(database *db, int64_t parent, int32_t place, int64_t *child);
bool tree_put_block(database *db, int64_t parent, int32_t place, const packed_block *packed);

#endif
