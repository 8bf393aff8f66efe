/* A rule: tests that select tiles and objects of a level, and what it paints them with. */
#ifndef WIRE_RULE_H
#define WIRE_RULE_H

#include "proto/codec/tables.h"

enum {
    LEVEL_LIMIT_RULES = UINT8_MAX, /* a rule's rank fits a byte */
    LEVEL_LIMIT_VALUES = 4096,
    LEVEL_LIMIT_NAME = 256
};

/* Of a custom property. Every type is kept as text, so that it compares "as itself or as text". */
typedef struct level_value {
    const char *text;
    bool is_number;
    double number;
} level_value;

level_value level_value_of(const char *text);

/* Not false, 0 or empty. */
bool level_value_is_set(level_value value);

/* `items` is NULL for a test that the rule does not make. */
typedef struct level_numbers {
    int64_t *items;
    uint32_t count;
} level_numbers;

#define LEVEL_NUMBERS_AT(T, items, count, least)                                                   \
    WIRE_AT(WIRE_INTEGERS, T, items), WIRE_COUNT_AT(T, count, least, LEVEL_LIMIT_VALUES),          \
        .min = INT32_MIN, .max = UINT32_MAX

typedef struct level_rule {
    const char *layer, *tileset, *property, *class_name; /* NULL for no test */
    level_value equals;
    level_numbers values, other_than;
    bool touch;
    wire_paint set;
    uint32_t sets; /* a WIRE_BIT for each field of `set` that counts */
} level_rule;

extern const wire_table wire_rule_table; /* one of `rules`; its `set` is a wire_paint_table */

bool level_decode_rule(const wire_decoder *decoder, const cJSON *object, level_rule *rule);

/* Makes a rule's lists ready for level_allows_value(). */
void level_sort_values(level_rule *rule);

/* `*` in the pattern stands for any text. */
bool level_name_matches(const char *pattern, const char *name);

/* The tests `values` and `other_than`, for a tile that counts as either of two numbers. */
bool level_allows_value(const level_rule *rule, int64_t value, int64_t alias);

/* The tests `property` and `equals`, given the value of that property. */
bool level_accepts(const level_rule *rule, level_value value);

static inline bool level_tests_value(const level_rule *rule) {
    return rule->values.items || rule->other_than.items;
}

static inline bool level_tests_tileset(const level_rule *rule) {
    return rule->tileset || rule->property || rule->class_name;
}

#endif
