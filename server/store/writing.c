/* Turns, and how a write becomes visible. With a journal a writer passes its turn on before its
 * write is durable, so that many writes to one map can share a commit. */
#include "server/store/slots.h"

static void grant_turn(store_slot *slot, store_turn *turn) {
    slot->writing = true;
    turn->base = slot->staged ? version_retain(slot->staged) : NULL;
    turn->rollbacks = slot->rollbacks;
}

store_wait store_begin_turn(store *maps, const char *name, store_turn *turn) {
    shard *part = shard_of(maps, name);
    store_wait outcome = STORE_OUT_OF_MEMORY;
    uv_mutex_lock(&part->lock);
    store_slot *slot = slot_find_or_add(part, name);
    *turn = (store_turn){.slot = slot};
    if (slot && slot->writing) {
        task_queue_push(&slot->waiting, &turn->link);
        outcome = STORE_QUEUED;
    } else if (slot) {
        grant_turn(slot, turn);
        outcome = STORE_YOUR_TURN;
    }
    uv_mutex_unlock(&part->lock);
    return outcome;
}

map_version *store_current(const store_turn *turn) {
    return turn->base;
}

/* Under the lock. The slot may be gone afterwards. */
static store_turn *pass_turn(store_turn *turn) {
    store_slot *slot = turn->slot;
    turn->slot = NULL;
    task *waiting = task_queue_pop(&slot->waiting);
    if (!waiting) {
        slot->writing = false;
        slot_remove_if_unused(slot);
        return NULL;
    }
    store_turn *next = OWNER_OF(waiting, store_turn, link);
    grant_turn(slot, next);
    return next;
}

store_turn *store_end_turn(store *maps, store_turn *turn) {
    shard *part = turn->slot->home;
    uv_mutex_lock(&part->lock);
    store_turn *next = pass_turn(turn);
    uv_mutex_unlock(&part->lock);
    store_release(maps, turn->base);
    return next;
}

/* After this, publishing cannot fail. */
static bool prepare(store *maps, store_turn *turn, const store_change *change) {
    turn->target = turn->slot;
    turn->kind = change->kind;
    turn->copy_of = change->copy_of;
    if (change->kind != STORE_EDIT && change->kind != STORE_REPLACE) {
        return true;
    }
    map_version *version =
        version_create(maps->account, change->map, change->edits, change->edits_size);
    if (!version ||
        (change->kind == STORE_REPLACE && !history_reserve(&turn->fresh, maps->account))) {
        store_release(maps, version);
        return false;
    }
    int64_t next = turn->base ? turn->base->number + 1 : 1;
    version->number = change->number > 0 ? change->number : next;
    version->idle_seconds =
        change->kind == STORE_EDIT ? turn->base->idle_seconds : change->idle_seconds;
    version->small_step = change->small_step;
    turn->version = version;
    return true;
}

/* What a write leaves to be freed outside the lock. */
typedef struct deferred_frees {
    history forgotten;
    map_version *expired;
    workers *cleaners;
} deferred_frees;

static void append_edit(store *maps, store_slot *slot, const store_turn *turn,
                        deferred_frees *left) {
    past_add_newest(slot, turn->changed_at);
    /* With no memory for a longer history, it stays as long as it is. */
    if (slot->versions.count > maps->past_versions ||
        !history_reserve(&slot->versions, maps->account)) {
        left->expired = past_take_oldest(slot);
    }
    history_push(&slot->versions, turn->version);
    /* Its successor lives on, so only what that one replaced will be freed. */
    if (history_at(&slot->versions, 0)->small_step) {
        left->cleaners = NULL;
    }
}

static void start_over(store *maps, store_slot *slot, const store_turn *turn,
                       deferred_frees *left) {
    left->forgotten = past_take_all(slot);
    slot->versions = turn->fresh;
    if (turn->version) {
        history_push(&slot->versions, turn->version);
    }
    if (turn->version && !slot->newest) {
        atomic_fetch_add(&maps->map_count, 1);
    } else if (!turn->version && slot->newest) {
        atomic_fetch_sub(&maps->map_count, 1);
    }
}

