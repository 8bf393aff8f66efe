/* A bearer token or a signing key, read from a file. */
#ifndef SERVER_ACCESS_TOKEN_H
#define SERVER_ACCESS_TOKEN_H

#include "proto/codec/buffer.h"

enum { TOKEN_MOST_BYTES = 4096 };

/* All zeroes is none, which nothing matches. */
typedef struct token {
    size_t length;
    char bytes[TOKEN_MOST_BYTES];
} token;

/* These say on stderr why they fail, naming `flag` and never quoting the file. */
bool token_read(token *secret, const char *path, const char *flag);
bool token_read_key(token *secret, const char *path, const char *flag);

/* The time that it takes does not depend on what the secret is. */
bool token_matches(const token *secret, wire_text given);

#endif
