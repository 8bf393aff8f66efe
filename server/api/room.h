/* A large write may need memory that history holds. It must not take that and then be refused, so
 * it first works out what it needs, and what shedding all the history would leave. */
#ifndef SERVER_API_ROOM_H
#define SERVER_API_ROOM_H

#include "server/api/api.h"

/* Whether a write that ran out of memory should go on to the calls below. They take time, so it
 * must be on a worker first. */
bool room_may_be_made(const api_thread *thread);

/* Each sheds history and returns true if the write will then fit, or else sheds none. */
bool room_for_map(api_call *call, api_thread *thread, const tp_map_options *options);

/* For so many blocks to be made anew, in a map that will have so many profiles. */
bool room_for_blocks(api_call *call, api_thread *thread, int64_t blocks, uint32_t profiles);

#endif
