/* A piece of work that can wait in a queue without allocating. */
#ifndef SERVER_BASE_TASK_H
#define SERVER_BASE_TASK_H

#include <stddef.h>

#include <tilepath.h>

/* The struct of type `type` whose field `member` is at `pointer`. */
#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

typedef struct task {
    struct task *next;
    void (*run)(struct task *self, tp_scratch *scratch); /* the running thread's scratch */
} task;

/* First in, first out. All zeroes is an empty queue. */
typedef struct task_queue {
    task *first, *last;
    size_t count;
} task_queue;

static inline void task_queue_push(task_queue *queue, task *item) {
    item->next = NULL;
    if (queue->first) {
        queue->last->next = item;
    } else {
        queue->first = item;
    }
    queue->last = item;
    queue->count++;
}

static inline task *task_queue_pop(task_queue *queue) {
    task *item = queue->first;
    if (item) {
        queue->first = item->next;
        queue->count--;
    }
    return item;
}

#endif
