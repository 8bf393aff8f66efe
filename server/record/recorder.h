/* Writes the calls that a server answers to a file that `tilepath replay` accepts.
 *
 * Calls end in any order, so each is placed by the store's clock, which counts changes: a change
 * stands at its own tick, and any other call just after the tick at which it read. */
#ifndef SERVER_RECORD_RECORDER_H
#define SERVER_RECORD_RECORDER_H

#include "server/api/api.h"

typedef struct recorder recorder;

/* Makes the file, which must not exist, records the maps that the service already has, and becomes
 * its observer. Call it before serving. NULL on failure, with the cause on stderr. */
recorder *recorder_open(const char *path, api_service *service, uint32_t past_versions);

/* Once no call is under way. False if the recording had to stop early. NULL is allowed. */
bool recorder_close(recorder *self);

#endif
