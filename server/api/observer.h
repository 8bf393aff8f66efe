/* How a layer above the API, such as the recorder, sees every call. */
#ifndef SERVER_API_OBSERVER_H
#define SERVER_API_OBSERVER_H

#include <stdbool.h>
#include <stdint.h>

struct api_call;

/* Any thread may call these. */
typedef struct api_observer {
    /* Before a call first looks at the store, and again each time that it is advanced. */
    void (*begin)(struct api_observer *self, struct api_call *call);
    /* Once it has its status and reply, while it still holds its snapshot and its turn. A call that
     * starts to wait ends with status 0, and later begins again. */
    void (*end)(struct api_observer *self, struct api_call *call);
} api_observer;

/* The observer's part of a call. It starts as zeroes. */
typedef struct observed_call {
    uint64_t read_at; /* the API sets this to the `clock` of each store_read() */

    bool under_way;
    uint64_t began_at;
    struct observed_call *earlier, *later;
} observed_call;

#endif
