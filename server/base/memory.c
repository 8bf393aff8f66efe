#include "server/base/memory.h"

#include <stdlib.h>

enum {
    REQUESTS_SHARE = 8,
    SMALL_REQUESTS_SHARE = 32,
    SMALL_BYTES = 64 * 1024,
    OWN_SCRATCH_BYTES = 1 << 20,
    KEPT_SCRATCH_BYTES = 8 << 20,
    REFUSAL_BYTES = 4096 /* enough to read a request and say no, so never itself refused */
};

static size_t load(const atomic_size_t *counter) {
    return atomic_load_explicit(counter, memory_order_relaxed);
}

/* What is left of the limit beside `taken`. */
static size_t left(const memory_account *account, size_t taken) {
    return taken < account->limit ? account->limit - taken : 0;
}

static size_t at_least_reserve(const memory_account *account, size_t size) {
    size_t reserve = account->limit / REQUESTS_SHARE;
    return size > reserve ? size : reserve;
}

static size_t room_for_maps(const memory_account *account) {
    return left(account, at_least_reserve(account, load(&account->requests)));
}

static size_t room_for_small_requests(const memory_account *account) {
    return at_least_reserve(account, left(account, load(&account->used)));
}

static size_t room_for_large_requests(const memory_account *account) {
    return room_for_small_requests(account) - account->limit / SMALL_REQUESTS_SHARE;
}

static bool add_within(memory_account *account, atomic_size_t *counter, size_t size,
                       size_t (*room_for)(const memory_account *)) {
    if (account->limit == 0) {
        atomic_fetch_add_explicit(counter, size, memory_order_relaxed);
        return true;
    }
    /* What could never fit must not cost the history. */
    if (size > left(account, account->limit / SMALL_REQUESTS_SHARE)) {
        return false;
    }
    for (bool may_reclaim = true;;) {
        size_t held = load(counter);
        if (held + size <= room_for(account)) {
            if (atomic_compare_exchange_weak(counter, &held, held + size)) {
                return true;
            }
        } else if (may_reclaim) {
            /* Even after a false, look again: another thread may have freed the last of it. */
            may_reclaim = account->reclaim(account->context);
        } else {
            return false;
        }
    }
}

/* Allocates what has been added to `counter` already. */
static void *allocate_counted(atomic_size_t *counter, size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        atomic_fetch_sub_explicit(counter, size, memory_order_relaxed);
    }
    return memory;
}

/* ---- Maps ---- */

void *memory_allocate(memory_account *account, size_t size) {
    atomic_fetch_add_explicit(&account->used, size, memory_order_relaxed);
    return allocate_counted(&account->used, size);
}

void memory_release(memory_account *account, void *memory, size_t size) {
    if (memory) {
        free(memory);
        atomic_fetch_sub_explicit(&account->used, size, memory_order_relaxed);
    }
}

bool memory_admit_write(memory_account *account) {
    return add_within(account, &account->used, 0, room_for_maps);
}

static void *allocate_for_map(void *context, size_t size) {
    memory_account *account = context;
    return add_within(account, &account->used, size, room_for_maps)
               ? allocate_counted(&account->used, size)
               : NULL;
}

static void release_for_map(void *account, void *memory, size_t size) {
    memory_release(account, memory, size);
}

tp_allocator memory_allocator(memory_account *account) {
    return (tp_allocator){allocate_for_map, release_for_map, account};
}

/* ---- Requests ---- */

void memory_take(memory_account *account, size_t size) {
    atomic_fetch_add_explicit(&account->requests, size, memory_order_relaxed);
}

void memory_give_back(memory_account *account, size_t size) {
    atomic_fetch_sub_explicit(&account->requests, size, memory_order_relaxed);
}

bool memory_claim(memory_account *account, size_t held, size_t wanted) {
    if (wanted <= REFUSAL_BYTES) {
        memory_take(account, wanted - held);
        return true;
    }
    return add_within(account, &account->requests, wanted - held,
                      wanted <= SMALL_BYTES ? room_for_small_requests : room_for_large_requests);
}

bool memory_could_claim(const memory_account *account, size_t wanted) {
    return wanted + SMALL_BYTES <= room_for_large_requests(account);
}

bool memory_is_tight(const memory_account *account) {
    return account->limit > 0 && load(&account->requests) > account->limit / SMALL_REQUESTS_SHARE;
}

static void *allocate_for_request(void *context, size_t size) {
    memory_account *account = context;
    return memory_claim(account, 0, size) ? allocate_counted(&account->requests, size) : NULL;
}

static void release_for_request(void *account, void *memory, size_t size) {
    free(memory);
    memory_give_back(account, size);
}

tp_allocator memory_request_allocator(memory_account *account) {
    return (tp_allocator){allocate_for_request, release_for_request, account};
}

/* ---- Scratch ---- */

static void *allocate_for_scratch(void *account, size_t size) {
    return size <= OWN_SCRATCH_BYTES ? malloc(size) : allocate_for_request(account, size);
}

static void release_for_scratch(void *account, void *memory, size_t size) {
    release_for_request(account, memory, size <= OWN_SCRATCH_BYTES ? 0 : size);
}

tp_error memory_create_scratch(memory_account *account, tp_scratch **scratch) {
    return tp_scratch_create(&(tp_allocator){allocate_for_scratch, release_for_scratch, account},
                             scratch);
}

void memory_trim_scratch(const memory_account *account, tp_scratch *scratch) {
    tp_scratch_trim(scratch, memory_is_tight(account) ? OWN_SCRATCH_BYTES : KEPT_SCRATCH_BYTES);
}
