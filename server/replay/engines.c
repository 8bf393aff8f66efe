#include "server/replay/engines.h"

#include "proto/codec/request.h"
#include "server/replay/value.h"

static cJSON *field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* The first result of a batch, which `next` leads on from; or else NULL. */
static cJSON *first_result(const cJSON *reply) {
    const cJSON *results = field(reply, "results");
    return cJSON_IsArray(results) ? results->child : NULL;
}

/* Only `shortest` and `crowd` state one. */
static bool states_engine(const cJSON *result) {
    return field(result, "engine") && field(result, "status");
}

static bool is_exhausted(const cJSON *result) {
    return value_field_is(result, "status", "exhausted");
}

/* The rules give these answers in 0 steps, so on any budget. With `partial`, a goal that is not
 * open does take a search, and the answer has a path. */
static bool precedes_search(const cJSON *result) {
    return !field(result, "path") && (value_field_is(result, "reason", "start_outside") ||
                                      value_field_is(result, "reason", "start_blocked") ||
                                      value_field_is(result, "reason", "goal_outside") ||
                                      value_field_is(result, "reason", "goal_blocked"));
}

static void keep_only_version_and_hash(cJSON *result) {
    for (cJSON *member = result->child, *next = NULL; member; member = next) {
        next = member->next;
        if (strcmp(member->string, "version") != 0 && strcmp(member->string, "hash") != 0) {
            cJSON_Delete(cJSON_DetachItemViaPointer(result, member));
        }
    }
}

/* The units stay, empty, so that their number is compared. */
static void trim_crowd(cJSON *recorded) {
    cJSON_DeleteItemFromObjectCaseSensitive(recorded, "steps");
    for (cJSON *unit = field(recorded, "units")->child; unit; unit = unit->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(unit, "status");
        cJSON_DeleteItemFromObjectCaseSensitive(unit, "path");
        cJSON_DeleteItemFromObjectCaseSensitive(unit, "memory");
    }
}

static void trim_shortest(cJSON *recorded, const cJSON *got) {
    cJSON_DeleteItemFromObjectCaseSensitive(recorded, "trace");
    if (precedes_search(recorded) || precedes_search(got)) {
        return;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(recorded, "steps");
    if (is_exhausted(recorded) || is_exhausted(got)) {
        keep_only_version_and_hash(recorded);
    }
}

static void trim_result(cJSON *recorded, const cJSON *got) {
    if (!states_engine(recorded) || !states_engine(got)) {
        return;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(recorded, "engine");
    if (field(recorded, "units")) {
        trim_crowd(recorded);
    } else {
        trim_shortest(recorded, got);
    }
}

void engines_keep_fixed_fields(cJSON *recorded, const cJSON *got) {
    trim_result(recorded, got);
    const cJSON *other = first_result(got);
    for (cJSON *result = first_result(recorded); result && other; result = result->next) {
        trim_result(result, other);
        other = other->next;
    }
}

static bool depends_on_engine(const cJSON *reply) {
    for (const cJSON *result = first_result(reply); result; result = result->next) {
        if (states_engine(result)) {
            return true;
        }
    }
    return states_engine(reply);
}

/* The other limits that can have this value name a field. */
static bool is_too_long(const cJSON *reply) {
    const cJSON *error = field(reply, "error");
    return value_field_is(error, "code", "over_limit") && !field(error, "field") &&
           cJSON_GetNumberValue(field(error, "limit")) == WIRE_LIMIT_REPLY_BYTES;
}

bool engines_differ_in_size(const cJSON *recorded, const cJSON *got) {
    return (is_too_long(recorded) && depends_on_engine(got)) ||
           (is_too_long(got) && depends_on_engine(recorded));
}
