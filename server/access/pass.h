/* What is remembered of the tokens that have been checked. */
#ifndef SERVER_ACCESS_PASS_H
#define SERVER_ACCESS_PASS_H

#include "server/api/grant.h"

/* One request's. All zeroes is an empty one. */
typedef struct access_pass {
    const api_grant *grant;
} access_pass;

/* One event loop's. All zeroes is an empty one. */
typedef struct access_cache {
    unsigned count;
} access_cache;

static inline const api_grant *access_pass_grant(const access_pass *pass) {
    return pass->grant;
}

/* On any thread. */
static inline void access_pass_destroy(access_pass *pass) {
    pass->grant = NULL;
}

static inline void access_cache_destroy(access_cache *cache) {
    cache->count = 0;
}

#endif
