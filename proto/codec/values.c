/* One value of each wire_type: its check, its error message and its place in the target. */
#include <inttypes.h>
#include <stdio.h>

#include "proto/codec/fields.h"
#include "proto/codec/text.h"

_Static_assert(sizeof(tp_space) == sizeof(int32_t), "a choice is stored as an int32_t");

static void put(void *target, size_t offset, const void *value, size_t size) {
    memcpy((char *)target + offset, value, size);
}

static void put_pointer(const wire_field *field, void *target, const void *pointer) {
    put(target, field->offset, &pointer, sizeof pointer);
}

void wire_store(const wire_field *field, void *target, int64_t value) {
    if (field->type == WIRE_BOOL) {
        put(target, field->offset, &(bool){value != 0}, sizeof(bool));
    } else if (field->type == WIRE_INT64) {
        put(target, field->offset, &value, sizeof value);
    } else {
        put(target, field->offset, &(int32_t){(int32_t)value}, sizeof(int32_t));
    }
}

static bool fail_value(const wire_decoder *decoder, const char *name, const char *wanted,
                       const cJSON *value) {
    return wire_fail_field(decoder->error, name, "%s must be %s; got %s", name, wanted,
                           wire_quote_value(value).text);
}

/* ---- Integers and choices ---- */

/* cJSON's own `valueint` rounds 1.5 down and clamps 1e999. */
static bool read_integer(const wire_field *field, const cJSON *value, int64_t *integer) {
    double number = value->valuedouble;
    if (value->type != cJSON_Number || number < (double)field->min || number > (double)field->max) {
        return false;
    }
    *integer = (int64_t)number;
    return (double)*integer == number;
}

static bool decode_integer(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                           void *target) {
    int64_t integer = 0;
    if (read_integer(field, value, &integer)) {
        wire_store(field, target, integer);
        return true;
    }
    char wanted[80];
    if (field->max == WIRE_LARGEST_INTEGER && value->valuedouble <= (double)field->max) {
        (void)snprintf(wanted, sizeof wanted, "an integer, %" PRId64 " or more", field->min);
    } else {
        (void)snprintf(wanted, sizeof wanted, "an integer from %" PRId64 " to %" PRId64, field->min,
                       field->max);
    }
    return fail_value(decoder, field->name, wanted, value);
}

bool wire_fail_choice(wire_error *error, const char *name, const char *const *choices,
                      const cJSON *value) {
    wire_nearest nearest = {.typed = cJSON_IsString(value) ? value->valuestring : ""};
    wire_words known = {{0}};
    for (; *choices; choices++) {
        wire_nearest_offer(&nearest, *choices);
        wire_words_add(&known, *choices);
    }
    if (!value) {
        return wire_fail_field(error, name, "%s is required: one of %s", name, known.text);
    }
    if (nearest.word) {
        return wire_fail_field(error, name, "%s must be one of %s; got %s; did you mean \"%s\"?",
                               name, known.text, wire_quote_value(value).text, nearest.word);
    }
    return wire_fail_field(error, name, "%s must be one of %s; got %s", name, known.text,
                           wire_quote_value(value).text);
}

static bool decode_choice(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                          void *target) {
    for (int64_t i = 0; value->type == cJSON_String && field->choices[i]; i++) {
        if (strcmp(field->choices[i], value->valuestring) == 0) {
            wire_store(field, target, field->min + i);
            return true;
        }
    }
    return wire_fail_choice(decoder->error, field->name, field->choices, value);
}

/* ---- Text ---- */

static bool decode_hash(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                        void *target) {
    wire_hash hash = {.given = value->type == cJSON_String && strlen(value->valuestring) == 16};
    for (size_t i = 0; hash.given && i < 16; i++) {
        int digit = wire_hex_digit(value->valuestring[i]);
        hash.given = digit >= 0;
        hash.value = hash.value << 4 | ((unsigned)digit & 15);
    }
    put(target, field->offset, &hash, sizeof hash);
    return hash.given ||
           fail_value(decoder, field->name, "a string of 16 hex digits, as replies give it", value);
}

