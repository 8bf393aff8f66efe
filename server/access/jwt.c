#include "server/access/jwt.h"

#include <float.h>
#include <stdlib.h>

#include "proto/codec/json.h"

#define BASE64URL sodium_base64_VARIANT_URLSAFE_NO_PADDING
#define END_OF_YEAR_9999 INT64_C(253402300799)

_Static_assert(sodium_base64_ENCODED_LEN(crypto_auth_hmacsha256_BYTES, BASE64URL) ==
                   JWT_SIGNATURE_LENGTH + 1,
               "a signature is an HMAC in base64url");

enum { HEADER, PAYLOAD, SIGNATURE, PART_COUNT };

bool jwt_key_init(jwt_key *key, wire_text secret) {
    return sodium_init() >= 0 &&
           crypto_auth_hmacsha256_init(key, (const uint8_t *)secret.data, secret.length) == 0;
}

static bool refuse(wire_error *error, const char *cause) {
    return wire_fail(error, WIRE_UNAUTHORIZED, "the token %s", cause);
}

/* ---- The signature ---- */

static bool split(wire_text text, wire_text parts[PART_COUNT]) {
    for (int i = 0; i < PART_COUNT; i++) {
        const char *dot = text.length > 0 ? memchr(text.data, '.', text.length) : NULL;
        parts[i] = (wire_text){text.data, dot ? (size_t)(dot - text.data) : text.length};
        if (!dot) {
            return i == SIGNATURE;
        }
        text = (wire_text){dot + 1, text.length - parts[i].length - 1};
    }
    return false;
}

bool jwt_has_form(wire_text text) {
    wire_text parts[PART_COUNT];
    return split(text, parts);
}

/* Signatures are compared as text, so that a token has only one spelling. */
static bool check_signature(const jwt_key *key, const wire_text parts[PART_COUNT],
                            wire_error *error) {
    if (parts[SIGNATURE].length != JWT_SIGNATURE_LENGTH) {
        return refuse(error, "must be signed with HS256, in base64url without padding");
    }
    jwt_key state = *key;
    uint8_t hmac[crypto_auth_hmacsha256_BYTES];
    char expected[JWT_SIGNATURE_LENGTH + 1];
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)parts[HEADER].data,
                                  parts[HEADER].length + 1 + parts[PAYLOAD].length);
    crypto_auth_hmacsha256_final(&state, hmac);
    sodium_bin2base64(expected, sizeof expected, hmac, sizeof hmac, BASE64URL);
    return sodium_memcmp(expected, parts[SIGNATURE].data, JWT_SIGNATURE_LENGTH) == 0 ||
           refuse(error, "is not signed with this server's key");
}

/* ---- The header and the claims ---- */

static const cJSON *parse_part(wire_text part, const char *name, wire_arena *arena,
                               wire_error *error) {
    char *json = wire_arena_allocate(arena, part.length + 1);
    wire_request request = {.body.data = json, .arena = arena};
    const cJSON *object = NULL;
    if (json && sodium_base642bin((uint8_t *)json, part.length, part.data, part.length, NULL,
                                  &request.body.length, NULL, BASE64URL) == 0) {
        object = wire_parse_body(&request, WIRE_LIMIT_JSON_VALUES, error);
    }
    if (arena->failed) {
        wire_fail_memory(error);
    } else if (!object) {
        /* The parser's own message would quote it. */
        wire_fail(error, WIRE_UNAUTHORIZED,
                  "the token's %s must be a JSON object, in base64url without padding", name);
    }
    return object;
}

/* `*found` is NULL if there is none. Two are refused, as libraries differ on which one counts. */
static bool find_member(const cJSON *object, const char *name, const cJSON **found,
                        wire_error *error) {
    *found = NULL;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (strcmp(member->string, name) != 0) {
            continue;
        }
        if (*found) {
            return wire_fail(error, WIRE_UNAUTHORIZED, "the token has \"%s\" twice", name);
        }
        *found = member;
    }
    return true;
}

static bool check_header(const cJSON *header, wire_error *error) {
    const cJSON *algorithm = NULL;
    if (!find_member(header, "alg", &algorithm, error)) {
        return false;
    }
    const char *name = cJSON_GetStringValue(algorithm);
    if (!name || strcmp(name, "HS256") != 0) {
        return refuse(error, "must have \"alg\": \"HS256\" in its header");
    }
    return !cJSON_GetObjectItemCaseSensitive(header, "crit") ||
           refuse(error, "has \"crit\" in its header, and this server knows no extension");
}

static bool read_times(const cJSON *claims, jwt *token, wire_error *error) {
    const cJSON *expires = NULL;
    const cJSON *not_before = NULL;
    if (!find_member(claims, "exp", &expires, error) ||
        !find_member(claims, "nbf", &not_before, error)) {
        return false;
    }
    if (!expires || !cJSON_IsNumber(expires)) {
        return refuse(error, "needs \"exp\", a number of seconds since 1970");
    }
    if (not_before && !cJSON_IsNumber(not_before)) {
        return refuse(error, "has an \"nbf\" that is not a number of seconds since 1970");
    }
    token->expires = expires->valuedouble;
    token->not_before = not_before ? not_before->valuedouble : -DBL_MAX;
    return true;
}

