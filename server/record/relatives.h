/* Finds, among the maps seen so far, one that is much like the next. */
#ifndef SERVER_RECORD_RELATIVES_H
#define SERVER_RECORD_RELATIVES_H

#include "server/store/store.h"

typedef struct relatives relatives;

/* With room for `map_count` maps. NULL when out of memory. */
relatives *relatives_create(size_t map_count);
void relatives_destroy(relatives *self);

/* Adds a map, whose version must outlive `self`. Returns the nearest that it finds of the earlier
 * maps with the same size and place in the world, or NULL. */
const store_entry *relatives_add(relatives *self, const store_entry *entry);

#endif
