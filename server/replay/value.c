#include "server/replay/value.h"

#include <stdio.h>

enum { SHOWN_BYTES = 300 };

/* cJSON's own printer rounds numbers of 16 digits, such as the largest that the API takes. */
void value_write(wire_buffer *out, const cJSON *value) {
    if (!value) {
        WIRE_WRITE(out, "nothing");
    } else if (cJSON_IsString(value)) {
        wire_write_string(out, value->valuestring, strlen(value->valuestring));
    } else if (cJSON_IsNumber(value)) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%.17g", value->valuedouble);
        wire_write_raw(out, digits);
    } else if (cJSON_IsBool(value)) {
        wire_write_bool(out, cJSON_IsTrue(value));
    } else if (cJSON_IsNull(value)) {
        WIRE_WRITE(out, "null");
    } else {
        wire_write_raw(out, cJSON_IsArray(value) ? "[" : "{");
        for (const cJSON *item = value->child; item; item = item->next) {
            if (item->string) {
                wire_write_string(out, item->string, strlen(item->string));
                WIRE_WRITE(out, ":");
            }
            value_write(out, item);
            wire_write_raw(out, item->next ? "," : "");
        }
        wire_write_raw(out, cJSON_IsArray(value) ? "]" : "}");
    }
}

void value_shorten(wire_buffer *out, size_t start) {
    size_t end = start + SHOWN_BYTES;
    if (out->length <= end) {
        return;
    }
    while (end > start && (out->data[end] & 0xC0) == 0x80) {
        end--;
    }
    out->length = end;
    WIRE_WRITE(out, "...");
}

bool value_field_is(const cJSON *object, const char *name, const char *text) {
    const char *held = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, name));
    return held && strcmp(held, text) == 0;
}

static void show(wire_buffer *out, const cJSON *value) {
    size_t start = out->length;
    value_write(out, value);
    value_shorten(out, start);
}

static bool write_both(const cJSON *expected, const cJSON *got, wire_buffer *out) {
    WIRE_WRITE(out, ": expected ");
    show(out, expected);
    WIRE_WRITE(out, ", got ");
    show(out, got);
    return true;
}

static bool are_equal_leaves(const cJSON *expected, const cJSON *got) {
    if (cJSON_IsNumber(expected)) {
        /* cJSON_Compare() lets large numbers differ a little. */
        return expected->valuedouble == cJSON_GetNumberValue(got);
    }
    return got ? cJSON_Compare(expected, got, true) : cJSON_IsNull(expected);
}

static bool fields_differ(const cJSON *expected, const cJSON *got, wire_buffer *out) {
    size_t start = out->length;
    for (const cJSON *field = expected->child; field; field = field->next) {
        WIRE_WRITE(out, ".");
        wire_write_raw(out, field->string);
        if (value_differs(field, cJSON_GetObjectItemCaseSensitive(got, field->string), out)) {
            return true;
        }
        wire_buffer_truncate(out, start);
    }
    return false;
}

/* Where one list ends first, the other's next item is the difference. */
static bool items_differ(const cJSON *expected, const cJSON *got, wire_buffer *out) {
    size_t start = out->length;
    int64_t index = 0;
    for (; expected || got; expected = expected->next, got = got->next) {
        WIRE_WRITE(out, "[");
        wire_write_integer(out, index++);
        WIRE_WRITE(out, "]");
        if (!expected || !got) {
            return write_both(expected, got, out);
        }
        if (value_differs(expected, got, out)) {
            return true;
        }
        wire_buffer_truncate(out, start);
    }
    return false;
}

bool value_differs(const cJSON *expected, const cJSON *got, wire_buffer *out) {
    if (cJSON_IsObject(expected) && cJSON_IsObject(got)) {
        return fields_differ(expected, got, out);
    }
    if (cJSON_IsArray(expected) && cJSON_IsArray(got)) {
        return items_differ(expected->child, got->child, out);
    }
    return !are_equal_leaves(expected, got) && write_both(expected, got, out);
}
