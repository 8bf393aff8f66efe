/* If-Match and If-None-Match, on a write. A map's entity tag is its hash in quotes. */
#include <inttypes.h>
#include <stdio.h>

#include "server/api/steps.h"

static bool equals(wire_text text, const char *word) {
    return text.length == strlen(word) && memcmp(text.data, word, text.length) == 0;
}

static bool check_if_match(api_call *call, const map_version *current) {
    if (!current) {
        return wire_fail(&call->error, WIRE_PRECONDITION_FAILED,
                         "If-Match needs a map, and there is none named \"%s\"", call->name);
    }
    char tag[API_TAG_LENGTH + 1];
    (void)snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"", tp_map_describe(current->map)->hash);
    return equals(call->request.if_match, "*") || equals(call->request.if_match, tag) ||
           wire_fail(&call->error, WIRE_PRECONDITION_FAILED,
                     "If-Match must be * or the hash of map \"%s\" in quotes, which is now %s",
                     call->name, tag);
}

bool check_preconditions(api_call *call) {
    const map_version *current = store_current(&call->turn);
    if (call->request.if_match.data && !check_if_match(call, current)) {
        return false;
    }
    return !call->request.only_absent || !current ||
           wire_fail(&call->error, WIRE_MAP_EXISTS,
                     "map \"%s\" already exists; leave out If-None-Match to change it", call->name);
}
