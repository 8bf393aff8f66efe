/* How a map's portals join its regions. A *zone* is a region in which a usable portal begins or
 * ends; one is usable if both of its ends are open. */
#ifndef TP_MAP_ZONES_H
#define TP_MAP_ZONES_H

#include "lib/map/portals.h"
#include "lib/map/regions.h"

/* Ends a list, and stands for no zone. */
#define TP_NO_ZONE UINT16_MAX
#define TP_NO_PORTAL UINT16_MAX
#define TP_MOST_ZONES (2 * TP_LIMIT_PORTALS)
_Static_assert(TP_MOST_ZONES < TP_NO_ZONE, "zones and portals are numbered in 16 bits");

/* In these two, each array is by end: see tp_end. */
typedef struct tp_zone {
    tp_region region;
    uint16_t first[2]; /* the first portal with that end here */
    uint32_t exit_count;
} tp_zone;
_Static_assert(sizeof(tp_zone) == sizeof(tp_region) + 8, "a pool compares zones as bytes");

typedef struct tp_zone_link {
    uint16_t zone[2]; /* TP_NO_ZONE if the portal is not usable */
    uint16_t next[2]; /* the next portal with that end in the same zone */
} tp_zone_link;

typedef struct tp_zones {
    tp_shared shared;
    uint32_t count, table_mask;
    tp_zone_link *links; /* by portal */
    uint16_t *table;     /* a hash table from regions to zones */
    tp_zone each[];
} tp_zones;

/* For a map with portals. NULL without memory. */
tp_zones *tp_zones_create(const tp_map *map);

uint16_t tp_zone_of(const tp_zones *zones, tp_region region);

#endif
