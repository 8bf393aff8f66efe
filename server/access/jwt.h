/* Reads a JSON Web Token (RFC 7519) that is signed with HS256. */
#ifndef SERVER_ACCESS_JWT_H
#define SERVER_ACCESS_JWT_H

#include <sodium.h>
#include <stdatomic.h>

#include "server/api/grant.h"

enum {
    JWT_LEAST_KEY_BYTES = 32, /* RFC 7518, section 3.2 */
    JWT_SIGNATURE_LENGTH = 43 /* 32 bytes in base64url */
};

/* An HMAC that has taken in the key and nothing more. */
typedef crypto_auth_hmacsha256_state jwt_key;

/* False if libsodium cannot start. */
bool jwt_key_init(jwt_key *key, wire_text secret);

/* A token whose signature and claims are sound, though it may be out of date. */
typedef struct jwt {
    atomic_uint references;
    size_t size;                /* of this allocation */
    wire_text text;             /* its own copy */
    double not_before, expires; /* Unix seconds */
    api_grant grant;
    name_pattern maps[];
} jwt;

/* Whether it has three parts between dots. */
bool jwt_has_form(wire_text text);

/* Returns one reference, or NULL. The error never quotes the token. */
jwt *jwt_read(const jwt_key *key, wire_text text, wire_error *error);

bool jwt_check_time(const jwt *token, double now, wire_error *error);

/* On any thread. Releasing NULL does nothing. */
jwt *jwt_retain(jwt *token);
void jwt_release(jwt *token);

#endif
