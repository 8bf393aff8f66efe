#include "server/access/token.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include "proto/codec/text.h"

static wire_text trimmed(wire_text text) {
    while (text.length > 0 && isspace((unsigned char)text.data[0])) {
        text.data++;
        text.length--;
    }
    while (text.length > 0 && isspace((unsigned char)text.data[text.length - 1])) {
        text.length--;
    }
    return text;
}

/* Returns what is wrong with the file, or NULL. */
static const char *take_token(token *secret, FILE *file) {
    char content[2 * TOKEN_MOST_BYTES];
    size_t size = fread(content, 1, sizeof content, file);
    if (ferror(file)) {
        return strerror(errno);
    }
    wire_text text = trimmed(wire_without_bom((wire_text){content, size}));
    if (size == sizeof content || text.length > TOKEN_MOST_BYTES) {
        return "the token is over 4096 bytes";
    }
    if (text.length == 0) {
        return "it is empty; write a token in it";
    }
    if (memchr(text.data, '\0', text.length)) {
        return "it is binary or UTF-16; save the token as plain text in UTF-8";
    }
    for (size_t i = 0; i < text.length; i++) {
        if (!isgraph((unsigned char)text.data[i])) {
            return "it must hold one token on one line, in ASCII and without spaces";
        }
    }
    memcpy(secret->bytes, text.data, text.length);
    secret->length = text.length;
    return NULL;
}

bool token_read(token *secret, const char *path, const char *flag) {
    FILE *file = fopen(path, "rb");
    const char *fault = file ? take_token(secret, file) : strerror(errno);
    if (fault) {
        (void)fprintf(stderr, "tilepath: cannot use %s \"%s\": %s\n", flag, path, fault);
    }
    if (file) {
        (void)fclose(file);
    }
    return secret->length > 0;
}

bool token_matches(const token *secret, wire_text given) {
    if (given.length == 0 || given.length > TOKEN_MOST_BYTES) {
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
