#include "server/api/grant.h"

#include <stdlib.h>

const char *const grant_action_names[GRANT_ACTION_COUNT] = {[GRANT_QUERY] = "query",
                                                            [GRANT_READ] = "read",
                                                            [GRANT_EDIT] = "edit",
                                                            [GRANT_MANAGE] = "manage"};

bool name_pattern_set(name_pattern *pattern, wire_text text, bool is_prefix) {
    if (!wire_is_name(text.data, text.length) && !(is_prefix && text.length == 0)) {
        return false;
    }
    *pattern = (name_pattern){.is_prefix = is_prefix};
    memcpy(pattern->text, text.data, text.length);
    return true;
}

bool name_pattern_matches(const name_pattern *pattern, const char *name) {
    return pattern->is_prefix ? strncmp(name, pattern->text, strlen(pattern->text)) == 0
                              : strcmp(name, pattern->text) == 0;
}

/* A prefix comes before every pattern that it includes. */
static int compare_patterns(const void *left, const void *right) {
    const name_pattern *a = left;
    const name_pattern *b = right;
    int order = strcmp(a->text, b->text);
    return order != 0 ? order : b->is_prefix - a->is_prefix;
}

size_t name_patterns_sort(name_pattern *patterns, size_t count) {
    qsort(patterns, count, sizeof *patterns, compare_patterns);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || !name_pattern_matches(&patterns[kept - 1], patterns[i].text)) {
            patterns[kept++] = patterns[i];
        }
    }
    return kept;
}

static int compare_name(const void *name, const void *element) {
    const name_pattern *pattern = element;
    return name_pattern_matches(pattern, name) ? 0 : strcmp(name, pattern->text);
}

static bool covers(const api_grant *grant, const char *name) {
    return bsearch(name, grant->maps, grant->map_count, sizeof *grant->maps, compare_name) != NULL;
}

bool grant_check_action(const api_grant *grant, grant_action action, wire_error *error) {
    return grant->may[action] ||
           wire_fail(error, WIRE_FORBIDDEN, "this request needs a token with \"%s\" in its \"may\"",
                     grant_action_names[action]);
}

bool grant_check_map(const api_grant *grant, const char *name, wire_error *error) {
    return covers(grant, name) ||
           wire_fail(error, WIRE_FORBIDDEN, "this token's \"maps\" does not include \"%s\"", name);
}

bool grant_check_source(const api_grant *grant, const char *source, wire_error *error) {
    return !grant || (grant->may[GRANT_READ] && covers(grant, source)) ||
           wire_fail(
               error, WIRE_FORBIDDEN,
               "copy_of needs a token with \"read\" in its \"may\" and \"%s\" in its \"maps\"",
               source);
}
