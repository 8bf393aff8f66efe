#include "server/access/bearer.h"

#include <stdio.h>
#include <time.h>

#include "server/api/routes.h"

/* ---- Setting up ---- */

/* Whoever has the read token must not hold a secret that allows more. */
static bool check_differs(const token *read_only, const token *secret, const char *flag) {
    if (!token_matches(read_only, (wire_text){secret->bytes, secret->length})) {
        return true;
    }
    (void)fprintf(
        stderr,
        "tilepath: %s and --read-token-file hold the same token, which would let readers edit\n",
        flag);
    return false;
}

static bool read_key(bearer_secrets *secrets, const char *path) {
    static const char flag[] = "--signing-key-file";
    token key = {0};
    if (!token_read_key(&key, path, flag) || !check_differs(&secrets->read_only, &key, flag)) {
        return false;
    }
    secrets->has_key = jwt_key_init(&secrets->key, (wire_text){key.bytes, key.length});
    if (!secrets->has_key) {
        (void)fprintf(stderr, "tilepath: cannot use %s: libsodium did not start\n", flag);
    }
    return secrets->has_key;
}

bool bearer_read_secrets(bearer_secrets *secrets, const char *full_path, const char *read_only_path,
                         const char *key_path) {
    if (read_only_path && !full_path && !key_path) {
        (void)fprintf(stderr, "tilepath: --read-token-file needs --token-file or "
                              "--signing-key-file, for those who edit\n");
        return false;
    }
    return (!full_path || token_read(&secrets->full, full_path, "--token-file")) &&
           (!read_only_path ||
            token_read(&secrets->read_only, read_only_path, "--read-token-file")) &&
           check_differs(&secrets->read_only, &secrets->full, "--token-file") &&
           (!key_path || read_key(secrets, key_path));
}

/* ---- Signed tokens ---- */

static double unix_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The name is decoded as the API will decode it. One that is no name is judged as it was sent, and
 * the API refuses it if this does not. */
static bool check_map(const api_grant *grant, wire_text segment, wire_error *error) {
    char name[WIRE_LIMIT_NAME + 2];
    if (!wire_decode_name(segment, name, error)) {
        (void)snprintf(name, sizeof name, "%.*s", (int)segment.length, segment.data);
    }
    return grant_check_map(grant, name, error);
}

static bool check_claims(const api_grant *grant, api_right needed, wire_text map,
                         wire_error *error) {
    if (needed == API_RIGHT_TO_MONITOR) {
        return wire_fail(error, WIRE_FORBIDDEN,
                         "a signed token cannot read /metrics; use the one in --read-token-file");
    }
    return (!map.data || check_map(grant, map, error)) &&
           (needed > API_RIGHT_TO_MANAGE || grant_check_action(grant, (grant_action)needed, error));
}

/* NULL on failure. */
static jwt *verify(const bearer_secrets *secrets, access_cache *cache, wire_text given,
                   wire_error *error) {
    if (!secrets->has_key || !jwt_has_form(given)) {
        wire_fail(error, WIRE_UNAUTHORIZED, "%s",
                  given.length > 0 ? "the token is not this server's"
                                   : "this server needs a token; send the header "
                                     "\"Authorization: Bearer TOKEN\"");
        return NULL;
    }
    jwt *verified = jwt_read(&secrets->key, given, error);
    if (verified) {
        access_cache_add(cache, verified);
    }
    return verified;
}

/* ---- Any token ---- */

bool bearer_check(const bearer_secrets *secrets, access_cache *cache, access_pass *pass,
                  wire_text given, const http_request *request, bool large_body,
                  wire_error *error) {
    /* The cache is asked first, as it is the quickest. It never holds a token from a file. */
    pass->token = access_cache_find(cache, given);
    if (!pass->token && token_matches(&secrets->full, given)) {
        return true;
    }
    wire_text map;
    api_right needed = api_right_needed(request, &map);
    if (needed == API_NO_TOKEN && !large_body) {
        return true;
    }
    if (!pass->token && token_matches(&secrets->read_only, given)) {
        return (needed != API_RIGHT_TO_EDIT && needed != API_RIGHT_TO_MANAGE) ||
               wire_fail(error, WIRE_FORBIDDEN, "this token is read-only; a write needs %s",
                         secrets->full.length > 0 ? "the one in --token-file" : "a signed one");
    }
    if (!pass->token) {
        pass->token = verify(secrets, cache, given, error);
    }
    return pass->token && jwt_check_time(pass->token, unix_seconds(), error) &&
           check_claims(&pass->token->grant, needed, map, error);
}
