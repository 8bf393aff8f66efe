/* Signs tokens for the unit tests and the fuzzer. */
#ifndef TESTS_SUPPORT_SIGNING_H
#define TESTS_SUPPORT_SIGNING_H

#include <stdlib.h>

#include "server/access/jwt.h"

#define SIGNING_HEADER "{\"alg\":\"HS256\"}"
#define SIGNING_SECRET "0123456789abcdef0123456789abcdef"

static inline jwt_key signing_key(void) {
    jwt_key key;
    if (!jwt_key_init(&key, (wire_text){SIGNING_SECRET, sizeof SIGNING_SECRET - 1})) {
        abort();
    }
    return key;
}

/* Appends the bytes in base64url. */
static inline void signing_write_part(wire_buffer *out, wire_text bytes) {
    size_t size = sodium_base64_encoded_len(bytes.length, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    char *text = malloc(size);
    if (!text) {
        abort();
    }
    wire_write_raw(out, sodium_bin2base64(text, size, (const uint8_t *)bytes.data, bytes.length,
                                          sodium_base64_VARIANT_URLSAFE_NO_PADDING));
    free(text);
}

/* Appends a dot, and the signature of what was there before. */
static inline void signing_write_signature(wire_buffer *token) {
    uint8_t hmac[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(hmac, (const uint8_t *)token->data, token->length,
                           (const uint8_t *)SIGNING_SECRET);
    WIRE_WRITE(token, ".");
    signing_write_part(token, (wire_text){(const char *)hmac, sizeof hmac});
}

#endif
