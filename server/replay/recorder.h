/* Writes the calls that a server answers to a file that `tilepath replay` accepts. Any thread may
 * use it, and a NULL recorder does nothing.
 *
 * Calls end in any order, so each is placed by the store's clock, which counts changes: a change
 * stands at its own tick, and any other call just after the tick at which it read. */
#ifndef SERVER_REPLAY_RECORDER_H
#define SERVER_REPLAY_RECORDER_H

#include <stdbool.h>
#include <stdint.h>

struct api_call;
struct api_service;

typedef struct recorder recorder;

/* The recorder's part of a call. It starts as zeroes. */
typedef struct recorded_call {
    uint64_t read_at; /* the API sets this to the `clock` of each store_read() */

    bool under_way;
    uint64_t began_at;
    struct recorded_call *earlier, *later;
} recorded_call;

/* Makes the file, which must not exist, and records the maps that the service already has. Call it
 * before serving. NULL on failure, with the cause on stderr. */
recorder *recorder_open(const char *path, const struct api_service *service,
                        uint32_t past_versions);

/* Once no call is under way. False if the recording had to stop early. */
bool recorder_close(recorder *self);

/* Before a call first looks at the store. Calling it again does nothing. */
void recorder_begin(recorder *self, struct api_call *call);

/* Once a call has its status and reply, while it still holds its snapshot and its turn. */
void recorder_end(recorder *self, struct api_call *call);

#endif
