/* The signed tokens that one event loop has verified, so that a token's later requests cost no HMAC
 * and no JSON. The oldest give way when it is full. */
#ifndef SERVER_ACCESS_CACHE_H
#define SERVER_ACCESS_CACHE_H

#include "server/access/jwt.h"

enum { ACCESS_CACHE_BYTES = 4 << 20 };

/* All zeroes is an empty one. */
typedef struct access_cache {
    struct cache_entry **buckets;
    struct cache_entry *oldest, *newest;
    size_t bytes; /* of the entries and their tokens */
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
} access_cache;

void access_cache_destroy(access_cache *cache);

/* Returns a new reference, or NULL. */
jwt *access_cache_find(const access_cache *cache, wire_text text);

/* Takes a reference of its own. It does nothing if there is no memory. */
void access_cache_add(access_cache *cache, jwt *token);

#endif
