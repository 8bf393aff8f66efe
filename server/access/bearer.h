/* Judges a request by its bearer token: the full one, the read-only one, or a signed one. */
#ifndef SERVER_ACCESS_BEARER_H
#define SERVER_ACCESS_BEARER_H

#include "server/access/pass.h"
#include "server/access/token.h"
#include "server/http/message.h"

/* All zeroes is none. */
typedef struct bearer_secrets {
    bool has_key;
    jwt_key key;
    token full, read_only;
} bearer_secrets;

/* Says on stderr why it fails. Any path may be NULL. */
bool bearer_read_secrets(bearer_secrets *secrets, const char *full_path, const char *read_only_path,
                         const char *key_path);

/* `given` is empty if no token was sent. `pass` comes empty, and is given a signed token. */
bool bearer_check(const bearer_secrets *secrets, access_cache *cache, access_pass *pass,
                  wire_text given, const http_request *request, bool large_body, wire_error *error);

#endif
