/* Sets of positions, a bit each, for a search's own use. All are empty when it begins. */
#ifndef TP_SEARCH_MARKS_H
#define TP_SEARCH_MARKS_H

#include <string.h>

#include "lib/movement/model.h"
#include "lib/query/listing.h"

typedef enum tp_mark {
    TP_MARK_SEEN,
    TP_MARK_SEALED,
    TP_MARK_CANDIDATE,
    TP_MARK_WANTED,
    TP_MARK_COUNT
} tp_mark;

typedef struct tp_chunk_marks {
    uint64_t stamp;
    uint64_t *sets[TP_MARK_COUNT]; /* NULL while empty */
    uint64_t due_rows;             /* this and `entered` are for shortest/flooding.c */
    bool entered;
} tp_chunk_marks;

/* Needed once in a query, before any call below. False without memory. */
static inline bool tp_marks_begin(tp_scratch *scratch) {
    return tp_scratch_buffer(scratch, TP_BUFFER_MARKS, TP_SLOT_COUNT * sizeof(tp_chunk_marks));
}

static inline tp_chunk_marks *tp_chunk_marks_at(const tp_model *model, tp_point at) {
    const tp_scratch *scratch = model->scratch;
    tp_chunk_marks *marks = scratch->buffers[TP_BUFFER_MARKS].data;
    marks += tp_slot_index(at.x, at.y);
    if (TP_RARELY(marks->stamp != scratch->search_stamp)) {
        *marks = (tp_chunk_marks){.stamp = scratch->search_stamp};
    }
    return marks;
}

/* The set's rows in the chunk that holds `at`, or NULL without memory. */
static inline uint64_t *tp_marks(const tp_model *model, tp_mark set, tp_point at) {
    uint64_t **marks = &tp_chunk_marks_at(model, at)->sets[set];
    if (TP_RARELY(!*marks)) {
        uint64_t *rows = tp_scratch_take(model->scratch, TP_PLANE_BYTES);
        *marks = rows ? memset(rows, 0, TP_PLANE_BYTES) : NULL;
    }
    return *marks;
}

/* Marks a position. False if it was marked already. */
static inline bool tp_mark_once(const tp_model *model, tp_mark set, tp_point at) {
    uint64_t *marks = tp_marks(model, set, at);
    if (!marks || tp_has_bit(marks[at.y & 63], at.x)) {
        return false;
    }
    marks[at.y & 63] |= tp_bit(at.x);
    return true;
}

static inline bool tp_is_marked(const tp_model *model, tp_mark set, tp_point at) {
    const uint64_t *marks = tp_chunk_marks_at(model, at)->sets[set];
    return marks && tp_has_bit(marks[at.y & 63], at.x);
}

/* Puts the open positions of `only` in TP_MARK_WANTED and counts them, or gives UINT32_MAX if the
 * listing has no `only`. */
static inline uint32_t tp_mark_only(const tp_model *model, const tp_listing *listing) {
    if (!tp_has_only(listing)) {
        return UINT32_MAX;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < listing->only_count; i++) {
        count += tp_model_open(model, listing->only[i]) &&
                 tp_mark_once(model, TP_MARK_WANTED, listing->only[i]);
    }
    return count;
}

#endif
