/* What the server asks of the operating system beyond libuv. Each is best effort. */
#ifndef SERVER_BASE_SYSTEM_H
#define SERVER_BASE_SYSTEM_H

/* The cores that this process may run on: 1 or more. */
unsigned system_core_count(void);

/* Makes the calling thread give way to the others at once. */
void system_lower_thread_priority(void);

/* Ignores SIGPIPE, allows as many open files as the system does, and tunes malloc. */
void system_prepare_process(void);

#endif
