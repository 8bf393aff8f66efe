/* What a signed token lets a call do. */
#ifndef SERVER_API_GRANT_H
#define SERVER_API_GRANT_H

#include "proto/codec/request.h"

/* The entries of the claim `may`. */
typedef enum grant_action {
    GRANT_QUERY,
    GRANT_READ,
    GRANT_EDIT,
    GRANT_MANAGE,
    GRANT_ACTION_COUNT
} grant_action;

extern const char *const grant_action_names[GRANT_ACTION_COUNT];

/* One name, or all that begin with `text`. */
typedef struct name_pattern {
    char text[WIRE_LIMIT_NAME + 1];
    bool is_prefix;
} name_pattern;

typedef struct api_grant {
    int64_t access_ends; /* Unix seconds; 0 for never */
    bool may[GRANT_ACTION_COUNT];
    size_t map_count;
    const name_pattern *maps; /* as name_patterns_sort() leaves them */
} api_grant;

/* False if `text` is not a name or, for a prefix, the start of one. */
bool name_pattern_set(name_pattern *pattern, wire_text text, bool is_prefix);
bool name_pattern_matches(const name_pattern *pattern, const char *name);

/* Puts them in byte order and drops each that another includes. Returns how many are left. */
size_t name_patterns_sort(name_pattern *patterns, size_t count);

/* These fail with `forbidden`. */
bool grant_check_action(const api_grant *grant, grant_action action, wire_error *error);
bool grant_check_map(const api_grant *grant, const char *name, wire_error *error);

/* Whether a PUT may copy `source`. A NULL grant allows everything. */
bool grant_check_source(const api_grant *grant, const char *source, wire_error *error);

#endif