/* Rounded up, and never 0, which would mean no end. */
static int64_t whole_seconds(double seconds) {
    if (seconds < 1) {
        return 1;
    }
    if (seconds > (double)END_OF_YEAR_9999) {
        return END_OF_YEAR_9999;
    }
    int64_t whole = (int64_t)seconds;
    return whole + ((double)whole < seconds);
}

/* NULL on failure. */
static const cJSON *find_strings(const cJSON *claims, const char *name, wire_error *error) {
    const cJSON *list = NULL;
    if (!find_member(claims, name, &list, error)) {
        return NULL;
    }
    bool sound = list && cJSON_IsArray(list);
    for (const cJSON *item = sound ? list->child : NULL; item; item = item->next) {
        sound = sound && cJSON_IsString(item);
    }
    if (!sound) {
        wire_fail(error, WIRE_UNAUTHORIZED, "the token needs \"%s\", a list of strings", name);
    }
    return sound ? list : NULL;
}

static bool read_actions(const cJSON *claims, api_grant *grant, wire_error *error) {
    const cJSON *list = find_strings(claims, "may", error);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        int action = 0;
        while (strcmp(item->valuestring, grant_action_names[action]) != 0) {
            if (++action == GRANT_ACTION_COUNT) {
                return refuse(error, "has an entry in \"may\" that is not \"query\", \"read\", "
                                     "\"edit\" or \"manage\"");
            }
        }
        grant->may[action] = true;
    }
    return list != NULL;
}

/* Returns how many patterns it made. An entry that no map could match makes none. */
static size_t read_maps(const cJSON *list, name_pattern *patterns) {
    size_t count = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        wire_text entry = {item->valuestring, strlen(item->valuestring)};
        bool is_prefix = entry.length > 0 && entry.data[entry.length - 1] == '*';
        entry.length -= is_prefix;
        count += name_pattern_set(&patterns[count], entry, is_prefix);
    }
    return name_patterns_sort(patterns, count);
}

static jwt *read_claims(const cJSON *claims, wire_text text, wire_error *error) {
    const cJSON *maps = find_strings(claims, "maps", error);
    if (!maps) {
        return NULL;
    }
    size_t room = (size_t)cJSON_GetArraySize(maps);
    size_t size = sizeof(jwt) + room * sizeof(name_pattern) + text.length;
    jwt *token = calloc(1, size);
    if (!token) {
        wire_fail_memory(error);
        return NULL;
    }
    if (!read_times(claims, token, error) || !read_actions(claims, &token->grant, error)) {
        free(token);
        return NULL;
    }
    atomic_init(&token->references, 1);
    token->size = size;
    token->text = (wire_text){memcpy(token->maps + room, text.data, text.length), text.length};
    token->grant.access_ends = whole_seconds(token->expires);
    token->grant.map_count = read_maps(maps, token->maps);
    token->grant.maps = token->maps;
    return token;
}

jwt *jwt_read(const jwt_key *key, wire_text text, wire_error *error) {
    wire_text parts[PART_COUNT];
    if (!split(text, parts)) {
        refuse(error, "is not a JSON Web Token, which has three parts between dots");
        return NULL;
    }
    /* First, so that nothing from a stranger is parsed. */
    if (!check_signature(key, parts, error)) {
        return NULL;
    }
    wire_arena arena;
    wire_arena_init(&arena, NULL);
    const cJSON *header = parse_part(parts[HEADER], "header", &arena, error);
    const cJSON *claims = header && check_header(header, error)
                              ? parse_part(parts[PAYLOAD], "payload", &arena, error)
                              : NULL;
    jwt *token = claims ? read_claims(claims, text, error) : NULL;
    wire_arena_free(&arena);
    return token;
}

/* ---- Using one ---- */

bool jwt_check_time(const jwt *token, double now, wire_error *error) {
    if (now >= token->expires) {
        return wire_fail(error, WIRE_UNAUTHORIZED,
                         "the token has expired: this server's clock, %.3f, is past its \"exp\"",
                         now);
    }
    return now >= token->not_before ||
           wire_fail(error, WIRE_UNAUTHORIZED,
                     "the token is not valid yet: this server's clock, %.3f, is before its \"nbf\"",
                     now);
}

jwt *jwt_retain(jwt *token) {
    atomic_fetch_add_explicit(&token->references, 1, memory_order_relaxed);
    return token;
}

void jwt_release(jwt *token) {
    if (token && atomic_fetch_sub_explicit(&token->references, 1, memory_order_acq_rel) == 1) {
        free(token);
    }
}
