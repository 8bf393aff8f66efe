#include "lib/search/cells.h"

/* A table at most a quarter full seldom needs a second probe. */
enum { FEWEST_BITS = 11, CACHED_BITS = 16, SPARE_BITS = 2, REHASH_WORK = 15 };

/* Moving a large table is slow, so it leaps to the size of the map if that costs little memory. */
enum { LONGEST_LEAP = 3, LARGEST_LEAP_BITS = 21 };

/* A vector load may start at the last cell. */
enum { OVERHANG = 3 };

typedef struct moved_cell {
    uint64_t cell;
    uint32_t parent;
} moved_cell;

static uint32_t capacity_for(const tp_cells *table, int32_t bits) {
    uint32_t mask = ((uint32_t)1 << bits) - 1;
    return bits < table->map_bits ? mask >> SPARE_BITS : mask + TP_CELLS_MOST_RESERVED;
}

/* Takes buffers for a table of 2^bits, leaving the present table usable if that fails. */
static bool take_buffers(tp_cells *table, int32_t bits) {
    size_t size = (size_t)1 << bits;
    tp_scratch *scratch = table->scratch;
    uint64_t *cells =
        tp_scratch_buffer(scratch, TP_BUFFER_CELLS, (size + OVERHANG) * sizeof *cells);
    table->cells = cells ? cells : table->cells;
    uint32_t *parents = tp_scratch_buffer(scratch, TP_BUFFER_PARENTS, size * sizeof *parents);
    table->parents = parents ? parents : table->parents;
    uint32_t *used = tp_scratch_buffer(scratch, TP_BUFFER_CELLS_USED,
                                       (capacity_for(table, bits) + 1) * sizeof *used);
    table->used = used ? used : table->used;
    return cells && parents && used;
}

static void set_size(tp_cells *table, int32_t bits) {
    table->bits = bits;
    table->count = 0;
    table->mask = ((uint32_t)1 << bits) - 1;
    table->capacity = capacity_for(table, bits);
    /* The golden ratio keeps rows well apart. Any other odd number serves for probing. */
    table->row_stride =
        bits < table->map_bits ? 0x9E3779B9U >> (32 - bits) | 1 : (uint32_t)table->map_stride;
    table->probe_stride = 0x6A09E667U >> (32 - bits) | 1;
}

bool tp_cells_begin(tp_cells *table, tp_scratch *scratch, const tp_map *map) {
    const tp_map_facts *facts = tp_map_describe(map);
    /* An odd number of cache lines to a row, so that a column does not crowd one set of them. */
    int32_t stride = (facts->width + 7) / 8 * 8 | 8;
    *table = (tp_cells){.scratch = scratch,
                        .map_stride = stride,
                        .map_bits = tp_highest_bit((uint64_t)stride * (uint64_t)facts->height) + 1};
    set_size(table, tp_max(scratch->cell_bits, FEWEST_BITS));
    return take_buffers(table, table->bits);
}

bool tp_cells_grow(tp_cells *table) {
    uint32_t count = table->count;
    bool leaps = table->bits >= CACHED_BITS &&
                 table->map_bits <= tp_min(table->bits + LONGEST_LEAP, LARGEST_LEAP_BITS);
    int32_t bits = leaps ? table->map_bits : table->bits + 1;
    moved_cell *moved = tp_scratch_buffer(table->scratch, TP_BUFFER_REHASH, count * sizeof *moved);
    if (!moved || !take_buffers(table, bits)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = table->used[i];
        moved[i] = (moved_cell){table->cells[slot], table->parents[slot]};
        table->cells[slot] = 0;
    }
    set_size(table, bits);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = tp_cells_find(table, tp_cell_point(moved[i].cell));
        tp_cells_store(table, slot, moved[i].cell);
        table->parents[slot] = moved[i].parent;
    }
    tp_scratch_spend(table->scratch, (uint64_t)count * REHASH_WORK);
    return true;
}

void tp_cells_end(tp_cells *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        table->cells[table->used[i]] = 0;
    }
    /* The next search is likely to be much like this one, and a small table stays in the cache. */
    bool too_large = table->count < table->mask / 64;
    table->scratch->cell_bits = too_large ? tp_min(table->bits - 1, CACHED_BITS) : table->bits;
}
