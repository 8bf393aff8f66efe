#include "proto/import/rules/rule.h"

#include <stdlib.h>
#include <strings.h>

level_value level_value_of(const char *text) {
    level_value value = {.text = text};
    if (text[0] && !text[strspn(text, "0123456789+-.eE")]) {
        char *end = NULL;
        value.number = strtod(text, &end);
        value.is_number = !*end;
    }
    return value;
}

bool level_value_is_set(level_value value) {
    return value.is_number ? value.number != 0
                           : value.text[0] && strcasecmp(value.text, "false") != 0;
}

/* ---- Decoding ---- */

typedef struct rule_body {
    level_rule rule;
    const cJSON *set;
} rule_body;

enum { LAYER, TILESET, CLASS, PROPERTY, EQUALS };
static const wire_field fields[] = {
    [LAYER] = {"layer", WIRE_AT(WIRE_TEXT, rule_body, rule.layer)},
    [TILESET] = {"tileset", WIRE_AT(WIRE_TEXT, rule_body, rule.tileset)},
    [CLASS] = {"class", WIRE_AT(WIRE_TEXT, rule_body, rule.class_name)},
    [PROPERTY] = {"property", WIRE_AT(WIRE_TEXT, rule_body, rule.property)},
    [EQUALS] = {"equals", WIRE_AT(WIRE_TEXT, rule_body, rule.equals.text), .spells_scalars = true},
    {"values", LEVEL_NUMBERS_AT(rule_body, rule.values.items, rule.values.count, 0)},
    {"other_than", LEVEL_NUMBERS_AT(rule_body, rule.other_than.items, rule.other_than.count, 0)},
    {"touch", WIRE_BOOL_AT(rule_body, rule.touch), WIRE_DEFAULT(false)},
    {"set", WIRE_AT(WIRE_DICTIONARY, rule_body, set), WIRE_REQUIRED},
};
const wire_table wire_rule_table = WIRE_TABLE(fields);

static bool check_lengths(const level_rule *rule, wire_error *error) {
    const char *texts[] = {[LAYER] = rule->layer,
                           [TILESET] = rule->tileset,
                           [CLASS] = rule->class_name,
                           [PROPERTY] = rule->property,
                           [EQUALS] = rule->equals.text};
    for (size_t row = 0; row < WIRE_COUNT(texts); row++) {
        if (texts[row] && strlen(texts[row]) > LEVEL_LIMIT_NAME) {
            return wire_fail_field(error, fields[row].name,
                                   "%s may be at most %d bytes long; got %zu", fields[row].name,
                                   LEVEL_LIMIT_NAME, strlen(texts[row]));
        }
    }
    return true;
}

static bool decode_set(const wire_decoder *decoder, const cJSON *set, level_rule *rule) {
    wire_part part = WIRE_PART(&wire_paint_table, &rule->set);
    if (!wire_decode_object(decoder, set, "set", &part, 1)) {
        return false;
    }
    rule->sets = part.given;
    if (wire_given(&part, WIRE_PAINT_SOLID) && !wire_given(&part, WIRE_PAINT_OPAQUE)) {
        rule->set.opaque = rule->set.solid;
        rule->sets |= WIRE_BIT(WIRE_PAINT_OPAQUE);
    }
    return part.given || wire_fail_field(decoder->error, "",
                                         "set needs at least one of solid, opaque, cost and kind");
}

bool level_decode_rule(const wire_decoder *decoder, const cJSON *object, level_rule *rule) {
    rule_body body = {0};
    wire_part part = WIRE_PART(&wire_rule_table, &body);
    if (!wire_decode_object(decoder, object, "a rule", &part, 1) ||
        !check_lengths(&body.rule, decoder->error) ||
        (!body.rule.property &&
         !wire_refuse(&part, WIRE_BIT(EQUALS), "without property", decoder->error))) {
        return false;
    }
    *rule = body.rule;
    if (rule->equals.text) {
        rule->equals = level_value_of(rule->equals.text);
    }
    level_sort_values(rule);
    return decode_set(decoder, cJSON_GetObjectItemCaseSensitive(object, "set"), rule) ||
           wire_fail_within(decoder->error, "set");
}

/* ---- Tests ---- */

static int compare_values(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void sort(level_numbers list) {
    if (list.items) {
        qsort(list.items, list.count, sizeof *list.items, compare_values);
    }
}

void level_sort_values(level_rule *rule) {
    sort(rule->values);
    sort(rule->other_than);
}

static bool holds(level_numbers list, int64_t value, int64_t alias) {
    return bsearch(&value, list.items, list.count, sizeof value, compare_values) ||
           (alias != value && holds(list, alias, alias));
}

bool level_allows_value(const level_rule *rule, int64_t value, int64_t alias) {
    return (!rule->values.items || holds(rule->values, value, alias)) &&
           (!rule->other_than.items || !holds(rule->other_than, value, alias));
}

/* Each piece between two stars is taken at its first place, which never needs undoing. */
bool level_name_matches(const char *pattern, const char *name) {
    const char *end = name + strlen(name);
    size_t length = strcspn(pattern, "*");
    if (strncmp(pattern, name, length) != 0) {
        return false;
    }
    name += length;
    for (pattern += length; *pattern; pattern += length) {
        length = strcspn(++pattern, "*");
        if (!pattern[length]) {
            return (size_t)(end - name) >= length && memcmp(end - length, pattern, length) == 0;
        }
        const char *found = memmem(name, (size_t)(end - name), pattern, length);
        if (!found) {
            return false;
        }
        name = found + length;
    }
    return name == end;
}

bool level_accepts(const level_rule *rule, level_value value) {
    level_value wanted = rule->equals;
    if (!wanted.text) {
        return level_value_is_set(value);
    }
    if (wanted.is_number && value.is_number) {
        return wanted.number == value.number;
    }
    bool is_boolean = strcmp(wanted.text, "true") == 0 || strcmp(wanted.text, "false") == 0;
    return (is_boolean ? strcasecmp : strcmp)(wanted.text, value.text) == 0;
}
