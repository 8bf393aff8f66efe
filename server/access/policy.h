/* Who may make which request: tokens, and the rules that keep strange web pages out. */
#ifndef SERVER_ACCESS_POLICY_H
#define SERVER_ACCESS_POLICY_H

#include "server/access/bearer.h"
#include "server/http/parser.h"

enum { ACCESS_MOST_ORIGINS = 64 };

/* All zeroes asks for no token, takes any Host, and allows no Origin but the server's own. */
typedef struct access_policy {
    bearer_secrets secrets;
    /* If set, a Host must be this, localhost, an address, or that of an allowed origin. */
    const char *own_host;
    bool any_origin;
    unsigned origin_count;
    wire_text origins[ACCESS_MOST_ORIGINS];
} access_policy;

/* These two say on stderr why they fail. Any path may be NULL. `list` is one origin, or several
 * between commas, and must outlive the policy. */
bool access_read_tokens(access_policy *policy, const char *full_path, const char *read_only_path,
                        const char *signing_key_path);
bool access_allow_origins(access_policy *policy, const char *list);

static inline bool access_needs_token(const access_policy *policy) {
    return policy->secrets.full.length > 0 || policy->secrets.has_key;
}

typedef enum access_verdict { ACCESS_GRANTED, ACCESS_PREFLIGHT, ACCESS_REFUSED } access_verdict;

/* Judges the request whose head the parser has read. One with a large body needs a token even on a
 * route that is open. `cache` is the calling thread's own. */
access_verdict access_check(const access_policy *policy, access_cache *cache, access_pass *pass,
                            const http_parser *parser, bool large_body, wire_error *error);

/* The Access-Control-Allow-Origin for that request's reply, or nothing. */
wire_text access_shared_with(const access_policy *policy, const http_parser *parser);

#endif
