#include "lib/map/portals.h"

#include <string.h>

#include "lib/base/check.h"
#include "lib/map/hash.h"

enum { COST_BITS = 8, NEAR_SHIFT = TP_PLACE_BITS + TP_PORTAL_BITS };

static uint64_t both_places(tp_point first, tp_point second) {
    return (uint64_t)tp_place(first) << TP_PLACE_BITS | tp_place(second);
}

tp_portal_range tp_portals_between(const tp_portals *portals, tp_end near, uint32_t first,
                                   uint32_t last) {
    uint32_t count = portals->count;
    const uint64_t *entries = &portals->entries[near == TP_TO_END ? count : 0];
    tp_portal_range range = {
        &entries[tp_lower_bound(entries, count, (uint64_t)first << NEAR_SHIFT)], NULL};
    for (range.end = range.next; range.end < &entries[count] && *range.end >> NEAR_SHIFT <= last;) {
        range.end++;
    }
    return range;
}

const tp_portal *tp_find_portal(const tp_portals *portals, tp_point from, tp_point to) {
    if (!tp_chunk_has_portals(portals, TP_FROM_END, from)) {
        return NULL;
    }
    uint64_t ends = both_places(from, to);
    uint32_t i = tp_lower_bound(portals->entries, portals->count, ends << TP_PORTAL_BITS);
    return i < portals->count && portals->entries[i] >> TP_PORTAL_BITS == ends ? &portals->items[i]
                                                                               : NULL;
}

bool tp_valid_portal_ends(const tp_map *map, tp_point from, tp_point to) {
    return tp_map_has_tile(map, from.x, from.y) && tp_map_has_tile(map, to.x, to.y) &&
           tp_max(tp_abs(from.x - to.x), tp_abs(from.y - to.y)) >= 2;
}

const tp_portal *tp_map_portals(const tp_map *map, uint32_t *count) {
    *count = map->portals ? map->portals->count : 0;
    return map->portals ? map->portals->items : NULL;
}

static uint64_t word_of(tp_portal portal) {
    return both_places(portal.from, portal.to) << COST_BITS | (uint32_t)portal.cost;
}

static tp_portal portal_of(uint64_t word) {
    return (tp_portal){.from = tp_place_point((uint32_t)(word >> (TP_PLACE_BITS + COST_BITS))),
                       .to = tp_place_point((uint32_t)(word >> COST_BITS)),
                       .cost = (uint8_t)word};
}

void tp_portal_draft_begin(tp_portal_draft *draft, const tp_portals *from) {
    draft->count = from ? from->count : 0;
    for (uint32_t i = 0; i < draft->count; i++) {
        draft->words[i] = word_of(from->items[i]);
    }
}

bool tp_portal_draft_read(tp_portal_draft *draft, const tp_map *map, const tp_portal *portals,
                          uint32_t count) {
    if (count > TP_LIMIT_PORTALS || (count > 0 && !portals)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!tp_valid_portal_ends(map, portals[i].from, portals[i].to) ||
            !tp_within(portals[i].cost, 0, TP_LIMIT_COST) || !TP_UNUSED(portals[i].reserved)) {
            return false;
        }
        draft->words[i] = word_of(portals[i]);
    }
    draft->count = count;
    tp_sort_words(draft->words, count);
    bool distinct = true;
    for (uint32_t i = 1; i < count; i++) {
        distinct &= draft->words[i - 1] >> COST_BITS != draft->words[i] >> COST_BITS;
    }
    return distinct;
}

void tp_portal_draft_disconnect(tp_portal_draft *draft, tp_point from, tp_point to) {
    uint64_t ends = both_places(from, to);
    uint32_t i = tp_lower_bound(draft->words, draft->count, ends << COST_BITS);
    if (i < draft->count && draft->words[i] >> COST_BITS == ends) {
        draft->count--;
        memmove(&draft->words[i], &draft->words[i + 1], (draft->count - i) * sizeof(uint64_t));
    }
}

bool tp_portal_draft_connect(tp_portal_draft *draft, tp_point from, tp_point to, int32_t cost) {
    tp_portal_draft_disconnect(draft, from, to);
    if (draft->count == TP_LIMIT_PORTALS) {
        return false;
    }
    uint64_t word = word_of((tp_portal){.from = from, .to = to, .cost = cost});
    uint32_t i = tp_lower_bound(draft->words, draft->count, word);
    memmove(&draft->words[i + 1], &draft->words[i], (draft->count++ - i) * sizeof word);
    draft->words[i] = word;
    return true;
}

/* Walks the old list and the new together. Returns how many pairs of ends differ. */
static uint32_t account(const tp_portal_draft *draft, tp_map *map) {
    uint32_t old_count;
    const tp_portal *old = tp_map_portals(map, &old_count);
    uint32_t changed = 0;
    for (uint32_t i = 0, j = 0; i < old_count || j < draft->count;) {
        uint64_t before = i < old_count ? word_of(old[i]) : UINT64_MAX;
        uint64_t after = j < draft->count ? draft->words[j] : UINT64_MAX;
        if (before >> COST_BITS <= after >> COST_BITS) {
            map->facts.hash -= tp_hash_portal(map->facts.width, old[i++]);
        }
        if (after >> COST_BITS <= before >> COST_BITS) {
            map->facts.hash += tp_hash_portal(map->facts.width, portal_of(draft->words[j++]));
        }
        changed += before != after;
    }
    return changed;
}

static tp_portals *freeze(const tp_portal_draft *draft, const tp_allocator *allocator) {
    uint32_t count = draft->count;
    size_t bytes_each = 2 * sizeof(uint64_t) + sizeof(tp_portal) + sizeof(tp_point);
    tp_portals *made = tp_shared_create(allocator, sizeof *made + count * bytes_each);
    if (!made) {
        return NULL;
    }
    tp_portal *items = (tp_portal *)&made->entries[2 * count];
    tp_point *froms = (tp_point *)&items[count];
    memset(made->chunks, 0, sizeof made->chunks);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = portal_of(draft->words[i]);
        froms[i] = items[i].from;
        const tp_point ends[2] = {items[i].from, items[i].to};
        for (uint32_t near = 0; near < 2; near++) {
            made->entries[near * count + i] =
                both_places(ends[near], ends[1 - near]) << TP_PORTAL_BITS | i;
            made->chunks[near][ends[near].y >> TP_CHUNK_SHIFT] |=
                tp_bit(ends[near].x >> TP_CHUNK_SHIFT);
        }
    }
    tp_sort_words(&made->entries[count], count);
    made->count = count;
    made->items = items;
    made->froms = froms;
    return made;
}

bool tp_portal_draft_commit(const tp_portal_draft *draft, tp_map *map, uint32_t *changed) {
    uint32_t differing = account(draft, map);
    if (differing == 0) {
        return true;
    }
    *changed += differing;
    tp_shared_release(&map->allocator, map->portals);
    map->portals = draft->count ? freeze(draft, &map->allocator) : NULL;
    return map->portals || draft->count == 0;
}
