/* An allocator that keeps count of what it has handed out. */
#ifndef SERVER_BASE_MEMORY_H
#define SERVER_BASE_MEMORY_H

#include <stdatomic.h>

#include <tilepath.h>

typedef struct memory_account {
    atomic_size_t used;
} memory_account;

/* `account` must outlive everything made with the allocator. */
tp_allocator memory_allocator(memory_account *account);

void *memory_allocate(memory_account *account, size_t size);
void memory_release(memory_account *account, void *memory, size_t size);

#endif
