#include "lib/base/shared.h"

#include <stdlib.h>

static void *allocate_with_libc(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void release_with_libc(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

bool tp_allocator_choose(const tp_allocator *given, tp_allocator *chosen) {
    *chosen = given ? *given : (tp_allocator){allocate_with_libc, release_with_libc, NULL};
    return chosen->allocate && chosen->release;
}

void *tp_shared_create(const tp_allocator *allocator, size_t size) {
    tp_shared *shared = allocator->allocate(allocator->context, size);
    if (shared) {
        atomic_init(&shared->references, 1);
        shared->size = (uint32_t)size;
    }
    return shared;
}

void tp_shared_free(const tp_allocator *allocator, void *block) {
    allocator->release(allocator->context, block, ((tp_shared *)block)->size);
}

void tp_shared_release(const tp_allocator *allocator, void *block) {
    if (tp_shared_drop(block)) {
        tp_shared_free(allocator, block);
    }
}
