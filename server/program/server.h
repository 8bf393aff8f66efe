/* The running server: its store, workers, loops and listener, from start to stop. */
#ifndef SERVER_PROGRAM_SERVER_H
#define SERVER_PROGRAM_SERVER_H

#include <stdbool.h>
#include <stdint.h>

enum { SERVER_MAX_THREADS = 256 };

typedef struct server_settings {
    const char *host;
    uint32_t port;
    uint32_t threads;   /* 0 for one per core */
    uint32_t max_steps; /* 0 when the flag is not given */
    uint32_t max_tiles;
    uint32_t max_memory; /* in MiB */
    uint32_t history;
    uint32_t request_timeout, idle_timeout; /* in seconds */
    const char *data;                       /* NULL keeps maps in memory only */
    const char *record;                     /* NULL records nothing */
    const char *token_file, *read_token_file, *signing_key_file, *access_log; /* each may be NULL */
    const char *const *origins;
    uint32_t origin_count;
} server_settings;

/* Serves until SIGTERM or SIGINT. False, with the cause on stderr, if it could not start or record.
 */
bool server_run(const server_settings *settings);

#endif
