/* What the server asks of the operating system beyond libuv. Each is best effort. */
#ifndef SERVER_BASE_SYSTEM_H
#define SERVER_BASE_SYSTEM_H

/* The cores that this process may run on: 1 or more. */
unsigned system_core_count(void);

/* Makes the calling thread give way to the others. */
void system_lower_thread_priority(void);

/* Asks that the calling thread run soon after it wakes. Its share of time stays the same. */
void system_favour_thread(void);

void system_return_free_pages(void);

/* Ignores SIGPIPE and SIGXFSZ, allows as many open files as the system does, and tunes malloc. */
void system_prepare_process(void);

#endif
