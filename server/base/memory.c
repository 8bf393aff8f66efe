#include "server/base/memory.h"

#include <stdlib.h>

void *memory_allocate(memory_account *account, size_t size) {
    void *memory = malloc(size);
    if (memory) {
        atomic_fetch_add_explicit(&account->used, size, memory_order_relaxed);
    }
    return memory;
}

void memory_release(memory_account *account, void *memory, size_t size) {
    if (memory) {
        atomic_fetch_sub_explicit(&account->used, size, memory_order_relaxed);
        free(memory);
    }
}

static void *allocate(void *account, size_t size) {
    return memory_allocate(account, size);
}

static void release(void *account, void *memory, size_t size) {
    memory_release(account, memory, size);
}

tp_allocator memory_allocator(memory_account *account) {
    return (tp_allocator){.allocate = allocate, .release = release, .context = account};
}
