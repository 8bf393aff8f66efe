/* Tiles that differ are painted in rectangles of one value. Those that would make too small a
 * rectangle are *loose*: they are gathered, and painted in one list for each value. */
#include "server/record/difference.h"

#include <stdlib.h>

#include "server/base/map_edits.h"
#include "server/record/transcript.h"

enum {
    BLOCK_TILES = TP_BLOCK_SIDE * TP_BLOCK_SIDE,
    LEAST_IN_RECT = 8, /* a rectangle takes about as much text as so many loose tiles */
    MOST_LOOSE = WIRE_LIMIT_EDIT_TILES,
    KIND_SHIFT = 16
};

_Static_assert(WIRE_LIMIT_EDIT_AREA / BLOCK_TILES >= WIRE_LIMIT_EDITS, "any rectangles fit a call");
_Static_assert(3 * MOST_LOOSE + 16 * WIRE_LIMIT_EDITS <= WIRE_LIMIT_JSON_VALUES, "and any lists");

typedef struct differ {
    wire_buffer *out;
    size_t most_bytes;
    const char *name;
    const tp_map *present_map, *wanted_map;

    /* One block, in rows of its own width. A value is a tile with its kind. */
    tp_rect area;
    uint32_t present[BLOCK_TILES], wanted[BLOCK_TILES];

    uint32_t loose_count, edit_count;
    uint64_t loose[MOST_LOOSE]; /* the value, then y and x in 16 bits each */
    tp_point points[MOST_LOOSE];
    tp_edit edits[WIRE_LIMIT_EDITS]; /* of the next call */
    tp_edit portal_edits[MOST_PORTAL_EDITS];
} differ;

static bool has_room(const differ *self) {
    return self->out->length <= self->most_bytes;
}

static void end_call(differ *self) {
    if (self->edit_count > 0) {
        transcribe_edits(self->out, self->name, self->edits, self->edit_count);
    }
    self->edit_count = 0;
}

static void add_edit(differ *self, tp_edit edit) {
    self->edits[self->edit_count++] = edit;
    if (self->edit_count == WIRE_LIMIT_EDITS) {
        end_call(self);
    }
}

static tp_edit paint(tp_rect area, uint32_t value) {
    return edit_to_set(area, (tp_tile)value, (uint8_t)(value >> KIND_SHIFT));
}

static int compare_words(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void paint_loose_tiles(differ *self) {
    qsort(self->loose, self->loose_count, sizeof *self->loose, compare_words);
    for (uint32_t i = 0; i < self->loose_count;) {
        uint32_t value = (uint32_t)(self->loose[i] >> 32);
        tp_edit edit = paint((tp_rect){0}, value);
        edit.shape = TP_SHAPE_TILES;
        edit.tiles = &self->points[i];
        for (; i < self->loose_count && self->loose[i] >> 32 == value; i++, edit.tile_count++) {
            uint64_t word = self->loose[i];
            self->points[i] = (tp_point){(uint16_t)word, (uint16_t)(word >> 16)};
        }
        add_edit(self, edit);
    }
    self->loose_count = 0;
    end_call(self);
}

static void read_values(const tp_map *map, tp_rect area, uint32_t *values) {
    tp_tile tiles[BLOCK_TILES];
    uint8_t kinds[BLOCK_TILES];
    tp_map_read(map, area, tiles);
    tp_map_read_kinds(map, area, kinds);
    for (int32_t i = 0; i < area.width * area.height; i++) {
        values[i] = (uint32_t)kinds[i] << KIND_SHIFT | tiles[i];
    }
}

/* How many tiles from `at`, up to `most`, are to have `value`. */
static int32_t run_length(const differ *self, int32_t at, int32_t most, uint32_t value) {
    int32_t length = 0;
    while (length < most && self->wanted[at + length] == value) {
        length++;
    }
    return length;
}

/* Sees to the block's tile at `x`, `y`, and maybe to others that come after it. */
static void paint_from(differ *self, int32_t x, int32_t y) {
    tp_rect area = self->area;
    int32_t at = y * area.width + x;
    uint32_t value = self->wanted[at];
    tp_rect rect = {area.x + x, area.y + y, run_length(self, at, area.width - x, value), 1};
    while (y + rect.height < area.height &&
           run_length(self, at + rect.height * area.width, rect.width, value) == rect.width) {
        rect.height++;
    }
    int32_t differing = 0;
    for (int32_t i = 0; i < rect.width * rect.height; i++) {
        differing += self->present[at + i / rect.width * area.width + i % rect.width] != value;
    }
    if (differing < LEAST_IN_RECT) {
        self->loose[self->loose_count++] =
            (uint64_t)value << 32 | (uint64_t)rect.y << 16 | (uint64_t)rect.x;
        return;
    }
    for (int32_t i = 0; i < rect.width * rect.height; i++) {
        self->present[at + i / rect.width * area.width + i % rect.width] = value;
    }
    add_edit(self, paint(rect, value));
}

static bool paint_block(void *context, tp_rect area) {
    differ *self = context;
    self->area = area;
    read_values(self->present_map, area, self->present);
    read_values(self->wanted_map, area, self->wanted);
    for (int32_t at = 0; at < area.width * area.height; at++) {
        if (self->present[at] != self->wanted[at]) {
            paint_from(self, at % area.width, at / area.width);
        }
    }
    if (self->loose_count + BLOCK_TILES > MOST_LOOSE) {
        paint_loose_tiles(self);
    }
    return has_room(self);
}

bool transcribe_difference(wire_buffer *out, const char *name, const tp_map *present,
                           const tp_map *wanted, size_t most_bytes) {
    differ *self = malloc(sizeof *self);
    if (!self) {
        return false;
    }
    self->out = out;
    self->most_bytes = most_bytes;
    self->name = name;
    self->present_map = present;
    self->wanted_map = wanted;
    self->loose_count = self->edit_count = 0;
    tp_map_diff(present, wanted, paint_block, self);
    uint32_t portal_count = 0;
    const tp_portal *portals = tp_map_portals(wanted, &portal_count);
    uint32_t count = edits_to_set_portals(present, portals, portal_count, self->portal_edits);
    for (uint32_t i = 0; i < count; i++) {
        add_edit(self, self->portal_edits[i]);
    }
    paint_loose_tiles(self);
    bool fits = has_room(self);
    free(self);
    return fits;
}
