/* What a search knows of each position that it has reached: a hash table that grows with the
 * search, not the map. Neighbours in a row are neighbours in the table, which is all 0 between
 * searches. */
#ifndef TP_SEARCH_CELLS_H
#define TP_SEARCH_CELLS_H

#include "lib/base/scratch.h"
#include "lib/movement/moves.h"

/* A cell is a position's tag above a value of this many bits. `cell ^ tag` is the value if the cell
 * is that position's, and higher than any value if not, so one comparison says "new or better". */
#define TP_VALUE_BITS 39
#define TP_NO_VALUE ((uint64_t)1 << TP_VALUE_BITS)
_Static_assert(TP_PLACE_BITS + 1 + TP_VALUE_BITS <= 64, "a cell holds a tag and a value");

typedef struct tp_cells {
    tp_scratch *scratch;
    uint64_t *cells;
    uint32_t *parents; /* a second word for each cell, never cleared */
    uint32_t *used;    /* the slots to clear */
    uint32_t count, capacity;
    uint32_t mask, row_stride, probe_stride;
    int32_t bits;
    int32_t map_stride, map_bits; /* a table this large holds the whole map, row by row */
} tp_cells;

/* These two return false without memory. tp_cells_end() is needed either way. */
bool tp_cells_begin(tp_cells *table, tp_scratch *scratch, const tp_map *map);
bool tp_cells_grow(tp_cells *table);
void tp_cells_end(tp_cells *table);

#define TP_CELLS_MOST_RESERVED 256

/* Makes room for `more` positions, up to the limit above. Slots found before are then stale. */
static inline bool tp_cells_reserve(tp_cells *table, uint32_t more) {
    return !TP_RARELY(table->count + more > table->capacity) || tp_cells_grow(table);
}

static inline uint64_t tp_cell_tag(tp_point at) {
    return (uint64_t)(tp_place(at) + 1) << TP_VALUE_BITS;
}

static inline tp_point tp_cell_point(uint64_t cell) {
    return tp_place_point((uint32_t)(cell >> TP_VALUE_BITS) - 1);
}

/* Where a position belongs, before the mask is applied. */
static inline uint32_t tp_cells_home(const tp_cells *table, tp_point at) {
    return (uint32_t)at.x + (uint32_t)at.y * table->row_stride;
}

/* The position's slot, or the empty one that it would take. */
TP_INLINE uint32_t tp_cells_find(const tp_cells *table, tp_point at) {
    uint64_t tag = tp_cell_tag(at);
    uint32_t slot = tp_cells_home(table, at) & table->mask;
    for (;; slot = (slot + table->probe_stride) & table->mask) {
        uint64_t cell = table->cells[slot];
        uint64_t own = cell ^ tag;
        /* Empty or its own, asked as one question: which of the two it is cannot be predicted. */
        if (!TP_RARELY((own < cell ? own : cell) >= TP_NO_VALUE)) {
            return slot;
        }
    }
}

/* At least TP_NO_VALUE if the position has none. */
static inline uint64_t tp_cells_value(const tp_cells *table, tp_point at) {
    return table->cells[tp_cells_find(table, at)] ^ tp_cell_tag(at);
}

TP_INLINE void tp_cells_store(tp_cells *table, uint32_t slot, uint64_t cell) {
    uint32_t count = table->count;
    table->used[count] = slot;
    table->count = count + (table->cells[slot] == 0);
    table->cells[slot] = cell;
}

#endif
