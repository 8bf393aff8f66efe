/* The memory of one request: handed out by bumping a pointer, and given back all at once.
 * An arena serves one thread at a time, and may be moved by copying the struct. */
#ifndef WIRE_ARENA_H
#define WIRE_ARENA_H

#include <tilepath.h>

typedef struct wire_arena {
    tp_allocator allocator;
    struct wire_arena_block *blocks;
    char *next;
    size_t room; /* bytes free at `next`: a multiple of the alignment */
    bool failed; /* an allocation has failed since the last reset */
} wire_arena;

#define WIRE_ARENA_ALIGNMENT 8

static inline size_t wire_arena_padded(size_t size) {
    return (size + WIRE_ARENA_ALIGNMENT - 1) & ~(size_t)(WIRE_ARENA_ALIGNMENT - 1);
}

/* Copies `allocator`, or gives malloc and free for NULL. */
tp_allocator wire_allocator_or_default(const tp_allocator *allocator);

/* Allocates nothing until it is used. A NULL allocator means malloc and free. */
void wire_arena_init(wire_arena *arena, const tp_allocator *allocator);

/* The slow half of wire_arena_allocate(): makes `room` more than `size`. */
bool wire_arena_grow(wire_arena *arena, size_t size);

/* Aligned for pointers, int64_t and double. NULL when the allocator refuses. */
static inline void *wire_arena_allocate(wire_arena *arena, size_t size) {
    if (size >= arena->room && !wire_arena_grow(arena, size)) {
        return NULL;
    }
    void *memory = arena->next;
    arena->next += wire_arena_padded(size);
    arena->room -= wire_arena_padded(size);
    return memory;
}

/* Ends the life of all that was allocated. Keeps one block of at most `keep_bytes` (1 MiB holds a
 * full batch), so that a run of like requests never calls the allocator. */
void wire_arena_reset(wire_arena *arena, size_t keep_bytes);

/* Gives everything back. The arena can still be used. */
void wire_arena_free(wire_arena *arena);

#endif
