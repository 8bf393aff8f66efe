/* The map while rules paint it. Each field of a cell holds the rank of the last rule that sets it:
 * its place in the list, from 1. So the level is walked once, in any order, however many rules
 * there are. */
#ifndef WIRE_CANVAS_H
#define WIRE_CANVAS_H

#include "proto/codec/draft.h"
#include "proto/import/rules/rule.h"

/* What the rules that select one thing do together. All zeroes if none does. */
typedef union level_stamp {
    uint8_t ranks[WIRE_PAINT_FIELDS];
    uint32_t any;
} level_stamp;

void level_stamp_add(level_stamp *stamp, const level_rule *rules, uint32_t index);

typedef struct level_canvas {
    uint8_t *walls;         /* two ranks a cell, in the map's own tiles: solid, then opaque */
    uint8_t *costs, *kinds; /* NULL if no rule sets them */
} level_canvas;

/* The map's size is known by now. */
bool level_canvas_open(level_canvas *canvas, const wire_import *import, const level_rule *rules,
                       uint32_t count);

static inline void level_raise(uint8_t *rank, uint8_t other) {
    *rank = other > *rank ? other : *rank;
}

static inline void level_canvas_paint(level_canvas canvas, size_t cell, level_stamp stamp) {
    level_raise(&canvas.walls[2 * cell], stamp.ranks[WIRE_PAINT_SOLID]);
    level_raise(&canvas.walls[2 * cell + 1], stamp.ranks[WIRE_PAINT_OPAQUE]);
    if (canvas.costs) {
        level_raise(&canvas.costs[cell], stamp.ranks[WIRE_PAINT_COST]);
    }
    if (canvas.kinds) {
        level_raise(&canvas.kinds[cell], stamp.ranks[WIRE_PAINT_KIND]);
    }
}

/* Turns the ranks into the map's tiles and kinds. */
void level_canvas_close(level_canvas canvas, const wire_import *import, const level_rule *rules,
                        uint32_t count);

#endif
