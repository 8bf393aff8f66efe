/* --max-memory: one limit over maps, their history and the requests in flight.
 *
 * An eighth of it is kept for requests, so that a server full of maps still answers queries and
 * deletions. Large requests may not take the last thirty-second, so that they cannot starve small
 * ones. Before anything is refused, `reclaim` is asked for memory. */
#ifndef SERVER_BASE_MEMORY_H
#define SERVER_BASE_MEMORY_H

#include <stdatomic.h>

#include <tilepath.h>

/* All zeroes is an empty account with no limit. It must outlive everything made with it. */
typedef struct memory_account {
    atomic_size_t used; /* by maps and their history */
    atomic_size_t requests;

    size_t limit;
    bool (*reclaim)(void *context); /* frees something, or returns false; needed with a limit */
    void *context;
} memory_account;

/* ---- Maps ---- */

tp_allocator memory_allocator(memory_account *account);

/* For the store's own records. These count, but neither reclaim nor refuse for the limit. */
void *memory_allocate(memory_account *account, size_t size);
void memory_release(memory_account *account, void *memory, size_t size);

/* Reclaims until the maps are within their share. False if they cannot be. */
bool memory_admit_write(memory_account *account);

/* ---- Requests ---- */

tp_allocator memory_request_allocator(memory_account *account);

/* Grows a request's claim from `held` bytes to `wanted`. */
bool memory_claim(memory_account *account, size_t held, size_t wanted);

/* Whether that claim could be met once the other requests have ended. */
bool memory_could_claim(const memory_account *account, size_t wanted);

/* A claim that is never refused. */
void memory_take(memory_account *account, size_t size);
void memory_give_back(memory_account *account, size_t size);

/* Requests hold so much that none should keep buffers for later. */
bool memory_is_tight(const memory_account *account);

/* ---- A thread's working memory for queries ---- */

/* What the default budget needs is the thread's own, so that such a query is never refused. The
 * larger pieces count as a request's. */
tp_error memory_create_scratch(memory_account *account, tp_scratch **scratch);

/* Between queries: frees it if it has grown too large to keep. */
void memory_trim_scratch(const memory_account *account, tp_scratch *scratch);

#endif