/* Under the lock. */
static deferred_frees publish(store *maps, store_turn *turn) {
    store_slot *slot = turn->target;
    deferred_frees left = {.cleaners = maps->cleaners};
    if (turn->kind == STORE_NO_CHANGE) {
        turn->settled_at = store_clock(maps);
        return left;
    }
    turn->changed_at = turn->settled_at = atomic_fetch_add(&maps->clock, 1) + 1;
    if (turn->kind == STORE_EDIT) {
        append_edit(maps, slot, turn, &left);
    } else {
        start_over(maps, slot, turn, &left);
    }
    slot->newest = turn->version;
    slot_restart_idle_time(slot);
    slot_wake_watchers(slot);
    return left;
}

/* Under the lock. */
static deferred_frees undo(store *maps, const store_turn *turn) {
    store_slot *slot = turn->target;
    if (turn->kind != STORE_NO_CHANGE && !store_is_doomed(turn)) {
        slot->rollbacks++;
        slot->staged = slot->newest;
    }
    return (deferred_frees){turn->fresh, turn->version, maps->cleaners};
}

static void free_deferred(store *maps, deferred_frees *left) {
    version_release(left->expired, left->cleaners);
    history_destroy(&left->forgotten, maps->account, left->cleaners);
}

store_outcome store_commit(store *maps, store_turn *turn, const store_change *change,
                           store_turn **next) {
    if (!prepare(maps, turn, change)) {
        return STORE_NO_MEMORY;
    }
    store_slot *slot = turn->slot;
    shard *part = slot->home;
    uv_mutex_lock(&part->lock);
    bool doomed = store_is_doomed(turn);
    if (change->kind != STORE_NO_CHANGE && !doomed) {
        slot->staged = turn->version;
    }
    /* Even an answer that changes nothing must not tell of a write that may yet fail. */
    if (maps->submit && (change->kind != STORE_NO_CHANGE || slot->pending > 0 || doomed)) {
        slot->pending++;
        *next = pass_turn(turn);
        maps->submit(maps->journal, turn);
        uv_mutex_unlock(&part->lock);
        return STORE_PENDING;
    }
    deferred_frees left = publish(maps, turn);
    uv_mutex_unlock(&part->lock);
    free_deferred(maps, &left);
    return STORE_SETTLED;
}

bool store_restore(store *maps, const char *name, tp_map *map, int64_t number,
                   uint32_t idle_seconds) {
    store_turn turn;
    if (store_begin_turn(maps, name, &turn) != STORE_YOUR_TURN) {
        return false;
    }
    store_change change = {
        .kind = STORE_REPLACE, .map = map, .number = number, .idle_seconds = idle_seconds};
    store_turn *none = NULL;
    bool restored = store_commit(maps, &turn, &change, &none) == STORE_SETTLED;
    store_end_turn(maps, &turn);
    return restored;
}

void store_set_journal(store *maps, void (*submit)(void *journal, store_turn *turn),
                       void *journal) {
    maps->submit = submit;
    maps->journal = journal;
}

const char *store_written_name(const store_turn *turn) {
    return turn->target->name;
}

bool store_is_doomed(const store_turn *turn) {
    return turn->rollbacks != turn->target->rollbacks;
}

void store_settle(store *maps, store_turn *turn) {
    store_slot *slot = turn->target;
    shard *part = slot->home;
    uv_mutex_lock(&part->lock);
    deferred_frees left = turn->failure ? undo(maps, turn) : publish(maps, turn);
    slot->pending--;
    slot_remove_if_unused(slot);
    uv_mutex_unlock(&part->lock);
    free_deferred(maps, &left);
    store_release(maps, turn->base);
}