static bool decode_text(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                        void *target) {
    if (field->spells_scalars && (cJSON_IsNumber(value) || cJSON_IsBool(value))) {
        wire_quote *spelling = wire_arena_allocate(decoder->arena, sizeof *spelling);
        if (!spelling) {
            return wire_fail_memory(decoder->error);
        }
        *spelling = wire_quote_value(value);
        put_pointer(field, target, spelling->text);
        return true;
    }
    if (value->type != cJSON_String) {
        return fail_value(decoder, field->name,
                          field->spells_scalars ? "a string, a number or a boolean" : "a string",
                          value);
    }
    if (field->type == WIRE_NAME && !wire_is_name(value->valuestring, strlen(value->valuestring))) {
        return fail_value(decoder, field->name, "a map's name: " WIRE_NAME_RULE, value);
    }
    put_pointer(field, target, value->valuestring);
    return true;
}

/* ---- Points, rects and boxes ---- */

static size_t tuple_size(const wire_field *field) {
    return field->type == WIRE_RECT || field->type == WIRE_BOX ? 4 : 2;
}

/* Finds the members of [a, b, ...] or, for a point, of {"x": a, "y": b}. */
static bool split_tuple(const cJSON *value, size_t size, const cJSON *members[4]) {
    const cJSON *member = value->child;
    for (size_t i = 0; i < size; i++) {
        if (!member) {
            return false;
        }
        members[i] = member;
        member = member->next;
    }
    if (member || value->type == cJSON_Array) {
        return !member;
    }
    if (strcmp(members[0]->string, "y") == 0) {
        members[0] = members[1];
        members[1] = value->child;
    }
    return size == 2 && !strcmp(members[0]->string, "x") && !strcmp(members[1]->string, "y");
}

static bool read_tuple(const wire_field *field, const cJSON *value, int64_t numbers[4]) {
    const cJSON *members[4];
    size_t size = tuple_size(field);
    bool good = split_tuple(value, size, members);
    for (size_t i = 0; good && i < size; i++) {
        good = read_integer(field, members[i], &numbers[i]);
    }
    return good;
}

static bool fail_tuple(const wire_decoder *decoder, const wire_field *field, const char *name,
                       const cJSON *value) {
    const cJSON *members[4];
    size_t size = tuple_size(field);
    if (split_tuple(value, size, members)) {
        size_t bad = 0;
        int64_t number = 0;
        while (bad + 1 < size && read_integer(field, members[bad], &number)) {
            bad++;
        }
        return wire_fail_field(decoder->error, name,
                               "%s must hold integers from %" PRId64 " to %" PRId64 "; got %s",
                               name, field->min, field->max, wire_quote_value(members[bad]).text);
    }
    const char *wanted = decoder->from_url ? "two integers, as x,y" : "[x, y]";
    if (field->type == WIRE_RECT) {
        wanted = "[x, y, width, height]";
    } else if (field->type == WIRE_BOX) {
        wanted = decoder->from_url ? "four integers, as min x,min y,max x,max y"
                                   : "[min x, min y, max x, max y]";
    }
    return fail_value(decoder, name, wanted, value);
}

static bool decode_tuple(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                         void *target) {
    int64_t n[4] = {0};
    if (!read_tuple(field, value, n)) {
        return fail_tuple(decoder, field, field->name, value);
    }
    if (field->type == WIRE_POINT) {
        put(target, field->offset, &(tp_point){(int32_t)n[0], (int32_t)n[1]}, sizeof(tp_point));
    } else if (field->type == WIRE_BOX) {
        put(target, field->offset, &(tp_box){n[0], n[1], n[2], n[3]}, sizeof(tp_box));
    } else if (n[2] < 0 || n[3] < 0) {
        return fail_value(decoder, field->name, "[x, y, width, height] with sizes of 0 or more",
                          value);
    } else {
        tp_rect rect = {(int32_t)n[0], (int32_t)n[1], (int32_t)n[2], (int32_t)n[3]};
        put(target, field->offset, &rect, sizeof rect);
    }
    return true;
}

/* ---- Lists ---- */

static wire_quote item_name(const wire_field *field, uint32_t index) {
    wire_quote name;
    (void)snprintf(name.text, sizeof name.text, "%s[%" PRIu32 "]", field->name, index);
    return name;
}

