/* `space`, `profile` and `avoid`: fields that several queries take, and that are checked against
 * the map or served by a batch. A query names its set of them, and query.c does the rest. */
#ifndef WIRE_QUERIES_CONTEXT_H
#define WIRE_QUERIES_CONTEXT_H

#include "proto/codec/space.h"

/* A list of `avoid` areas, which is read before its space is known. */
typedef struct wire_avoid {
    const cJSON *first; /* as the table leaves it */
    uint32_t count;
    const tp_avoid *areas;
} wire_avoid;

/* T has a wire_avoid named `avoid`. */
/* clang-format off */
#define WIRE_AVOID_FIELD(T)                                                                        \
    {"avoid", WIRE_AT(WIRE_OBJECTS, T, avoid.first),                                               \
     WIRE_COUNT_AT(T, avoid.count, 0, TP_LIMIT_AVOID)}
/* clang-format on */

/* Fills `areas`. */
bool wire_decode_avoid(const wire_decoder *decoder, wire_avoid *avoid);

/* Holds the areas to the range of tiles. */
bool wire_check_avoid_range(const wire_avoid *avoid, wire_error *error);

typedef struct wire_context {
    tp_space space;
    wire_avoid avoid;
    bool avoid_given;
    bool takes_avoid;            /* a query's `check` may clear it */
    tp_movement_extras movement; /* `profile` and `avoid`, for the library */
} wire_context;

/* The sets that a query may take. Each holds those before it. */
extern const wire_table wire_space_context;    /* `space` */
extern const wire_table wire_profile_context;  /* and `profile` */
extern const wire_table wire_movement_context; /* and `avoid` */

/* A set with `avoid` ends with it, and no other field of one is a list. */
static inline bool wire_has_avoid(const wire_table *set) {
    return set->fields[set->count - 1].type == WIRE_OBJECTS;
}

/* What to give the library as `movement.extras`. */
static inline const tp_movement_extras *wire_movement_extras(const wire_context *context) {
    return context->movement.profile || context->movement.avoid_count ? &context->movement : NULL;
}

#endif
