#include "server/access/policy.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

enum { QUOTED_BYTES = 120 };

static wire_text text_of(const char *string) {
    return (wire_text){string, strlen(string)};
}

static bool same(wire_text a, wire_text b) {
    return a.length == b.length &&
           (!a.data || !b.data || strncasecmp(a.data, b.data, a.length) == 0);
}

static bool take_prefix(wire_text *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (text->length < size || strncasecmp(text->data, prefix, size) != 0) {
        return false;
    }
    *text = (wire_text){text->data + size, text->length - size};
    return true;
}

static int quoted_length(wire_text text) {
    return text.length < QUOTED_BYTES ? (int)text.length : QUOTED_BYTES;
}

/* The host and port of "scheme://host:port", or nothing. */
static wire_text authority_of(wire_text origin) {
    const char *colon = memchr(origin.data, ':', origin.length);
    if (!colon || colon == origin.data) {
        return (wire_text){0};
    }
    wire_text rest = {colon, origin.length - (size_t)(colon - origin.data)};
    return take_prefix(&rest, "://") ? rest : (wire_text){0};
}

/* ---- Setting up ---- */

bool access_read_tokens(access_policy *policy, const char *full_path, const char *read_only_path,
                        const char *signing_key_path) {
    return bearer_read_secrets(&policy->secrets, full_path, read_only_path, signing_key_path);
}

static bool is_origin(wire_text origin) {
    wire_text authority = authority_of(origin);
    for (size_t i = 0; i < authority.length; i++) {
        if (!isgraph((unsigned char)authority.data[i]) || strchr("/?#*@", authority.data[i])) {
            return false;
        }
    }
    return authority.length > 0 || same(origin, text_of("null"));
}

/* As a browser sends it: an address bar adds a slash, and a default port is left out. */
static wire_text as_sent(wire_text origin) {
    origin.length -= origin.data[origin.length - 1] == '/';
    wire_text rest = origin;
    const char *port = take_prefix(&rest, "http://")    ? ":80"
                       : take_prefix(&rest, "https://") ? ":443"
                                                        : "";
    size_t size = strlen(port);
    if (rest.length > size && memcmp(rest.data + rest.length - size, port, size) == 0) {
        origin.length -= size;
    }
    return origin;
}

static bool allow_origin(access_policy *policy, wire_text given) {
    if (same(given, text_of("*"))) {
        policy->any_origin = true;
        return true;
    }
    wire_text origin = as_sent(given);
    if (!is_origin(origin)) {
        (void)fprintf(stderr,
                      "tilepath: --allow-origin takes a scheme and a host with no path, such as "
                      "https://game.example:8443, or * alone; got \"%.*s\"\n",
                      quoted_length(given), given.data);
        return false;
    }
    if (policy->origin_count == ACCESS_MOST_ORIGINS) {
        (void)fprintf(stderr, "tilepath: --allow-origin takes %d origins at most\n",
                      ACCESS_MOST_ORIGINS);
        return false;
    }
    policy->origins[policy->origin_count++] = origin;
    return true;
}

bool access_allow_origins(access_policy *policy, const char *list) {
    static const char separators[] = ", \t\r\n";
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        wire_text origin = {list, strcspn(list, separators)};
        if (!allow_origin(policy, origin)) {
            return false;
        }
        list += origin.length;
    }
    return true;
}

/* ---- Host ---- */

static wire_text name_in(wire_text authority) {
    const char *colon = authority.length > 0 ? memchr(authority.data, ':', authority.length) : NULL;
    size_t length = colon ? (size_t)(colon - authority.data) : authority.length;
    return (wire_text){authority.data, length - (length > 0 && authority.data[length - 1] == '.')};
}

/* Browsers ask no name server about these, so a stranger cannot point one at us. */
static bool cannot_be_rebound(wire_text name) {
    size_t label = 0;
    bool numeric = true;
    for (size_t i = 0; i < name.length; i++) {
        if (name.data[i] == '.') {
            label = i + 1;
        } else if (name.data[i] < '0' || name.data[i] > '9') {
            numeric = false;
        }
    }
    return numeric || name.data[0] == '[' ||
           same((wire_text){name.data + label, name.length - label}, text_of("localhost"));
}

static bool check_host(const access_policy *policy, wire_text host, wire_error *error) {
    wire_text name = name_in(host);
    if (cannot_be_rebound(name) || same(name, text_of(policy->own_host))) {
        return true;
    }
    for (unsigned i = 0; i < policy->origin_count; i++) {
        if (same(name, name_in(authority_of(policy->origins[i])))) {
            return true;
        }
    }
    return wire_fail(error, WIRE_FORBIDDEN,
                     "Host \"%.*s\" is not this server's; call it as localhost or by its address, "
                     "or start it with --token-file, or with an --allow-origin on that host",
                     quoted_length(host), host.data);
}

/* ---- Origin ---- */

static bool is_allowed(const access_policy *policy, wire_text origin) {
    for (unsigned i = 0; i < policy->origin_count; i++) {
        if (same(origin, policy->origins[i])) {
            return true;
        }
    }
    return policy->any_origin;
}

static bool check_origin(const access_policy *policy, wire_text origin, wire_text host,
                         wire_error *error) {
    wire_text authority = origin;
    bool own = (take_prefix(&authority, "http://") || take_prefix(&authority, "https://")) &&
               host.length > 0 && same(authority, host);
    return own || is_allowed(policy, origin) ||
           wire_fail(error, WIRE_FORBIDDEN,
                     "pages from \"%.*s\" may not call this server; name it with --allow-origin",
                     quoted_length(origin), origin.data);
}

wire_text access_shared_with(const access_policy *policy, const http_parser *parser) {
    wire_text origin = http_parser_header(parser, HTTP_HEADER_ORIGIN);
    if (!origin.data || !is_allowed(policy, origin)) {
        return (wire_text){0};
    }
    return policy->any_origin ? text_of("*") : origin;
}

/* ---- Tokens ---- */

static wire_text bearer_token(const http_parser *parser) {
    wire_text value = http_parser_header(parser, HTTP_HEADER_AUTHORIZATION);
    if (!take_prefix(&value, "Bearer ")) {
        return (wire_text){0};
    }
    while (take_prefix(&value, " ")) {
    }
    return value;
}

access_verdict access_check(const access_policy *policy, access_cache *cache, access_pass *pass,
                            const http_parser *parser, bool large_body, wire_error *error) {
    access_pass_destroy(pass); /* an earlier request's */
    wire_text host = http_parser_header(parser, HTTP_HEADER_HOST);
    wire_text origin = http_parser_header(parser, HTTP_HEADER_ORIGIN);
    if ((policy->own_host && !check_host(policy, host, error)) ||
        (origin.data && !check_origin(policy, origin, host, error))) {
        return ACCESS_REFUSED;
    }
    if (origin.data && parser->llhttp.method == HTTP_OPTIONS && !large_body) {
        return ACCESS_PREFLIGHT; /* browsers send no token with it */
    }
    if (!access_needs_token(policy)) {
        return ACCESS_GRANTED;
    }
    http_request request = http_parser_request(parser);
    return bearer_check(&policy->secrets, cache, pass, bearer_token(parser), &request, large_body,
                        error)
               ? ACCESS_GRANTED
               : ACCESS_REFUSED;
}
