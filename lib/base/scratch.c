#include "lib/base/scratch.h"

#include <string.h>

#include "lib/base/shared.h"

enum { SMALLEST_BUFFER = 1024, PAGE_WORDS = 8000 };

struct tp_page {
    struct tp_page *next;
    uint64_t words[PAGE_WORDS];
};

tp_error tp_scratch_create(const tp_allocator *allocator, tp_scratch **scratch) {
    tp_allocator chosen;
    if (!scratch || !tp_allocator_choose(allocator, &chosen)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_scratch *made = chosen.allocate(chosen.context, sizeof *made);
    if (!made) {
        return TP_ERROR_MEMORY;
    }
    *made = (tp_scratch){.allocator = chosen, .work_limit = UINT64_MAX};
    *scratch = made;
    return TP_OK;
}

static void release(const tp_scratch *scratch, void *memory, size_t size) {
    if (memory) {
        scratch->allocator.release(scratch->allocator.context, memory, size);
    }
}

void tp_scratch_destroy(tp_scratch *scratch) {
    if (scratch) {
        tp_scratch_trim(scratch, 0);
        release(scratch, scratch, sizeof *scratch);
    }
}

static size_t arena_bytes(const tp_arena *arena) {
    size_t bytes = 0;
    for (const struct tp_page *page = arena->pages; page; page = page->next) {
        bytes += sizeof *page;
    }
    return bytes;
}

static void release_arena(const tp_scratch *scratch, tp_arena *arena) {
    while (arena->pages) {
        struct tp_page *page = arena->pages;
        arena->pages = page->next;
        release(scratch, page, sizeof *page);
    }
    arena->page = NULL;
}

static size_t bytes_held(const tp_scratch *scratch) {
    size_t bytes = 0;
    for (int id = 0; id < TP_BUFFER_COUNT; id++) {
        bytes += scratch->buffers[id].capacity;
    }
    return bytes + arena_bytes(&scratch->for_query) + arena_bytes(&scratch->for_search);
}

void tp_scratch_trim(tp_scratch *scratch, size_t keep_bytes) {
    if (bytes_held(scratch) <= keep_bytes) {
        return;
    }
    for (int id = 0; id < TP_BUFFER_COUNT; id++) {
        release(scratch, scratch->buffers[id].data, scratch->buffers[id].capacity);
        scratch->buffers[id] = (tp_buffer){0};
    }
    release_arena(scratch, &scratch->for_query);
    release_arena(scratch, &scratch->for_search);
    scratch->cell_bits = 0;
}

void tp_scratch_limit_work(tp_scratch *scratch, uint64_t work) {
    scratch->work = 0;
    scratch->work_limit = work ? work : UINT64_MAX;
}

static void *allocate(tp_scratch *scratch, size_t size) {
    void *memory = scratch->allocator.allocate(scratch->allocator.context, size);
    scratch->out_of_memory |= !memory;
    return memory;
}

void *tp_scratch_grow(tp_scratch *scratch, tp_buffer_id id, size_t bytes) {
    tp_buffer *buffer = &scratch->buffers[id];
    size_t capacity = bytes + SMALLEST_BUFFER;
    if (capacity < 2 * buffer->capacity) {
        capacity = 2 * buffer->capacity;
    }
    unsigned char *data = allocate(scratch, capacity);
    if (!data) {
        return NULL;
    }
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->capacity);
    }
    memset(data + buffer->capacity, 0, capacity - buffer->capacity);
    release(scratch, buffer->data, buffer->capacity);
    *buffer = (tp_buffer){data, capacity};
    return data;
}

void *tp_arena_take(tp_scratch *scratch, tp_arena *arena, size_t bytes) {
    size_t words = (bytes + 7) / 8;
    if (!arena->page || arena->page_used + words > PAGE_WORDS) {
        struct tp_page **next = arena->page ? &arena->page->next : &arena->pages;
        if (!*next) {
            *next = allocate(scratch, sizeof **next);
            if (!*next) {
                return NULL;
            }
            (*next)->next = NULL;
        }
        arena->page = *next;
        arena->page_used = 0;
    }
    arena->page_used += words;
    return &arena->page->words[arena->page_used - words];
}
