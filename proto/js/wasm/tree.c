/* The part of cJSON's interface that the codec calls. JavaScript has a parser and a printer of its
 * own, so the host does both, and builds the tree through the two exports here. */
#include <cjson/cJSON.h>
#include <stdbool.h>
#include <string.h>

#include "proto/js/wasm/boundary.h"

/* The tree of that text, or NULL when memory ran out. */
IMPORT("parse") cJSON *host_parse(const char *text, size_t length);

/* Writes the value of that number as JSON with a terminator, if it fits. */
IMPORT("print") bool host_print(int value_number, char *text, int size);

static cJSON_Hooks memory;

void cJSON_InitHooks(cJSON_Hooks *hooks) {
    memory = *hooks;
}

EXPORT("allocate_text") char *tree_allocate_text(size_t size) {
    return memory.malloc_fn(size);
}

/* A new last member of `parent`, which is NULL for the root. The codec never reads `valueint`, so
 * it holds the host's number for the value. */
EXPORT("add_node")
cJSON *tree_add_node(cJSON *parent, int value_number, int type, char *key, char *text,
                     double number) {
    cJSON *node = memory.malloc_fn(sizeof *node);
    if (!node) {
        return NULL;
    }
    *node = (cJSON){.type = type, .valueint = value_number, .valuedouble = number};
    node->string = key;
    node->valuestring = text;
    if (parent) {
        cJSON **end = parent->child ? &parent->child->prev->next : &parent->child;
        *end = node;
        parent->child->prev = node; /* as in cJSON, the first member points at the last */
    }
    return node;
}

cJSON *cJSON_ParseWithLengthOpts(const char *value, size_t buffer_length,
                                 const char **return_parse_end,
                                 cJSON_bool require_null_terminated) {
    (void)require_null_terminated;
    *return_parse_end = value + buffer_length;
    return host_parse(value, buffer_length);
}

cJSON_bool cJSON_PrintPreallocated(cJSON *item, char *buffer, const int length,
                                   const cJSON_bool format) {
    (void)format;
    return host_print(item->valueint, buffer, length);
}

int cJSON_GetArraySize(const cJSON *array) {
    int count = 0;
    for (const cJSON *member = array->child; member; member = member->next) {
        count++;
    }
    return count;
}

cJSON *cJSON_GetObjectItemCaseSensitive(const cJSON *const object, const char *const string) {
    cJSON *member = object->child;
    while (member && !(member->string && strcmp(member->string, string) == 0)) {
        member = member->next;
    }
    return member;
}

#define TYPE_TEST(name, types)                                                                     \
    cJSON_bool name(const cJSON *const item) {                                                     \
        return item && (item->type & (types));                                                     \
    }

TYPE_TEST(cJSON_IsNull, cJSON_NULL)
TYPE_TEST(cJSON_IsBool, cJSON_True | cJSON_False)
TYPE_TEST(cJSON_IsNumber, cJSON_Number)
TYPE_TEST(cJSON_IsString, cJSON_String)
TYPE_TEST(cJSON_IsArray, cJSON_Array)
TYPE_TEST(cJSON_IsObject, cJSON_Object)

double cJSON_SetNumberHelper(cJSON *object, double number) {
    return object->valuedouble = number;
}
