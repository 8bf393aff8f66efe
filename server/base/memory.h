/* --max-memory: one limit over maps, their history and the requests in flight.
 *
 *     0                                       13/16     7/8              31/32   1
 *     |  maps and history                       |  maps  |  any request    | small |
 *
 * Requests may also use whatever the maps leave free. Nothing here frees history: a write that
 * has succeeded does that, so that one which is refused, or a read, costs nobody theirs. */
#ifndef SERVER_BASE_MEMORY_H
#define SERVER_BASE_MEMORY_H

#include <stdatomic.h>

#include <tilepath.h>

/* All zeroes is an empty account with no limit. It must outlive everything made with it. */
typedef struct memory_account {
    atomic_size_t used;     /* by maps and their history */
    atomic_size_t building; /* of that, by maps that are still being made */
    atomic_size_t requests;
    atomic_size_t scratch; /* of that, by searches */
    atomic_size_t peak;    /* of all, since freed memory was last returned to the system */
    atomic_size_t overdrafts;

    size_t limit;
    /* Finishes freeing something, or returns false. It is needed with a limit. */
    bool (*reclaim)(void *context);
    void *context;
} memory_account;

/* By maps and requests together. */
size_t memory_in_use(const memory_account *account);

/* What has been freed, and not yet returned to the system. */
size_t memory_freed(const memory_account *account);

/* Whether so much has been freed that memory_return_freed() is worth its time. */
bool memory_has_freed_much(const memory_account *account);

/* Has malloc give its free pages back to the system. It may take milliseconds. */
void memory_return_freed(memory_account *account);

/* ---- Maps ---- */

tp_allocator memory_allocator(memory_account *account);

/* After the calling thread has made a map with that allocator, or failed to. */
void memory_end_building(memory_account *account);

/* For the store's own records. These count, but are never refused for the limit. */
void *memory_allocate(memory_account *account, size_t size);
void memory_release(memory_account *account, void *memory, size_t size);

/* Whether the maps are within their share. */
bool memory_admit_write(memory_account *account);

size_t memory_used_by_finished_maps(const memory_account *account);

/* Whether those have passed the share that history may fill. */
bool memory_is_short_for_history(const memory_account *account);

/* The most that the maps may hold beside a request of `own` bytes. It is 0 if other requests hold
 * so much that they would lower it. */
size_t memory_room_for_maps(const memory_account *account, size_t own);

/* ---- Requests ---- */

/* What one request holds. It starts as zeroes but for `account`, and one thread uses it at a time.
 */
typedef struct memory_holder {
    memory_account *account;
    size_t held;
    bool overdraws;
} memory_holder;

/* A buffer up to this size is part of its connection, and is neither counted nor refused. That is
 * enough to read a request and say no. */
enum { MEMORY_UNCOUNTED_BYTES = 4096 };

tp_allocator memory_request_allocator(memory_holder *holder);

/* Claims are small or large. Large ones leave some of the limit to small ones, and between them
 * leave half of what is free to the maps. */
enum { MEMORY_SMALL_BYTES = 64 * 1024 };
bool memory_claim(memory_holder *holder, size_t size, bool small);
void memory_unclaim(memory_holder *holder, size_t size);

/* Whether a large claim could be met now; and whether it could once other requests have ended. */
bool memory_can_claim(const memory_holder *holder, size_t size);
bool memory_could_claim(const memory_account *account, size_t size);

/* An upload's needs are unknown until it is decoded, and history must not go for one that is then
 * refused. So while any holder has an overdraft, the total may pass the limit by a seventh. */
void memory_begin_overdraft(memory_holder *holder);
void memory_end_overdraft(memory_holder *holder);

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
