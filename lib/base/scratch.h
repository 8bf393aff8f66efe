/* A thread's working memory: numbered buffers that only grow, and the count of work done. */
#ifndef TP_BASE_SCRATCH_H
#define TP_BASE_SCRATCH_H

#include <tilepath.h>

#include "lib/base/bits.h"

typedef enum tp_buffer_id {
    TP_BUFFER_RESULT, /* the main array of any result */
    TP_BUFFER_WAYPOINTS,
    TP_BUFFER_TRACE,
    TP_BUFFER_OPENED,
    TP_BUFFER_MODEL,
    TP_BUFFER_BLOCKED,
    TP_BUFFER_JUMP_GROUND,
    TP_BUFFER_GOALS,
    TP_BUFFER_TARGETS,
    TP_BUFFER_CANDIDATES,
    TP_BUFFER_CELLS,
    TP_BUFFER_CELLS_USED,
    TP_BUFFER_PARENTS,
    TP_BUFFER_REHASH,
    TP_BUFFER_RUNS,
    TP_BUFFER_BUCKETS,
    TP_BUFFER_QUEUE,
    TP_BUFFER_HEAP,
    TP_BUFFER_PAUSED,
    TP_BUFFER_BLOCKS,
    TP_BUFFER_FLOOD,
    TP_BUFFER_AVOID,
    TP_BUFFER_ZONES,
    TP_BUFFER_ANCHORS,
    TP_BUFFER_RANGE,
    TP_BUFFER_HOPS,
    TP_BUFFER_WORLD,
    TP_BUFFER_SORTING,
    TP_BUFFER_ENCODED,
    TP_BUFFER_MARKS,
    TP_BUFFER_HELD,
    TP_BUFFER_CLASSES,
    TP_BUFFER_AGENTS,
    TP_BUFFER_OCCUPANCY,
    TP_BUFFER_GATHERINGS,
    TP_BUFFER_GATHERED,
    TP_BUFFER_CHAIN,
    TP_BUFFER_UNITS,
    TP_BUFFER_SIGHT, /* the first of those that sight/ names */
    TP_BUFFER_COUNT = TP_BUFFER_SIGHT + 8
} tp_buffer_id;

typedef struct tp_buffer {
    void *data;
    size_t capacity;
} tp_buffer;

typedef struct tp_arena {
    struct tp_page *pages, *page; /* all of them, and the one being filled */
    size_t page_used;
} tp_arena;

struct tp_scratch {
    tp_allocator allocator;
    uint64_t work, work_limit;
    tp_buffer buffers[TP_BUFFER_COUNT];
    tp_arena for_query, for_search; /* a crowd's query makes many searches */
    uint64_t search_stamp;
    uint32_t ticks;     /* work that `shortest` has yet to count as steps: see search/ticks.h */
    uint64_t stamp;     /* counts up, to tell a query's table entries from older ones */
    int32_t cell_bits;  /* the size of table that suited the last search */
    bool out_of_memory; /* set by any failed request, so that a search need only ask once */
};

void *tp_scratch_grow(tp_scratch *scratch, tp_buffer_id id, size_t bytes);

/* The buffer, with at least `bytes`, or NULL without memory. It may move, but keeps its content
 * between calls and between queries. Bytes never written are 0, as are all after a trim. */
static inline void *tp_scratch_buffer(tp_scratch *scratch, tp_buffer_id id, size_t bytes) {
    tp_buffer *buffer = &scratch->buffers[id];
    return bytes < buffer->capacity ? buffer->data : tp_scratch_grow(scratch, id, bytes);
}

void *tp_arena_take(tp_scratch *scratch, tp_arena *arena, size_t bytes);

/* Uncleared memory, at most 32 KiB, or NULL. It stays in place until the next search begins or, if
 * it is kept, the next query. */
static inline void *tp_scratch_take(tp_scratch *scratch, size_t bytes) {
    return tp_arena_take(scratch, &scratch->for_search, bytes);
}

static inline void *tp_scratch_keep(tp_scratch *scratch, size_t bytes) {
    return tp_arena_take(scratch, &scratch->for_query, bytes);
}

static inline void tp_scratch_begin_search(tp_scratch *scratch) {
    scratch->for_search.page = NULL;
    scratch->search_stamp = ++scratch->stamp;
    scratch->ticks = 0;
}

static inline void tp_scratch_begin_query(tp_scratch *scratch) {
    scratch->for_query.page = NULL;
    scratch->out_of_memory = false;
    tp_scratch_begin_search(scratch);
}

/* Counts about `nanoseconds` of work. False means: give up with TP_ERROR_WORK_LIMIT. */
static inline bool tp_scratch_spend(tp_scratch *scratch, uint64_t nanoseconds) {
    scratch->work += nanoseconds;
    return scratch->work <= scratch->work_limit;
}

enum { TP_TICK_WORK = 10 };

/* Spends work that, in a `shortest`, also counts towards its steps. */
static inline void tp_scratch_count_ticks(tp_scratch *scratch, uint32_t ticks) {
    scratch->ticks += ticks;
    scratch->work += (uint64_t)ticks * TP_TICK_WORK;
}

static inline tp_error tp_scratch_error(const tp_scratch *scratch) {
    if (scratch->out_of_memory) {
        return TP_ERROR_MEMORY;
    }
    return scratch->work > scratch->work_limit ? TP_ERROR_WORK_LIMIT : TP_OK;
}

/* Spends, and says whether a search may go on. If not, tp_scratch_error() has the cause. */
static inline bool tp_scratch_proceed(tp_scratch *scratch, uint64_t nanoseconds) {
    return tp_scratch_spend(scratch, nanoseconds) && !scratch->out_of_memory;
}

#endif
