#include "proto/codec/arena.h"

#include <stdlib.h>

enum { FIRST_BLOCK = 16 << 10, LARGEST_STEP = 1 << 20 };

struct wire_arena_block {
    struct wire_arena_block *older;
    size_t size; /* this header included */
};
typedef struct wire_arena_block block;
_Static_assert(sizeof(block) % WIRE_ARENA_ALIGNMENT == 0,
               "what follows the header must be aligned");

static void *system_allocate(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void system_release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

tp_allocator wire_allocator_or_default(const tp_allocator *allocator) {
    return allocator ? *allocator : (tp_allocator){system_allocate, system_release, NULL};
}

void wire_arena_init(wire_arena *arena, const tp_allocator *allocator) {
    *arena = (wire_arena){.allocator = wire_allocator_or_default(allocator)};
}

static void start_block(wire_arena *arena, block *newest) {
    newest->older = arena->blocks;
    arena->blocks = newest;
    arena->next = (char *)(newest + 1);
    arena->room = newest->size - sizeof(block);
}

bool wire_arena_grow(wire_arena *arena, size_t size) {
    /* Growing fourfold soon gives one block that holds a whole request, for a reset to keep. */
    size_t step = FIRST_BLOCK;
    if (arena->blocks) {
        step = arena->blocks->size < LARGEST_STEP / 4 ? arena->blocks->size * 4 : LARGEST_STEP;
    }
    size_t needed = sizeof(block) + wire_arena_padded(size + 1);
    size_t block_size = needed > step ? needed : step;
    block *added = size < SIZE_MAX / 2
                       ? arena->allocator.allocate(arena->allocator.context, block_size)
                       : NULL;
    if (!added) {
        arena->failed = true;
        return false;
    }
    added->size = block_size;
    start_block(arena, added);
    return true;
}

void wire_arena_reset(wire_arena *arena, size_t keep_bytes) {
    block *kept = NULL;
    while (arena->blocks) {
        block *newest = arena->blocks;
        arena->blocks = newest->older;
        if (!kept && newest->size <= keep_bytes) {
            kept = newest;
        } else {
            arena->allocator.release(arena->allocator.context, newest, newest->size);
        }
    }
    *arena = (wire_arena){.allocator = arena->allocator};
    if (kept) {
        start_block(arena, kept);
    }
}

void wire_arena_free(wire_arena *arena) {
    wire_arena_reset(arena, 0);
}
