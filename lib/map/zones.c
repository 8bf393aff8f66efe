#include "lib/map/zones.h"

#include <string.h>

/* The region's place in the table, or the empty one that it would take. */
static uint16_t *find(const tp_zones *zones, tp_region region) {
    tp_square square = region.square;
    uint32_t key =
        (uint32_t)(region.label << 15 | square.level << 12 | square.chunk_y << 6 | square.chunk_x);
    for (uint32_t slot = key * 0x9E3779B9U >> 16;; slot++) {
        uint16_t *zone = &zones->table[slot & zones->table_mask];
        if (*zone == TP_NO_ZONE || tp_same_region(zones->each[*zone].region, region)) {
            return zone;
        }
    }
}

uint16_t tp_zone_of(const tp_zones *zones, tp_region region) {
    return *find(zones, region);
}

static void link_end(tp_zones *zones, uint16_t portal, tp_end end, tp_region region) {
    uint16_t *found = find(zones, region);
    if (*found == TP_NO_ZONE) {
        *found = (uint16_t)zones->count++;
        zones->each[*found] = (tp_zone){region, {TP_NO_PORTAL, TP_NO_PORTAL}, 0};
    }
    tp_zone *zone = &zones->each[*found];
    zones->links[portal].zone[end] = *found;
    zones->links[portal].next[end] = zone->first[end];
    zone->first[end] = portal;
    zone->exit_count += end == TP_FROM_END;
}

tp_zones *tp_zones_create(const tp_map *map) {
    const tp_portals *portals = map->portals;
    uint32_t ends = 2 * portals->count;
    uint32_t table_size = 4U << tp_highest_bit(ends);
    size_t links_and_table = portals->count * sizeof(tp_zone_link) + table_size * sizeof(uint16_t);
    tp_zones *zones =
        tp_shared_create(&map->allocator, sizeof *zones + ends * sizeof(tp_zone) + links_and_table);
    if (!zones) {
        return NULL;
    }
    zones->count = 0;
    zones->table_mask = table_size - 1;
    zones->links = memset(&zones->each[ends], 0xFF, links_and_table);
    zones->table = (uint16_t *)&zones->links[portals->count];
    for (uint32_t i = 0; i < portals->count; i++) {
        const tp_portal *portal = &portals->items[i];
        if (!tp_map_is_solid(map, portal->from) && !tp_map_is_solid(map, portal->to)) {
            link_end(zones, (uint16_t)i, TP_FROM_END, tp_region_at(map, portal->from));
            link_end(zones, (uint16_t)i, TP_TO_END, tp_region_at(map, portal->to));
        }
    }
    return zones;
}
