/* To compare every pair of maps would take too long. So each map has a few *marks*: its hash, and
 * those of short pieces of rows at fixed places. It is compared with the first map that had each
 * of its marks, and with the last few maps. */
#include "server/record/relatives.h"

#include <stdlib.h>

#include "server/base/map_edits.h"

enum { PIECES = 32, MARKS = PIECES + 1, RECENT_MAPS = 4 };

typedef struct mark_slot {
    uint32_t mark;
    uint32_t map; /* its number, or 0 in an empty slot */
} mark_slot;

typedef struct seen_map {
    store_entry entry;
    uint32_t compared_with; /* the number of the last map that it was */
} seen_map;

struct relatives {
    seen_map *maps; /* by a number from 1 */
    uint32_t count;
    mark_slot *slots; /* open addressing, at most half full */
    size_t slot_count;
};

relatives *relatives_create(size_t map_count) {
    relatives *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->slot_count = map_count * MARKS * 2 + 1;
    self->slots = calloc(self->slot_count, sizeof *self->slots);
    self->maps = calloc(map_count + 1, sizeof *self->maps);
    if (!self->slots || !self->maps) {
        relatives_destroy(self);
        return NULL;
    }
    return self;
}

void relatives_destroy(relatives *self) {
    if (self) {
        free(self->slots);
        free(self->maps);
        free(self);
    }
}

static uint64_t mix(uint64_t hash, int32_t value) {
    hash = (hash + (uint32_t)value + 1) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

static uint32_t mark_of_piece(const tp_map *map, int32_t number) {
    const tp_map_facts *facts = tp_map_describe(map);
    int32_t width = facts->width < TP_BLOCK_SIDE ? facts->width : TP_BLOCK_SIDE;
    /* The pieces go down the map in order, and across it in a scatter. */
    tp_rect piece = {(facts->width - width) * (number * 13 % PIECES) / PIECES,
                     facts->height * number / PIECES, width, 1};
    tp_tile tiles[TP_BLOCK_SIDE];
    uint8_t kinds[TP_BLOCK_SIDE];
    tp_map_read(map, piece, tiles);
    tp_map_read_kinds(map, piece, kinds);
    const int32_t place[] = {number,           facts->width,    facts->height,
                             facts->tile_size, facts->origin.x, facts->origin.y};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof place / sizeof *place; i++) {
        hash = mix(hash, place[i]);
    }
    for (int32_t x = 0; x < width; x++) {
        hash = mix(hash, kinds[x] << 16 | tiles[x]);
    }
    return (uint32_t)hash;
}

/* The first map with the mark, which is the newest if no other had it. */
static uint32_t claim_mark(relatives *self, uint32_t mark) {
    size_t at = mark % self->slot_count;
    while (self->slots[at].map != 0 && self->slots[at].mark != mark) {
        at = (at + 1) % self->slot_count;
    }
    if (self->slots[at].map == 0) {
        self->slots[at] = (mark_slot){mark, self->count};
    }
    return self->slots[at].map;
}

typedef struct search {
    const store_entry *nearest;
    int32_t least, blocks; /* how many differ: in the nearest, and so far in this one */
} search;

static bool count_block(void *context, tp_rect block) {
    (void)block;
    search *state = context;
    return ++state->blocks < state->least;
}

static void compare(relatives *self, uint32_t number, search *state) {
    seen_map *other = &self->maps[number];
    if (other->compared_with == self->count) {
        return;
    }
    other->compared_with = self->count;
    const tp_map *ours = self->maps[self->count].entry.version->map;
    const tp_map *theirs = other->entry.version->map;
    if (!same_frame(tp_map_describe(ours), tp_map_describe(theirs))) {
        return;
    }
    uint32_t count = 0;
    state->blocks = tp_map_portals(ours, &count) != tp_map_portals(theirs, &count);
    tp_map_diff(theirs, ours, count_block, state);
    if (state->blocks < state->least) {
        state->least = state->blocks;
        state->nearest = &other->entry;
    }
}

const store_entry *relatives_add(relatives *self, const store_entry *entry) {
    uint32_t number = ++self->count;
    self->maps[number] = (seen_map){*entry, number};
    const tp_map *map = entry->version->map;
    search state = {.least = INT32_MAX};
    compare(self, claim_mark(self, (uint32_t)tp_map_describe(map)->hash), &state);
    for (int32_t piece = 0; piece < PIECES; piece++) {
        compare(self, claim_mark(self, mark_of_piece(map, piece)), &state);
    }
    for (uint32_t back = 1; back <= RECENT_MAPS && back < number; back++) {
        compare(self, number - back, &state);
    }
    return state.nearest;
}
