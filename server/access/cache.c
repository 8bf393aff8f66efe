#include "server/access/cache.h"

#include <stdlib.h>

enum { BUCKET_COUNT = 16384 };

typedef struct cache_entry {
    struct cache_entry *next_in_bucket, *newer;
    uint64_t hash;
    jwt *token;
} cache_entry;

static const char *signature_of(wire_text text) {
    return text.data + text.length - JWT_SIGNATURE_LENGTH;
}

/* The hash is keyed, so the time that a lookup takes says nothing of the signatures held. */
static uint64_t hash_of(const access_cache *cache, wire_text text) {
    uint64_t hash = 0;
    _Static_assert(sizeof hash == crypto_shorthash_BYTES, "the hash fills the integer");
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)signature_of(text), JWT_SIGNATURE_LENGTH,
                     cache->hash_key);
    return hash;
}

/* The signature is the secret, and is compared in constant time. */
static bool is_same(wire_text a, wire_text b) {
    return sodium_memcmp(signature_of(a), signature_of(b), JWT_SIGNATURE_LENGTH) == 0 &&
           a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

jwt *access_cache_find(const access_cache *cache, wire_text text) {
    if (!cache->buckets || text.length < JWT_SIGNATURE_LENGTH) {
        return NULL;
    }
    uint64_t hash = hash_of(cache, text);
    for (cache_entry *at = cache->buckets[hash % BUCKET_COUNT]; at; at = at->next_in_bucket) {
        if (at->hash == hash && is_same(at->token->text, text)) {
            return jwt_retain(at->token);
        }
    }
    return NULL;
}

static void drop_oldest(access_cache *cache) {
    cache_entry *oldest = cache->oldest;
    cache_entry **link = &cache->buckets[oldest->hash % BUCKET_COUNT];
    while (*link != oldest) {
        link = &(*link)->next_in_bucket;
    }
    *link = oldest->next_in_bucket;
    cache->oldest = oldest->newer;
    cache->bytes -= sizeof *oldest + oldest->token->size;
    jwt_release(oldest->token);
    free(oldest);
}

void access_cache_add(access_cache *cache, jwt *token) {
    if (!cache->buckets) {
        cache->buckets = calloc(BUCKET_COUNT, sizeof(cache_entry *));
        crypto_shorthash_keygen(cache->hash_key);
    }
    cache_entry *entry = cache->buckets ? malloc(sizeof *entry) : NULL;
    if (!entry) {
        return;
    }
    cache->bytes += sizeof *entry + token->size;
    while (cache->oldest && cache->bytes > ACCESS_CACHE_BYTES) {
        drop_oldest(cache);
    }
    uint64_t hash = hash_of(cache, token->text);
    cache_entry **bucket = &cache->buckets[hash % BUCKET_COUNT];
    *entry = (cache_entry){.next_in_bucket = *bucket, .hash = hash, .token = jwt_retain(token)};
    *bucket = entry;
    *(cache->oldest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

void access_cache_destroy(access_cache *cache) {
    while (cache->oldest) {
        drop_oldest(cache);
    }
    free(cache->buckets);
    *cache = (access_cache){0};
}
