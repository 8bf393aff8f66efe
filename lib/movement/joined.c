#include "lib/movement/joined.h"

#include <string.h>

enum { PORTALS_PER_TICK = 4 };

static tp_touched touched_at(const tp_map *map, tp_point at) {
    tp_touched found;
    found.count = 0;
    if (!tp_map_is_solid(map, at)) {
        found.regions[found.count++] = tp_region_at(map, at);
        return found;
    }
    for (int32_t move = 0; move < TP_FIRST_DIAGONAL; move++) {
        tp_point beside = tp_offset(at, tp_moves[move]);
        if (!tp_map_is_solid(map, beside)) {
            found.regions[found.count++] = tp_region_at(map, beside);
        }
    }
    return found;
}

static bool follow_portals(tp_joined *joined, const tp_model *model, uint16_t first) {
    const tp_zones *zones = model->region_map->zones;
    uint16_t *found =
        tp_scratch_buffer(model->scratch, TP_BUFFER_ZONES, 2 * sizeof *found * zones->count);
    if (!found) {
        return false;
    }
    uint16_t *ranks = memset(&found[zones->count], 0xFF, zones->count * sizeof *ranks);
    uint16_t count = 0;
    uint32_t followed = 0;
    ranks[first] = count;
    found[count++] = first;
    for (uint16_t taken = 0; taken < count; taken++) {
        for (uint16_t portal = zones->each[found[taken]].first[TP_FROM_END]; portal != TP_NO_PORTAL;
             portal = zones->links[portal].next[TP_FROM_END], followed++) {
            uint16_t zone = zones->links[portal].zone[TP_TO_END];
            if (ranks[zone] == TP_NO_ZONE) {
                ranks[zone] = count;
                found[count++] = zone;
            }
        }
    }
    tp_scratch_count_ticks(model->scratch, followed / PORTALS_PER_TICK);
    joined->zones = found;
    joined->zone_count = count;
    joined->ranks = ranks;
    return true;
}

bool tp_joined_begin(tp_joined *joined, const tp_model *model, tp_point start) {
    const tp_map *map = model->region_map;
    joined->start = start;
    joined->touched = touched_at(map, start);
    joined->anywhere = model->diagonal == TP_DIAGONAL_ALWAYS ||
                       (model->opened_solid && (model->unit_size > 1 || map->portals));
    joined->uses_portals = map->portals != NULL;
    joined->zone_count = 0;
    if (!map->portals || joined->anywhere) {
        return true;
    }
    uint16_t zone = tp_zone_of(map->zones, joined->touched.regions[0]);
    joined->uses_portals = zone != TP_NO_ZONE && map->zones->each[zone].exit_count > 0;
    return !joined->uses_portals || follow_portals(joined, model, zone);
}

uint16_t tp_joined_rank(const tp_joined *joined, const tp_model *model, tp_point at) {
    const tp_map *map = model->region_map;
    uint16_t zone = tp_zone_of(map->zones, tp_region_at(map, at));
    return zone == TP_NO_ZONE ? TP_NO_ZONE : joined->ranks[zone];
}

bool tp_may_reach(const tp_joined *joined, const tp_model *model, tp_point goal) {
    if (joined->anywhere) {
        return true;
    }
    if (joined->uses_portals) {
        return tp_joined_rank(joined, model, goal) != TP_NO_ZONE;
    }
    tp_touched end = touched_at(model->region_map, goal);
    tp_point start = joined->start;
    bool may = model->opened_solid && tp_abs(start.x - goal.x) + tp_abs(start.y - goal.y) <= 1;
    for (int32_t i = 0; i < joined->touched.count; i++) {
        for (int32_t j = 0; j < end.count; j++) {
            may |= tp_same_region(joined->touched.regions[i], end.regions[j]);
        }
    }
    return may;
}
