#include "server/access/token.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include "proto/codec/text.h"
#include "server/access/jwt.h"

/* Wider than wire_is_whitespace(), as release 1.0.0 trims token files by it. */
static bool is_c_space(char byte) {
    return isspace((unsigned char)byte) != 0;
}

/* Each of these returns what is wrong, or NULL. */
typedef const char *text_check(wire_text text);

static const char *check_bearer_token(wire_text text) {
    if (text.length == 0) {
        return "it is empty; write a token in it";
    }
    for (size_t i = 0; i < text.length; i++) {
        if (!isgraph((unsigned char)text.data[i])) {
            return "it must hold one token on one line, in ASCII and without spaces";
        }
    }
    return NULL;
}

static const char *check_key(wire_text text) {
    return text.length < JWT_LEAST_KEY_BYTES
               ? "the key is too short; it needs 32 bytes or more, as from `openssl rand -hex 32`"
               : NULL;
}

static const char *take_secret(token *secret, FILE *file, text_check *check) {
    char content[2 * TOKEN_MOST_BYTES];
    size_t size = fread(content, 1, sizeof content, file);
    if (ferror(file)) {
        return strerror(errno);
    }
    wire_text text = wire_trim_if(wire_without_bom((wire_text){content, size}), is_c_space);
    if (size == sizeof content || text.length > TOKEN_MOST_BYTES) {
        return "its text is over 4096 bytes";
    }
    if (memchr(text.data, '\0', text.length)) {
        return "it is binary or UTF-16; save it as plain text in UTF-8";
    }
    memcpy(secret->bytes, text.data, text.length);
    secret->length = text.length;
    return check(text);
}

static bool read_secret(token *secret, const char *path, const char *flag, text_check *check) {
    FILE *file = fopen(path, "rb");
    const char *fault = file ? take_secret(secret, file, check) : strerror(errno);
    if (fault) {
        (void)fprintf(stderr, "tilepath: cannot use %s \"%s\": %s\n", flag, path, fault);
    }
    if (file) {
        (void)fclose(file);
    }
    return !fault;
}

bool token_read(token *secret, const char *path, const char *flag) {
    return read_secret(secret, path, flag, check_bearer_token);
}

bool token_read_key(token *secret, const char *path, const char *flag) {
    return read_secret(secret, path, flag, check_key);
}

bool token_matches(const token *secret, wire_text given) {
    if (secret->length == 0 || given.length == 0 || given.length > TOKEN_MOST_BYTES) {
        return false;
    }
    size_t difference = given.length ^ secret->length;
    /* Volatile, so that no compiler stops at the first byte that differs. */
    const volatile char *expected = secret->bytes;
    for (size_t i = 0; i < given.length; i++) {
        difference |= (unsigned char)(given.data[i] ^ expected[i]);
    }
    return difference == 0;
}
