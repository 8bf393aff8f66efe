/* Looking into a file's JSON, which may have any shape. */
#ifndef WIRE_MEMBERS_H
#define WIRE_MEMBERS_H

#include "proto/codec/json.h"

/* NULL for one that is absent or null. */
static inline const cJSON *wire_member(const cJSON *object, const char *name) {
    const cJSON *value =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

static inline const cJSON *wire_first_of(const cJSON *object, const char *name) {
    const cJSON *list = wire_member(object, name);
    return list ? list->child : NULL;
}

#endif
