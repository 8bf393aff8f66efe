/* The input is read as a token three ways: as it is; with a right signature after it; and as a line
 * of header and then a payload, which are encoded and signed. What is accepted must allow just what
 * a plain reading of its payload does. */
#include "server/access/cache.h"
#include "tests/fuzz/checks.h"
#include "tests/support/signing.h"

static bool lists(const cJSON *list, const char *word, bool with_prefixes) {
    for (const cJSON *item = list->child; item; item = item->next) {
        size_t length = strlen(item->valuestring);
        bool is_prefix = with_prefixes && length > 0 && item->valuestring[length - 1] == '*';
        if (strncmp(item->valuestring, word, is_prefix ? length - 1 : length + 1) == 0) {
            return true;
        }
    }
    return false;
}

/* Tries the names that lie about an entry: each start of it, alone and with one more letter. */
static void check_names_near(const api_grant *grant, const cJSON *maps, const char *entry) {
    for (size_t length = 0; length <= strnlen(entry, WIRE_LIMIT_NAME); length++) {
        for (int longer = 0; longer < 2; longer++) {
            char name[WIRE_LIMIT_NAME + 2];
            (void)snprintf(name, sizeof name, "%.*s%s", (int)length, entry, longer ? "b" : "");
            wire_error error;
            REQUIRE(!wire_is_name(name, strlen(name)) ||
                    grant_check_map(grant, name, &error) == lists(maps, name, true));
        }
    }
}

static void check_claims(const jwt *token, wire_text payload) {
    wire_arena arena;
    wire_arena_init(&arena, NULL);
    wire_error error;
    const cJSON *claims = wire_parse_body(&(wire_request){.body = payload, .arena = &arena},
                                          WIRE_LIMIT_JSON_VALUES, &error);
    const cJSON *may = cJSON_GetObjectItemCaseSensitive(claims, "may");
    const cJSON *maps = cJSON_GetObjectItemCaseSensitive(claims, "maps");
    const cJSON *expires = cJSON_GetObjectItemCaseSensitive(claims, "exp");
    REQUIRE(may && maps && expires);
    REQUIRE(!jwt_check_time(token, expires->valuedouble, &error) && token->grant.access_ends > 0);
    for (int action = 0; action < GRANT_ACTION_COUNT; action++) {
        REQUIRE(token->grant.may[action] == lists(may, grant_action_names[action], false));
    }
    for (const cJSON *item = maps->child; item; item = item->next) {
        check_names_near(&token->grant, maps, item->valuestring);
    }
    wire_arena_free(&arena);
}

/* One changed byte makes it a stranger, to the reader and to the cache. */
static void check_tampering(const jwt_key *key, jwt *token, wire_buffer *text) {
    access_cache cache = {0};
    access_cache_add(&cache, token);
    wire_text given = {text->data, text->length};
    jwt *found = access_cache_find(&cache, given);
    REQUIRE(found == token);
    jwt_release(found);
    text->data[(size_t)text->data[text->length - 2] * 31 % text->length] ^= 1;
    wire_error error;
    REQUIRE(!access_cache_find(&cache, given) && !jwt_read(key, given, &error));
    access_cache_destroy(&cache);
}

/* Signs the text, reads it, and empties it. Returns the token, or NULL. */
static jwt *sign_and_read(const jwt_key *key, wire_buffer *text) {
    signing_write_signature(text);
    wire_error error;
    jwt *token = jwt_read(key, (wire_text){text->data, text->length}, &error);
    if (token) {
        check_tampering(key, token, text);
    } else {
        REQUIRE(error.code == WIRE_UNAUTHORIZED && !strstr(error.message, "key"));
    }
    wire_buffer_free(text);
    return token;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *input = (const char *)data;
    const char *line_end = memchr(input, '\n', size);
    jwt_key key = signing_key();
    wire_error error;
    jwt_release(jwt_read(&key, (wire_text){input, size}, &error));

    wire_buffer text;
    wire_buffer_init(&text, NULL);
    if (size > 0) {
        wire_write(&text, input, size);
        jwt_release(sign_and_read(&key, &text));
    }
    if (line_end) {
        wire_text header = {input, (size_t)(line_end - input)};
        wire_text payload = {line_end + 1, size - header.length - 1};
        signing_write_part(&text, header);
        WIRE_WRITE(&text, ".");
        signing_write_part(&text, payload);
        jwt *token = sign_and_read(&key, &text);
        if (token) {
            check_claims(token, payload);
        }
        jwt_release(token);
    }
    return 0;
}
