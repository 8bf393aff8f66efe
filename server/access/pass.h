/* The signed token, if any, by which a request was admitted. */
#ifndef SERVER_ACCESS_PASS_H
#define SERVER_ACCESS_PASS_H

#include "server/access/cache.h"

/* All zeroes is an empty one. */
typedef struct access_pass {
    jwt *token;
} access_pass;

/* NULL if no claims limit the request. It lasts until the pass is used again or destroyed. */
static inline const api_grant *access_pass_grant(const access_pass *pass) {
    return pass->token ? &pass->token->grant : NULL;
}

/* Leaves it empty. On any thread. */
static inline void access_pass_destroy(access_pass *pass) {
    jwt_release(pass->token);
    pass->token = NULL;
}

#endif
