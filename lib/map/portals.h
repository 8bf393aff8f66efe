/* A map's portals: a list that never changes, which versions share until an edit makes another. */
#ifndef TP_MAP_PORTALS_H
#define TP_MAP_PORTALS_H

#include "lib/base/sort.h"
#include "lib/map/map.h"
#include "lib/map/place.h"

#define TP_PORTAL_BITS 12
_Static_assert(TP_LIMIT_PORTALS == 1 << TP_PORTAL_BITS, "an entry ends in a portal's number");

/* Which end of its portals a search comes to first: going forwards, that is `from`. */
typedef enum tp_end { TP_FROM_END, TP_TO_END } tp_end;

typedef struct tp_portals {
    tp_shared shared;
    uint32_t count;
    const tp_portal *items;                   /* in order of `from`, then of `to` */
    const tp_point *froms;                    /* likewise */
    uint64_t chunks[2][TP_MAX_CHUNKS_ACROSS]; /* by end: a bit for each chunk that has one */
    uint64_t entries[]; /* by end, sorted: the place of that end, of the other, and the number */
} tp_portals;

/* Some portals, in order of their near ends and then of their far ones. */
typedef struct tp_portal_range {
    const uint64_t *next, *end;
} tp_portal_range;

static inline tp_point tp_near_end(uint64_t entry) {
    return tp_place_point((uint32_t)(entry >> (TP_PLACE_BITS + TP_PORTAL_BITS)));
}

static inline tp_point tp_far_end(uint64_t entry) {
    return tp_place_point((uint32_t)(entry >> TP_PORTAL_BITS));
}

static inline uint32_t tp_portal_number(uint64_t entry) {
    return (uint32_t)(entry % TP_LIMIT_PORTALS);
}

/* Whether the chunk of a tile of the map has such an end. `portals` may be NULL, for none. */
static inline bool tp_chunk_has_portals(const tp_portals *portals, tp_end near, tp_point at) {
    return portals &&
           tp_has_bit(portals->chunks[near][at.y >> TP_CHUNK_SHIFT], at.x >> TP_CHUNK_SHIFT);
}

/* Those whose near end has a place from `first` to `last`. */
tp_portal_range tp_portals_between(const tp_portals *portals, tp_end near, uint32_t first,
                                   uint32_t last);

/* The portal between two tiles of the map, or NULL. `portals` may be NULL. */
const tp_portal *tp_find_portal(const tp_portals *portals, tp_point from, tp_point to);

bool tp_valid_portal_ends(const tp_map *map, tp_point from, tp_point to);

/* ---- Making a list ---- */

typedef struct tp_portal_draft {
    uint32_t count;
    uint64_t words[TP_LIMIT_PORTALS]; /* sorted: the place of `from`, of `to`, and the cost */
} tp_portal_draft;

void tp_portal_draft_begin(tp_portal_draft *draft, const tp_portals *from);

/* False if the list breaks a rule. */
bool tp_portal_draft_read(tp_portal_draft *draft, const tp_map *map, const tp_portal *portals,
                          uint32_t count);

/* False if the draft is full. */
bool tp_portal_draft_connect(tp_portal_draft *draft, tp_point from, tp_point to, int32_t cost);
void tp_portal_draft_disconnect(tp_portal_draft *draft, tp_point from, tp_point to);

/* Gives the draft's portals to a map that is being made, mends its hash, and adds the number that
 * differ to `changed`. False without memory. */
bool tp_portal_draft_commit(const tp_portal_draft *draft, tp_map *map, uint32_t *changed);

#endif
