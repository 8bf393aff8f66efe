/* What a signed token lets a call do. */
#ifndef SERVER_API_GRANT_H
#define SERVER_API_GRANT_H

#include "proto/codec/error.h"

typedef struct api_grant api_grant;

/* Whether a PUT may copy `source`. A NULL grant allows everything. */
static inline bool grant_check_source(const api_grant *grant, const char *source,
                                      wire_error *error) {
    return !grant || wire_fail(error, WIRE_FORBIDDEN, "this token may not read map \"%s\"", source);
}

#endif
