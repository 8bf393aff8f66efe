/* Each request's fields are declared once, in a table. The table drives the decoding of JSON and of
 * query strings, and the wording of errors. */
#ifndef WIRE_FIELDS_H
#define WIRE_FIELDS_H

#include "proto/codec/json.h"

/* The largest integer that every JSON reader holds exactly. */
#define WIRE_LARGEST_INTEGER INT64_C(9007199254740991)

/* With the C type that each is decoded to. */
typedef enum wire_type {
    WIRE_BOOL,     /* bool */
    WIRE_INT32,    /* int32_t */
    WIRE_INT64,    /* int64_t */
    WIRE_CHOICE,   /* an enum: `choices[i]` is the value `min + i` */
    WIRE_TEXT,     /* const char * */
    WIRE_NAME,     /* const char *: a map's name */
    WIRE_HASH,     /* wire_hash */
    WIRE_POINT,    /* tp_point */
    WIRE_RECT,     /* tp_rect */
    WIRE_BOX,      /* tp_box */
    WIRE_POINTS,   /* const tp_point *, and a uint32_t count */
    WIRE_INTEGERS, /* const int64_t *, and a uint32_t count */
    WIRE_TEXTS,   /* const cJSON *, the first of a list of strings or lists; and a uint32_t count */
    WIRE_OBJECTS, /* likewise for a list of objects, which the caller decodes */
    WIRE_DICTIONARY /* const cJSON *, the first member of an object with keys of the user's own */
} wire_type;

typedef struct wire_field {
    const char *name;
    wire_type type;
    bool required, has_default;
    bool follows_space;  /* it is in tiles or world units, as `space` says: see space.h */
    bool spells_scalars; /* a text may also be given as a number or a boolean */
    uint16_t offset, count_offset;
    uint32_t min_count, max_count;
    int64_t min, max;           /* of an integer, or of each coordinate */
    int64_t fallback;           /* the default of a bool, an integer or a choice */
    const char *const *choices; /* ended by NULL */
    const char *over_limit; /* if set, more than `max_count` is `over_limit`, with this remedy */
} wire_field;

/* A row is {"name", WIRE_<type>_AT(struct, member, ...), and any of the next two}. */
#define WIRE_REQUIRED .required = true
#define WIRE_DEFAULT(value) .has_default = true, .fallback = (value)

#define WIRE_AT(kind, T, member) .type = (kind), .offset = offsetof(T, member)
#define WIRE_BOOL_AT(T, member) WIRE_AT(WIRE_BOOL, T, member)
#define WIRE_INT32_AT(T, member, low, high)                                                        \
    WIRE_AT(WIRE_INT32, T, member), .min = (low), .max = (high)
#define WIRE_INT64_AT(T, member, low)                                                              \
    WIRE_AT(WIRE_INT64, T, member), .min = (low), .max = WIRE_LARGEST_INTEGER
#define WIRE_CHOICE_AT(T, member, names, first)                                                    \
    WIRE_AT(WIRE_CHOICE, T, member), .choices = (names), .min = (first)
#define WIRE_COORDINATES_AT(kind, T, member, limit)                                                \
    WIRE_AT(kind, T, member), .min = -(limit), .max = (limit)
#define WIRE_TILE_AT(T, member) WIRE_COORDINATES_AT(WIRE_POINT, T, member, TP_LIMIT_TILE_COORDINATE)
#define WIRE_WORLD_AT(kind, T, member)                                                             \
    WIRE_COORDINATES_AT(kind, T, member, TP_LIMIT_WORLD_COORDINATE)
#define WIRE_PLACE_AT(kind, T, member) WIRE_WORLD_AT(kind, T, member), .follows_space = true
#define WIRE_COUNT_AT(T, count, low, high)                                                         \
    .count_offset = offsetof(T, count), .min_count = (low), .max_count = (high)
#define WIRE_PLACES_AT(T, member, count, low, high)                                                \
    WIRE_PLACE_AT(WIRE_POINTS, T, member), WIRE_COUNT_AT(T, count, low, high)

/* A wire_part has one bit for each field of its table. */
enum { WIRE_LIMIT_FIELDS = 32 };

typedef struct wire_table {
    const wire_field *fields;
    uint32_t count;
} wire_table;

#define WIRE_COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* The struct only gives the assertion a place inside an expression. */
#define WIRE_FIELD_COUNT(fields)                                                                   \
    (WIRE_COUNT(fields) +                                                                          \
     0 * sizeof(struct {                                                                           \
         _Static_assert(WIRE_COUNT(fields) <= WIRE_LIMIT_FIELDS,                                   \
                        "a table has at most 32 fields; split it into two parts");                 \
         char unused;                                                                              \
     }))
#define WIRE_TABLE(fields)                                                                         \
    { fields, WIRE_FIELD_COUNT(fields) }

/* One table's share of an object, and the struct that receives it. */
typedef struct wire_part {
    const wire_table *table;
    void *target;
    uint32_t given; /* WIRE_BIT(row) for each field that was there and not null */
    uint32_t seen;  /* the same, nulls included */
} wire_part;

#define WIRE_PART(table_, target_) ((wire_part){.table = (table_), .target = (target_)})
#define WIRE_BIT(row) (UINT32_C(1) << (row))

/* For checking a struct that was decoded earlier, as if each of its fields had been given. */
#define WIRE_WHOLE_PART(table_, target_)                                                           \
    ((wire_part){(table_), (target_), .given = UINT32_MAX >> (WIRE_LIMIT_FIELDS - (table_)->count)})

static inline bool wire_given(const wire_part *part, uint32_t row) {
    return (part->given & WIRE_BIT(row)) != 0;
}

static inline bool wire_field_given(const wire_part *part, const wire_field *field) {
    return wire_given(part, (uint32_t)(field - part->table->fields));
}

/* The table's field of that name, or NULL. */
const wire_field *wire_find_row(const wire_table *table, const char *name);

typedef struct wire_decoder {
    wire_arena *arena;
    wire_error *error;
    bool from_url; /* the object came from wire_split_parameters() */
} wire_decoder;

/* Decodes an object whose fields are those of `parts` together. A field left out gets its default
 * unless that is zero, and else keeps what the target held. `subject` is what messages call the
 * object. */
bool wire_decode_object(const wire_decoder *decoder, const cJSON *object, const char *subject,
                        wire_part *parts, size_t part_count);

/* The same for a whole body. The URL may then hold no parameters. */
bool wire_decode_body(const wire_request *request, const char *subject, wire_part *parts,
                      size_t part_count, wire_error *error);

/* The same for a body that describes a map, which may hold more values: see wire_parse_map_body().
 */
bool wire_decode_map_body(const wire_request *request, wire_part *parts, size_t part_count,
                          wire_error *error);

/* The same for a query string. */
bool wire_decode_parameters(const wire_request *request, const char *subject, wire_part *parts,
                            size_t part_count, wire_error *error);

/* Decodes one value that is not null. */
bool wire_decode_value(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                       void *target);

/* Gives a bool, an integer or a choice a value. */
void wire_store(const wire_field *field, void *target, int64_t value);

/* Fails for a text that is none of `choices`, naming the nearest. */
bool wire_fail_choice(wire_error *error, const char *name, const char *const *choices,
                      const cJSON *value);

/* Fails if any of `rows`, a set of WIRE_BITs, was given: "<name> does not apply <why>". */
bool wire_refuse(const wire_part *part, uint32_t rows, const char *why, wire_error *error);

/* Fails if any of `rows` was not given: "<name> is required <why>". */
bool wire_require(const wire_part *part, uint32_t rows, const char *why, wire_error *error);

#endif
