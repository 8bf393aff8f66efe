#include "proto/codec/url.h"

#include "proto/codec/text.h"

bool wire_percent_decode(wire_text text, bool plus_is_space, char *decoded, size_t *length) {
    size_t written = 0;
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.data[at];
        if (byte == '%') {
            int high = at + 2 < text.length ? wire_hex_digit(text.data[at + 1]) : -1;
            int low = high >= 0 ? wire_hex_digit(text.data[at + 2]) : -1;
            if (low < 0) {
                return false;
            }
            byte = (char)(high * 16 + low);
            at += 2;
        } else if (byte == '+' && plus_is_space) {
            byte = ' ';
        }
        decoded[written++] = byte;
    }
    *length = written;
    return true;
}

/* The text up to the first `separator`. `rest` becomes what follows that. */
static wire_text cut(wire_text *rest, char separator) {
    wire_text head = {rest->data, 0};
    while (head.length < rest->length && rest->data[head.length] != separator) {
        head.length++;
    }
    size_t taken = head.length + (head.length < rest->length);
    *rest = (wire_text){rest->data + taken, rest->length - taken};
    return head;
}

static cJSON *new_node(wire_arena *arena, int type) {
    cJSON *node = wire_arena_allocate(arena, sizeof *node);
    if (node) {
        *node = (cJSON){.type = type};
    }
    return node;
}

/* As in cJSON's own lists, the first child's `prev` is the last. */
static cJSON *add_node(wire_arena *arena, cJSON *parent, int type) {
    cJSON *node = parent ? new_node(arena, type) : NULL;
    if (node) {
        if (parent->child) {
            parent->child->prev->next = node;
        } else {
            parent->child = node;
        }
        parent->child->prev = node;
    }
    return node;
}

static char *decode_piece(wire_arena *arena, wire_text piece, wire_error *error) {
    char *decoded = wire_arena_allocate(arena, piece.length + 1);
    size_t length = 0;
    if (!decoded) {
        wire_fail_memory(error);
        return NULL;
    }
    if (!wire_percent_decode(piece, true, decoded, &length) || memchr(decoded, 0, length)) {
        wire_fail(error, WIRE_BAD_REQUEST,
                  "the query string has a broken escape or %%00 in \"%.*s\"; write a percent sign "
                  "as %%25",
                  piece.length < 64 ? (int)piece.length : 64, piece.data);
        return NULL;
    }
    decoded[length] = '\0';
    return decoded;
}

cJSON *wire_split_parameters(const wire_request *request, wire_error *error) {
    cJSON *object = new_node(request->arena, cJSON_Object);
    if (!object) {
        wire_fail_memory(error);
        return NULL;
    }
    for (wire_text rest = request->query_string; rest.length > 0;) {
        wire_text value = cut(&rest, '&');
        if (value.length == 0) {
            continue;
        }
        char *name = decode_piece(request->arena, cut(&value, '='), error);
        if (!name) {
            return NULL;
        }
        if (strcmp(name, "_") == 0) {
            continue;
        }
        cJSON *parameter = add_node(request->arena, object, cJSON_String);
        if (!parameter) {
            wire_fail_memory(error);
            return NULL;
        }
        parameter->string = name;
        parameter->valuestring = decode_piece(request->arena, value, error);
        if (!parameter->valuestring) {
            return NULL;
        }
    }
    return object;
}

/* "1,2,3,4" as [1,2,3,4], or in pairs as [[1,2],[3,4]]. NULL if it is not that, or for no memory.
 */
static cJSON *read_numbers(wire_arena *arena, const char *text, bool in_pairs) {
    wire_text rest = {text, strlen(text)};
    if (rest.length > 0 && text[rest.length - 1] == ',') {
        return NULL;
    }
    cJSON *list = new_node(arena, cJSON_Array);
    cJSON *parent = list;
    size_t count = 0;
    for (; rest.length > 0; count++) {
        int64_t integer = 0;
        if (in_pairs && count % 2 == 0) {
            parent = add_node(arena, list, cJSON_Array);
        }
        cJSON *number = add_node(arena, parent, cJSON_Number);
        if (!number || !wire_read_integer(cut(&rest, ','), &integer)) {
            return NULL;
        }
        cJSON_SetNumberHelper(number, (double)integer);
    }
    return in_pairs && count % 2 ? NULL : list;
}

const cJSON *wire_type_parameter(const wire_decoder *decoder, const wire_field *field,
                                 const cJSON *parameter) {
    static const cJSON yes = {.type = cJSON_True};
    static const cJSON no = {.type = cJSON_False};
    const char *text = parameter->valuestring;
    const cJSON *typed = NULL;
    switch (field->type) {
    case WIRE_BOOL:
        if (strcmp(text, "true") == 0) {
            typed = &yes;
        } else if (strcmp(text, "false") == 0) {
            typed = &no;
        }
        break;
    case WIRE_INT32:
    case WIRE_INT64:
        typed = read_numbers(decoder->arena, text, false);
        typed = typed && typed->child && !typed->child->next ? typed->child : NULL;
        break;
    case WIRE_POINT:
    case WIRE_RECT:
    case WIRE_BOX:
    case WIRE_POINTS:
    case WIRE_INTEGERS:
        typed = read_numbers(decoder->arena, text, field->type == WIRE_POINTS);
        break;
    case WIRE_TEXTS:
    case WIRE_OBJECTS:
    case WIRE_DICTIONARY:
        wire_fail_field(decoder->error, field->name,
                        "%s has no form in a query string; POST it in a JSON body", field->name);
        return NULL;
    case WIRE_CHOICE:
    case WIRE_TEXT:
    case WIRE_NAME:
    case WIRE_HASH:
        break;
    }
    if (decoder->arena->failed) {
        wire_fail_memory(decoder->error);
        return NULL;
    }
    return typed ? typed : parameter;
}
