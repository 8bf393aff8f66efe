#include "server/net/upkeep.h"

#include "server/net/dispatch.h"

enum {
    PERIOD_MS = 100,
    MOST_EXPIRIES_AT_ONCE = 256,
    QUIET_PERIODS = 10,
    QUIET_FREED_BYTES = 4 << 20
};

static void end_expiry(job *work) {
    work->home->expiries--;
    metrics_add(&work->home->settings.tally->expired, work->call.status == 204);
    job_give_back(work);
}

/* An expiry is a DELETE like any other, so it takes its turn, and is stored and recorded. */
static void expire_idle_maps(loop *home) {
    char names[MOST_EXPIRIES_AT_ONCE][STORE_NAME_SIZE];
    size_t count = store_find_idle(home->settings.service->maps, names,
                                   MOST_EXPIRIES_AT_ONCE - home->expiries);
    for (size_t i = 0; i < count; i++) {
        job *work = job_take(home, end_expiry, NULL);
        if (!work) {
            return;
        }
        home->expiries++;
        if (dispatch_expiry(work, names[i])) {
            end_expiry(work);
        }
    }
}

static void trim(task *item, tp_scratch *unused) {
    (void)unused;
    upkeep *self = OWNER_OF(item, upkeep, trim);
    memory_return_freed(self->home->settings.service->account);
    atomic_store(&self->trimming, false);
}

/* Once the memory in use has stood still for a while, what was freed is unlikely to be needed. */
static bool has_settled_lower(upkeep *self, const memory_account *account) {
    size_t in_use = memory_in_use(account);
    self->quiet_periods = in_use == self->in_use ? self->quiet_periods + 1 : 0;
    self->in_use = in_use;
    return self->quiet_periods == QUIET_PERIODS && memory_freed(account) > QUIET_FREED_BYTES;
}

static void on_period(uv_timer_t *timer) {
    upkeep *self = OWNER_OF(timer, upkeep, timer);
    const loop_settings *settings = &self->home->settings;
    expire_idle_maps(self->home);
    const memory_account *account = settings->service->account;
    if ((has_settled_lower(self, account) || memory_has_freed_much(account)) &&
        !atomic_exchange(&self->trimming, true)) {
        workers_clean_up(settings->writers, &self->trim);
    }
}

static bool touch(void *maps, const store_entry *entry) {
    store_touch(maps, entry->name);
    return true;
}

void upkeep_start(upkeep *self, loop *home) {
    store *maps = home->settings.service->maps;
    store_list(maps, "", touch, maps);
    *self = (upkeep){.home = home, .trim.run = trim};
    uv_timer_init(&home->events, &self->timer);
    uv_timer_start(&self->timer, on_period, PERIOD_MS, PERIOD_MS);
}

void upkeep_stop(upkeep *self) {
    uv_close((uv_handle_t *)&self->timer, NULL);
}
