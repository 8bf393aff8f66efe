#include "server/base/memory.h"

#include <stdlib.h>

#include "server/base/system.h"

/* A share is one part in so many of the limit. */
enum {
    REQUESTS_SHARE = 8,
    WRITES_SHARE = 16,
    OVERDRAFT_SHARE = 7,
    FREED_SHARE = 16,
    SMALL_REQUESTS_SHARE = 32,
    MOST_FREED_BYTES = 32 << 20,
    OWN_SCRATCH_BYTES = 1 << 20,
    KEPT_SCRATCH_BYTES = 8 << 20,
    MALLOC_OVERHEAD = 16 /* a block's header and padding, on average */
};

static _Thread_local size_t building_here;

static size_t load(const atomic_size_t *counter) {
    return atomic_load_explicit(counter, memory_order_relaxed);
}

static void add(atomic_size_t *counter, size_t size) {
    atomic_fetch_add_explicit(counter, size, memory_order_relaxed);
}

static void subtract(atomic_size_t *counter, size_t size) {
    atomic_fetch_sub_explicit(counter, size, memory_order_relaxed);
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* a - b, or 0. */
static size_t beyond(size_t a, size_t b) {
    return a > b ? a - b : 0;
}

static size_t reserve(const memory_account *account) {
    return account->limit / REQUESTS_SHARE;
}

/* For maps and requests together. */
static size_t ceiling(const memory_account *account) {
    return account->limit + (load(&account->overdrafts) > 0 ? account->limit / OVERDRAFT_SHARE : 0);
}

static size_t room_beside(const memory_account *account, size_t requests) {
    size_t share = account->limit - reserve(account);
    size_t left = beyond(ceiling(account), requests);
    return left < share ? left : share;
}

/* ---- Freed memory ---- */

size_t memory_in_use(const memory_account *account) {
    return load(&account->used) + load(&account->requests);
}

/* Two threads may race here, which can only lose a little of the peak. */
static void note_peak(memory_account *account) {
    size_t now = memory_in_use(account);
    if (now > load(&account->peak)) {
        atomic_store_explicit(&account->peak, now, memory_order_relaxed);
    }
}

size_t memory_freed(const memory_account *account) {
    return beyond(load(&account->peak), memory_in_use(account));
}

bool memory_has_freed_much(const memory_account *account) {
    size_t freed = memory_freed(account);
    return freed > MOST_FREED_BYTES || freed > account->limit / FREED_SHARE;
}

void memory_return_freed(memory_account *account) {
    atomic_store_explicit(&account->peak, memory_in_use(account), memory_order_relaxed);
    system_return_free_pages();
}

/* ---- Maps ---- */

static bool add_to_maps(memory_account *account, size_t size) {
    for (bool may_reclaim = true;;) {
        size_t used = load(&account->used);
        if (account->limit == 0 || used + size <= room_beside(account, load(&account->requests))) {
            if (atomic_compare_exchange_weak(&account->used, &used, used + size)) {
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

/* Allocates what has been added to `used` already. */
static void *allocate_counted(memory_account *account, size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        subtract(&account->used, size + MALLOC_OVERHEAD);
    }
    note_peak(account);
    return memory;
}

void *memory_allocate(memory_account *account, size_t size) {
    add(&account->used, size + MALLOC_OVERHEAD);
    return allocate_counted(account, size);
}

void memory_release(memory_account *account, void *memory, size_t size) {
    if (memory) {
        free(memory);
        subtract(&account->used, size + MALLOC_OVERHEAD);
    }
}

static void *allocate_for_map(void *context, size_t size) {
    memory_account *account = context;
    if (account->limit > 0) {
        building_here += size + MALLOC_OVERHEAD;
        add(&account->building, size + MALLOC_OVERHEAD);
    }
    return add_to_maps(account, size + MALLOC_OVERHEAD) ? allocate_counted(account, size) : NULL;
}

static void release_for_map(void *account, void *memory, size_t size) {
    memory_release(account, memory, size);
}

tp_allocator memory_allocator(memory_account *account) {
    return (tp_allocator){allocate_for_map, release_for_map, account};
}

void memory_end_building(memory_account *account) {
    subtract(&account->building, building_here);
    building_here = 0;
}

bool memory_admit_write(memory_account *account) {
    return add_to_maps(account, 0);
}

size_t memory_used_by_finished_maps(const memory_account *account) {
    size_t used = load(&account->used);
    return beyond(used, load(&account->building));
}

bool memory_is_short_for_history(const memory_account *account) {
    size_t share = account->limit - reserve(account) - account->limit / WRITES_SHARE;
    return account->limit > 0 && memory_used_by_finished_maps(account) > share;
}

size_t memory_room_for_maps(const memory_account *account, size_t own) {
    size_t requests = larger(reserve(account), own + account->limit / SMALL_REQUESTS_SHARE);
    return load(&account->requests) <= requests ? room_beside(account, requests) : 0;
}

/* ---- Requests ---- */

static size_t room_for_requests(const memory_account *account, bool small) {
    size_t room = larger(reserve(account), beyond(ceiling(account), load(&account->used)));
    return small ? room : room - account->limit / SMALL_REQUESTS_SHARE;
}

/* A search's memory is soon given back. A body or a reply stays as long as its client pleases, so
 * only one that is alone may take more than half of the room. */
static bool fits(const memory_holder *holder, size_t requests, size_t size, bool small) {
    const memory_account *account = holder->account;
    size_t room = room_for_requests(account, small);
    size_t lasting = beyond(requests, load(&account->scratch));
    bool alone = beyond(lasting, holder->held) <= account->limit / SMALL_REQUESTS_SHARE;
    return account->limit == 0 ||
           (requests + size <= room &&
            (small || alone || lasting + size <= larger(reserve(account), room / 2)));
}

bool memory_claim(memory_holder *holder, size_t size, bool small) {
    memory_account *account = holder->account;
    for (bool may_reclaim = true;;) {
        size_t requests = load(&account->requests);
        if (fits(holder, requests, size, small)) {
            if (atomic_compare_exchange_weak(&account->requests, &requests, requests + size)) {
                break;
            }
        } else if (may_reclaim) {
            may_reclaim = account->reclaim(account->context);
        } else {
            return false;
        }
    }
    holder->held += size;
    note_peak(account);
    return true;
}

void memory_unclaim(memory_holder *holder, size_t size) {
    holder->held -= size;
    memory_give_back(holder->account, size);
}

bool memory_can_claim(const memory_holder *holder, size_t size) {
    memory_account *account = holder->account;
    for (bool may_reclaim = true; !fits(holder, load(&account->requests), size, false);) {
        if (!may_reclaim) {
            return false;
        }
        may_reclaim = account->reclaim(account->context);
    }
    return true;
}

bool memory_could_claim(const memory_account *account, size_t size) {
    return size + MEMORY_SMALL_BYTES <= room_for_requests(account, false);
}

void memory_begin_overdraft(memory_holder *holder) {
    add(&holder->account->overdrafts, !holder->overdraws);
    holder->overdraws = true;
}

void memory_end_overdraft(memory_holder *holder) {
    if (holder->overdraws) {
        subtract(&holder->account->overdrafts, 1);
        holder->overdraws = false;
    }
}

void memory_take(memory_account *account, size_t size) {
    add(&account->requests, size);
}

void memory_give_back(memory_account *account, size_t size) {
    subtract(&account->requests, size);
}

bool memory_is_tight(const memory_account *account) {
    return account->limit > 0 && load(&account->requests) > account->limit / SMALL_REQUESTS_SHARE;
}

static void *allocate_for_request(void *context, size_t size) {
    memory_holder *holder = context;
    if (size <= MEMORY_UNCOUNTED_BYTES) {
        return malloc(size);
    }
    if (!memory_claim(holder, size, size <= MEMORY_SMALL_BYTES)) {
        return NULL;
    }
    void *memory = malloc(size);
    if (!memory) {
        memory_unclaim(holder, size);
    }
    return memory;
}

static void release_for_request(void *holder, void *memory, size_t size) {
    free(memory);
    if (size > MEMORY_UNCOUNTED_BYTES) {
        memory_unclaim(holder, size);
    }
}

tp_allocator memory_request_allocator(memory_holder *holder) {
    return (tp_allocator){allocate_for_request, release_for_request, holder};
}

/* ---- Scratch ---- */

static void *allocate_for_scratch(void *context, size_t size) {
    memory_account *account = context;
    if (size <= OWN_SCRATCH_BYTES) {
        return malloc(size);
    }
    /* It claims as a request that is alone. */
    void *memory =
        allocate_for_request(&(memory_holder){.account = account, .held = SIZE_MAX / 2}, size);
    add(&account->scratch, memory ? size : 0);
    return memory;
}

static void release_for_scratch(void *context, void *memory, size_t size) {
    memory_account *account = context;
    free(memory);
    if (size > OWN_SCRATCH_BYTES) {
        subtract(&account->scratch, size);
        memory_give_back(account, size);
    }
}

tp_error memory_create_scratch(memory_account *account, tp_scratch **scratch) {
    return tp_scratch_create(&(tp_allocator){allocate_for_scratch, release_for_scratch, account},
                             scratch);
}

void memory_trim_scratch(const memory_account *account, tp_scratch *scratch) {
    tp_scratch_trim(scratch, memory_is_tight(account) ? OWN_SCRATCH_BYTES : KEPT_SCRATCH_BYTES);
}
