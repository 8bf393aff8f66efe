#include "lib/search/cells.h"

/* A table at most a quarter full seldom needs a second probe. */
enum { FEWEST_BITS = 11, MOST_BITS_TO_START = 16, SPARE_BITS = 2, REHASH_WORK = 15 };

/* A vector load may start at the last cell. */
enum { OVERHANG = 3 };

typedef struct moved_cell {
    uint64_t cell;
    uint32_t parent;
} moved_cell;

/* Takes buffers for a table of 2^bits, leaving the present table usable if that fails. */
static bool take_buffers(tp_cells *table, int32_t bits) {
    size_t size = (size_t)1 << bits;
    tp_scratch *scratch = table->scratch;
    uint64_t *cells =
        tp_scratch_buffer(scratch, TP_BUFFER_CELLS, (size + OVERHANG) * sizeof *cells);
    table->cells = cells ? cells : table->cells;
    uint32_t *parents = tp_scratch_buffer(scratch, TP_BUFFER_PARENTS, size * sizeof *parents);
    table->parents = parents ? parents : table->parents;
    uint32_t *used =
        tp_scratch_buffer(scratch, TP_BUFFER_CELLS_USED, (size >> SPARE_BITS) * sizeof *used);
    table->used = used ? used : table->used;
    return cells && parents && used;
}

static void set_size(tp_cells *table, int32_t bits) {
    table->bits = bits;
    table->count = 0;
    table->mask = ((uint32_t)1 << bits) - 1;
    table->capacity = table->mask >> SPARE_BITS;
    /* The golden ratio keeps rows well apart. Any other odd number serves for probing. */
    table->row_stride = 0x9E3779B9U >> (32 - bits) | 1;
    table->probe_stride = 0x6A09E667U >> (32 - bits) | 1;
}

bool tp_cells_begin(tp_cells *table, tp_scratch *scratch) {
    *table = (tp_cells){.scratch = scratch};
    set_size(table, tp_max(scratch->cell_bits, FEWEST_BITS));
    return take_buffers(table, table->bits);
}

bool tp_cells_grow(tp_cells *table) {
    uint32_t count = table->count;
    int32_t bits = table->bits + 1;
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
    int32_t bits = table->bits - (table->count < table->capacity / 16);
    table->scratch->cell_bits = tp_min(bits, MOST_BITS_TO_START);
}
