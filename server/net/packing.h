/* Compresses a job's reply if its client accepts that, on a worker if it would hold up a loop. */
#ifndef SERVER_NET_PACKING_H
#define SERVER_NET_PACKING_H

#include "server/net/job.h"

/* True if the reply is ready to send. If not, the job is away until it is delivered. */
bool packing_finish_reply(job *work, const api_thread *thread);

#endif
