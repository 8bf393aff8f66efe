/* `only` and `encoding`, which floods, fields and fields of view share. */
#ifndef TP_QUERY_LISTING_H
#define TP_QUERY_LISTING_H

#include "lib/base/scratch.h"

/* Here and below, `listing` may be NULL. */
bool tp_valid_listing(const tp_listing *listing, tp_space space, bool list);

static inline bool tp_has_only(const tp_listing *listing) {
    return listing && listing->has_only;
}

/* Cuts tiles that are in order of index down to those of `only`. False without memory. */
bool tp_keep_only(const tp_map *map, tp_scratch *scratch, const tp_listing *listing,
                  tp_point *tiles, uint32_t *count);

/* These give a finished result the encoding and the space that were asked for. */
tp_error tp_deliver_tiles(const tp_map *map, tp_scratch *scratch, const tp_listing *listing,
                          tp_space space, tp_tiles_result *result);
tp_error tp_deliver_field(const tp_map *map, tp_scratch *scratch, const tp_listing *listing,
                          tp_space space, tp_field_result *result);

#endif
