/* The memory of one request: handed out by bumping a pointer, and given back all at once.
 * An arena serves one thread at a time, and may be moved by copying the struct. */
#ifndef WIRE_ARENA_H
#define WIRE_ARENA_H

#include <tilepath.h>

typedef struct wire_arena {
    tp_allocator allocator;
    struct wire_arena_block *blocks;
    char *next;
    size_t room; /* bytes free at `next` */
    bool failed; /* an allocation has failed since the last reset */
} wire_arena;

/* Copies `allocator`, or gives malloc and free for NULL. */
tp_allocator wire_allocator_or_default(const tp_allocator *allocator);

/* Allocates nothing until it is used. A NULL allocator means malloc and free. */
void wire_arena_init(wire_arena *arena, const tp_allocator *allocator);

/* Aligned for pointers, int64_t and double. NULL when the allocator refuses. */
void *wire_arena_allocate(wire_arena *arena, size_t size);

/* Ends the life of all that was allocated. Keeps one block of at most `keep_bytes` (1 MiB holds a
 * full batch), so that a run of like requests never calls the allocator. */
void wire_arena_reset(wire_arena *arena, size_t keep_bytes);

/* Gives everything back. The arena can still be used. */
void wire_arena_free(wire_arena *arena);

#endif