static bool decode_count(const wire_decoder *decoder, const wire_field *field, const cJSON *list,
                         void *target, uint32_t *count) {
    if (list->type != cJSON_Array) {
        const char *wanted = field->type == WIRE_TEXTS
                                 ? "a list of strings, or of lists of integers"
                                 : "a list of objects";
        if (field->type == WIRE_POINTS) {
            wanted = decoder->from_url ? "pairs of integers, as x,y,x,y"
                                       : "a list of points, as [[x, y], ...]";
        } else if (field->type == WIRE_INTEGERS) {
            wanted = decoder->from_url ? "integers between commas, as 1,2" : "a list of integers";
        }
        return fail_value(decoder, field->name, wanted, list);
    }
    *count = (uint32_t)cJSON_GetArraySize(list);
    if (*count > field->max_count && field->over_limit) {
        return wire_fail_limit(decoder->error, field->name, field->max_count,
                               "%s has %" PRIu32 " entries, over the limit of %" PRIu32 "; %s",
                               field->name, *count, field->max_count, field->over_limit);
    }
    if (*count < field->min_count || *count > field->max_count) {
        return wire_fail_field(decoder->error, field->name,
                               "%s must have %" PRIu32 " to %" PRIu32 " entries; got %" PRIu32,
                               field->name, field->min_count, field->max_count, *count);
    }
    put(target, field->count_offset, count, sizeof *count);
    return true;
}

static bool decode_points(const wire_decoder *decoder, const wire_field *field, const cJSON *list,
                          void *target) {
    uint32_t count = 0;
    if (!decode_count(decoder, field, list, target, &count)) {
        return false;
    }
    tp_point *points = wire_arena_allocate(decoder->arena, count * sizeof *points);
    if (!points) {
        return wire_fail_memory(decoder->error);
    }
    uint32_t index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++) {
        int64_t numbers[4] = {0};
        if (!read_tuple(field, item, numbers)) {
            return fail_tuple(decoder, field, item_name(field, index).text, item);
        }
        points[index] = (tp_point){(int32_t)numbers[0], (int32_t)numbers[1]};
    }
    put_pointer(field, target, points);
    return true;
}

static bool decode_integers(const wire_decoder *decoder, const wire_field *field, const cJSON *list,
                            void *target) {
    uint32_t count = 0;
    if (!decode_count(decoder, field, list, target, &count)) {
        return false;
    }
    int64_t *integers = wire_arena_allocate(decoder->arena, count * sizeof *integers);
    if (!integers) {
        return wire_fail_memory(decoder->error);
    }
    uint32_t index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++) {
        wire_quote name = item_name(field, index);
        wire_field one = {name.text, WIRE_INT64, .min = field->min, .max = field->max};
        if (!decode_integer(decoder, &one, item, &integers[index])) {
            return false;
        }
    }
    put_pointer(field, target, integers);
    return true;
}

static bool decode_list(const wire_decoder *decoder, const wire_field *field, const cJSON *list,
                        void *target) {
    uint32_t count = 0;
    if (!decode_count(decoder, field, list, target, &count)) {
        return false;
    }
    int type = cJSON_Object;
    const char *wanted = "an object";
    if (field->type == WIRE_TEXTS) {
        type = cJSON_IsArray(list->child) ? cJSON_Array : cJSON_String;
        wanted = type == cJSON_Array ? "a list of integers, as the first is" : "a string";
    }
    uint32_t index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++) {
        if (item->type != type) {
            return fail_value(decoder, item_name(field, index).text, wanted, item);
        }
    }
    put_pointer(field, target, list->child);
    return true;
}

bool wire_decode_value(const wire_decoder *decoder, const wire_field *field, const cJSON *value,
                       void *target) {
    switch (field->type) {
    case WIRE_BOOL:
        wire_store(field, target, value->type == cJSON_True);
        return cJSON_IsBool(value) || fail_value(decoder, field->name, "true or false", value);
    case WIRE_INT32:
    case WIRE_INT64:
        return decode_integer(decoder, field, value, target);
    case WIRE_CHOICE:
        return decode_choice(decoder, field, value, target);
    case WIRE_TEXT:
    case WIRE_NAME:
        return decode_text(decoder, field, value, target);
    case WIRE_HASH:
        return decode_hash(decoder, field, value, target);
    case WIRE_POINT:
    case WIRE_RECT:
    case WIRE_BOX:
        return decode_tuple(decoder, field, value, target);
    case WIRE_POINTS:
        return decode_points(decoder, field, value, target);
    case WIRE_INTEGERS:
        return decode_integers(decoder, field, value, target);
    case WIRE_TEXTS:
    case WIRE_OBJECTS:
        return decode_list(decoder, field, value, target);
    case WIRE_DICTIONARY:
        break;
    }
    put_pointer(field, target, value->child);
    return cJSON_IsObject(value) || fail_value(decoder, field->name, "an object", value);
}
