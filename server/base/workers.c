#include "server/base/workers.h"

#include <stdlib.h>

#include <uv.h>

#include "server/base/system.h"

typedef struct worker {
    workers *pool;
    uv_thread_t thread;
    tp_scratch *scratch;
} worker;

struct workers {
    uv_mutex_t lock;
    uv_cond_t changed, cleanup_ended;
    task_queue work, cleanups;
    size_t queue_limit;
    memory_account *account;
    unsigned cleanups_running;
    bool stopping;
    unsigned count;
    worker threads[];
};

/* With the lock held, which it lets go of meanwhile. */
static void do_next_cleanup(workers *pool) {
    task *cleanup = task_queue_pop(&pool->cleanups);
    pool->cleanups_running++;
    uv_mutex_unlock(&pool->lock);
    cleanup->run(cleanup, NULL);
    uv_mutex_lock(&pool->lock);
    pool->cleanups_running--;
    uv_cond_broadcast(&pool->cleanup_ended);
}

/* Does cleanups until there is work. NULL once the pool is stopping and nothing is left. */
static task *wait_for_task(workers *pool) {
    uv_mutex_lock(&pool->lock);
    while (pool->cleanups.first || (!pool->work.first && !pool->stopping)) {
        if (pool->cleanups.first) {
            do_next_cleanup(pool);
        } else {
            uv_cond_wait(&pool->changed, &pool->lock);
        }
    }
    task *next = task_queue_pop(&pool->work);
    uv_mutex_unlock(&pool->lock);
    return next;
}

static void run_worker(void *argument) {
    worker *self = argument;
    system_lower_thread_priority();
    for (task *next = wait_for_task(self->pool); next; next = wait_for_task(self->pool)) {
        next->run(next, self->scratch);
        memory_trim_scratch(self->pool->account, self->scratch);
    }
}

workers *workers_start(unsigned count, size_t queue_limit, memory_account *account) {
    workers *pool = calloc(1, sizeof *pool + count * sizeof(worker));
    if (!pool || uv_mutex_init(&pool->lock) != 0 || uv_cond_init(&pool->changed) != 0 ||
        uv_cond_init(&pool->cleanup_ended) != 0) {
        free(pool);
        return NULL;
    }
    pool->queue_limit = queue_limit;
    pool->account = account;
    for (; pool->count < count; pool->count++) {
        worker *next = &pool->threads[pool->count];
        next->pool = pool;
        if (memory_create_scratch(account, &next->scratch) != TP_OK ||
            uv_thread_create(&next->thread, run_worker, next) != 0) {
            tp_scratch_destroy(next->scratch);
            workers_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void workers_stop(workers *pool) {
    if (!pool) {
        return;
    }
    uv_mutex_lock(&pool->lock);
    pool->stopping = true;
    uv_mutex_unlock(&pool->lock);
    uv_cond_broadcast(&pool->changed);
    for (unsigned i = 0; i < pool->count; i++) {
        uv_thread_join(&pool->threads[i].thread);
        tp_scratch_destroy(pool->threads[i].scratch);
    }
    uv_cond_destroy(&pool->changed);
    uv_cond_destroy(&pool->cleanup_ended);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}

static bool enqueue(workers *pool, task_queue *queue, task *item, size_t limit) {
    uv_mutex_lock(&pool->lock);
    bool fits = queue->count < limit;
    if (fits) {
        task_queue_push(queue, item);
    }
    uv_mutex_unlock(&pool->lock);
    if (fits) {
        uv_cond_signal(&pool->changed);
    }
    return fits;
}

bool workers_submit(workers *pool, task *work) {
    return enqueue(pool, &pool->work, work, pool->queue_limit);
}

void workers_clean_up(workers *pool, task *cleanup) {
    if (pool) {
        enqueue(pool, &pool->cleanups, cleanup, SIZE_MAX);
    } else {
        cleanup->run(cleanup, NULL);
    }
}

bool workers_finish_a_cleanup(workers *pool) {
    uv_mutex_lock(&pool->lock);
    bool any = pool->cleanups.first || pool->cleanups_running > 0;
    if (pool->cleanups.first) {
        do_next_cleanup(pool);
    } else if (any) {
        uv_cond_wait(&pool->cleanup_ended, &pool->lock);
    }
    uv_mutex_unlock(&pool->lock);
    return any;
}

bool workers_are_cleaning(workers *pool) {
    if (!pool) {
        return false;
    }
    uv_mutex_lock(&pool->lock);
    bool any = pool->cleanups.first || pool->cleanups_running > 0;
    uv_mutex_unlock(&pool->lock);
    return any;
}

size_t workers_queued(workers *pool) {
    uv_mutex_lock(&pool->lock);
    size_t count = pool->work.count;
    uv_mutex_unlock(&pool->lock);
    return count;
}
