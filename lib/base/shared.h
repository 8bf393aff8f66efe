/* Reference-counted blocks, which versions of a map share across threads. */
#ifndef TP_BASE_SHARED_H
#define TP_BASE_SHARED_H

#include <stdatomic.h>
#include <tilepath.h>

/* The first member of each such block. */
typedef struct tp_shared {
    atomic_uint references;
    uint32_t size;
} tp_shared;

/* The caller's allocator, or malloc and free for NULL. False if it lacks a function. */
bool tp_allocator_choose(const tp_allocator *given, tp_allocator *chosen);

/* A block with one reference and the rest uncleared, or NULL. */
void *tp_shared_create(const tp_allocator *allocator, size_t size);

/* These three accept NULL. */
static inline void *tp_shared_retain(void *block) {
    if (block) {
        atomic_fetch_add_explicit(&((tp_shared *)block)->references, 1, memory_order_relaxed);
    }
    return block;
}

/* True for the last reference: the caller then releases what the block holds, and frees it. */
static inline bool tp_shared_drop(void *block) {
    return block && atomic_fetch_sub_explicit(&((tp_shared *)block)->references, 1,
                                              memory_order_acq_rel) == 1;
}

/* For blocks that hold no other. */
void tp_shared_release(const tp_allocator *allocator, void *block);

void tp_shared_free(const tp_allocator *allocator, void *block);

#endif
