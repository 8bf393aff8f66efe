/* Holds proto/openapi.json against the codec's tables, both ways. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "proto/codec/queries/type.h"
#include "proto/codec/tables.h"
#include "proto/import/format.h"
#include "proto/import/rules/form.h"
#include "proto/import/rules/rule.h"
#include "proto/import/upload.h"

enum { MOST_FIELDS = 64 };

static cJSON *document;
static char subject[256]; /* what is being compared */

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s: not so that %s", subject, #condition);                                   \
        }                                                                                          \
    } while (0)

/* ---- Reading the document ---- */

static const cJSON *child(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const cJSON *component(const char *kind, const char *name) {
    return child(child(child(document, "components"), kind), name);
}

static const char *text_of(const cJSON *value) {
    return cJSON_IsString(value) ? value->valuestring : "";
}

/* A keyword of a schema or a parameter, or else of what it refers to. */
static const cJSON *get(const cJSON *object, const char *key) {
    char kind[32];
    char name[64];
    if (child(object, key) ||
        sscanf(text_of(child(object, "$ref")), "#/components/%31[^/]/%63s", kind, name) != 2) {
        return child(object, key);
    }
    return get(component(kind, name), key);
}

static bool is_text(const cJSON *value, const char *text) {
    return strcmp(text_of(value), text) == 0;
}

static bool is_number(const cJSON *value, int64_t number) {
    return cJSON_IsNumber(value) && value->valuedouble == (double)number;
}

static bool lists(const cJSON *list, const char *text) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        if (is_text(item, text)) {
            return true;
        }
    }
    return false;
}

static bool has_type(const cJSON *schema, const char *type) {
    return is_text(get(schema, "type"), type) || lists(get(schema, "type"), type);
}

/* The schema that a discriminator's value stands for. */
static const cJSON *subtype(const char *base, const char *tag) {
    const cJSON *mapping = child(child(component("schemas", base), "discriminator"), "mapping");
    const char *slash = strrchr(text_of(child(mapping, tag)), '/');
    return slash ? component("schemas", slash + 1) : NULL;
}

static const cJSON *operation(const char *method, const char *route, const char *suffix) {
    char path[64];
    snprintf(path, sizeof path, "%s%s", route, suffix);
    return child(child(child(document, "paths"), path), method);
}

static const cJSON *body_of(const cJSON *found) {
    return child(child(child(child(found, "requestBody"), "content"), "application/json"),
                 "schema");
}

/* ---- One field ---- */

static void expect_integer(const cJSON *schema, const wire_field *field) {
    EXPECT(has_type(schema, "integer"));
    EXPECT(is_number(get(schema, "minimum"), field->min));
    EXPECT(is_number(get(schema, "maximum"), field->max));
    EXPECT(field->max <= INT32_MAX || is_text(get(schema, "format"), "int64"));
}

/* Returns the schema of its items. */
static const cJSON *expect_array(const cJSON *schema, uint32_t fewest, uint32_t most) {
    EXPECT(has_type(schema, "array"));
    EXPECT(fewest ? is_number(get(schema, "minItems"), fewest) : !get(schema, "minItems"));
    EXPECT(is_number(get(schema, "maxItems"), most));
    return get(schema, "items");
}

static void expect_point(const cJSON *schema, const wire_field *field) {
    expect_integer(expect_array(schema, 2, 2), field);
}

static void expect_choices(const cJSON *schema, const wire_field *field) {
    int count = 0;
    for (; field->choices[count]; count++) {
        EXPECT(lists(get(schema, "enum"), field->choices[count]));
    }
    EXPECT(cJSON_GetArraySize(get(schema, "enum")) == count + has_type(schema, "null"));
}

static void expect_type(const cJSON *schema, const wire_field *field, bool in_url) {
    switch (field->type) {
    case WIRE_BOOL:
        EXPECT(has_type(schema, "boolean"));
        break;
    case WIRE_INT32:
    case WIRE_INT64:
        expect_integer(schema, field);
        break;
    case WIRE_CHOICE:
        expect_choices(schema, field);
        break;
    case WIRE_TEXT:
        EXPECT(field->spells_scalars ? !get(schema, "type") : has_type(schema, "string"));
        break;
    case WIRE_NAME:
    case WIRE_HASH:
        EXPECT(get(schema, "pattern") ==
               get(component("schemas", field->type == WIRE_NAME ? "MapName" : "Hash"), "pattern"));
        break;
    case WIRE_POINT:
        expect_point(schema, field);
        break;
    case WIRE_RECT:
    case WIRE_BOX:
        expect_integer(expect_array(schema, 4, 4), field);
        break;
    case WIRE_POINTS:
        if (in_url) {
            expect_integer(expect_array(schema, 2 * field->min_count, 2 * field->max_count), field);
        } else {
            expect_point(expect_array(schema, field->min_count, field->max_count), field);
        }
        break;
    case WIRE_INTEGERS:
        expect_integer(expect_array(schema, field->min_count, field->max_count), field);
        break;
    case WIRE_TEXTS:
    case WIRE_OBJECTS:
        expect_array(schema, field->min_count, field->max_count);
        break;
    case WIRE_DICTIONARY:
        /* An object whose keys are fixed has a table of its own. */
        EXPECT(cJSON_IsObject(get(schema, "additionalProperties")) ||
               cJSON_IsFalse(get(schema, "unevaluatedProperties")));
        break;
    }
}

/* A default is in the description, since generated clients would send a `default` keyword's. */
static void expect_default(const char *description, const wire_field *field) {
    char sentence[64];
    if (!field->has_default) {
        EXPECT(!strstr(description, "Default:"));
        return;
    }
    if (field->type == WIRE_BOOL) {
        snprintf(sentence, sizeof sentence, "Default: `%s`.", field->fallback ? "true" : "false");
    } else if (field->type == WIRE_CHOICE) {
        snprintf(sentence, sizeof sentence, "Default: `%s`.",
                 field->choices[field->fallback - field->min]);
    } else {
        snprintf(sentence, sizeof sentence, "Default: `%lld`.", (long long)field->fallback);
    }
    EXPECT(strstr(description, sentence));
}

/* ---- One request ---- */

/* A request's fields as the document has them. */
typedef struct described {
    const char *title;
    bool in_url;
    size_t count;
    struct {
        const char *name, *description;
        const cJSON *schema;
        bool required, matched;
    } fields[MOST_FIELDS];
} described;

static void add_field(described *request, const char *name, const cJSON *item, bool required) {
    assert_true(request->count < MOST_FIELDS);
    request->fields[request->count].name = name;
    request->fields[request->count].schema = request->in_url ? get(item, "schema") : item;
    request->fields[request->count].description = text_of(get(item, "description"));
    request->fields[request->count++].required = required;
}

static void add_properties(described *request, const cJSON *schema) {
    const cJSON *item = NULL;
    const cJSON *properties = get(schema, "properties");
    const cJSON *parts = get(schema, "allOf");
    cJSON_ArrayForEach(item, properties) {
        add_field(request, item->string, item, lists(get(schema, "required"), item->string));
    }
    cJSON_ArrayForEach(item, parts) {
        add_properties(request, item);
    }
}

static described in_body(const char *title, const cJSON *schema) {
    described request = {.title = title};
    snprintf(subject, sizeof subject, "%s", title);
    EXPECT(cJSON_IsFalse(get(schema, "additionalProperties")) ||
           cJSON_IsFalse(get(schema, "unevaluatedProperties")));
    add_properties(&request, schema);
    return request;
}

static described in_url(const char *title, const cJSON *found) {
    described request = {.title = title, .in_url = true};
    const cJSON *parameter = NULL;
    const cJSON *parameters = child(found, "parameters");
    cJSON_ArrayForEach(parameter, parameters) {
        const char *name = text_of(get(parameter, "name"));
        const cJSON *schema = get(parameter, "schema");
        snprintf(subject, sizeof subject, "%s, parameter %s", title, name);
        EXPECT(!get(schema, "items") || cJSON_IsFalse(get(parameter, "explode")));
        if (is_text(get(parameter, "in"), "query")) {
            /* A list says so in words, as NSwag's code for a required one does not compile. */
            bool required = get(schema, "items") ? strstr(text_of(get(parameter, "description")),
                                                          "Required.") != NULL
                                                 : cJSON_IsTrue(get(parameter, "required"));
            add_field(&request, name, parameter, required);
        }
    }
    return request;
}

/* Returns whether the request has the field at all. */
static bool match(described *request, const wire_field *field) {
    bool found = false;
    snprintf(subject, sizeof subject, "%s, %s %s", request->title,
             request->in_url ? "parameter" : "field", field->name);
    for (size_t i = 0; i < request->count; i++) {
        if (strcmp(request->fields[i].name, field->name) == 0) {
            expect_type(request->fields[i].schema, field, request->in_url);
            expect_default(request->fields[i].description, field);
            /* The reverse may be a rule between fields, which a table does not hold. */
            EXPECT(request->fields[i].required || !field->required);
            found = request->fields[i].matched = true;
        }
    }
    return found;
}

static void match_table(described *request, const wire_table *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        bool has_a_form = !request->in_url || table->fields[i].type != WIRE_OBJECTS;
        EXPECT(match(request, &table->fields[i]) == has_a_form);
    }
}

static void expect_all_matched(const described *request) {
    for (size_t i = 0; i < request->count; i++) {
        if (!request->fields[i].matched) {
            fail_msg("%s: %s is in no table", request->title, request->fields[i].name);
        }
    }
}

static void expect_tables(described request, const wire_table *const *tables) {
    for (; *tables; tables++) {
        match_table(&request, *tables);
    }
    expect_all_matched(&request);
}

#define EXPECT_TABLES(request, ...)                                                                \
    expect_tables(request, (const wire_table *[]){__VA_ARGS__, NULL})

static described named(const char *name) {
    return in_body(name, component("schemas", name));
}

static described posted(const char *suffix) {
    return in_body(suffix, body_of(operation("post", "/v1/maps/{name}/", suffix)));
}

static described fetched(const char *suffix) {
    return in_url(suffix, operation("get", "/v1/maps/{name}/", suffix));
}

/* ---- Tests ---- */

static void queries_match(void **state) {
    (void)state;
    int count = 0;
    for (const wire_query_type *type; (type = wire_query_at((size_t)count)); count++) {
        /* The context comes last, as a query with none ends the list there. */
        EXPECT_TABLES(posted(type->name), &type->table, &wire_budget_table, &wire_snapshot_table,
                      type->context);
        if (type->post_only) {
            EXPECT(!operation("get", "/v1/maps/{name}/", type->name));
        } else {
            EXPECT_TABLES(fetched(type->name), &type->table, &wire_budget_table,
                          &wire_snapshot_table, type->context);
        }
        described item = in_body(type->name, subtype("BatchItem", type->name));
        EXPECT_TABLES(item, &type->table, &wire_budget_table, &wire_batch_item_table,
                      type->context);
    }
    const cJSON *tag = child(get(component("schemas", "BatchItem"), "properties"), "query");
    assert_int_equal(cJSON_GetArraySize(get(tag, "enum")), count);
    EXPECT_TABLES(posted("batch"), &wire_batch_table, &wire_snapshot_table);
    EXPECT_TABLES(named("Observer"), &wire_observer_table);
    EXPECT_TABLES(named("CrowdUnit"), &wire_unit_table);
    EXPECT_TABLES(named("AvoidArea"), &wire_avoid_table);
}

static described edit(int op) {
    const char *name = wire_edit_item_table.fields[0].choices[op];
    return in_body(name, subtype("Edit", name));
}

static void edits_match(void **state) {
    (void)state;
    EXPECT_TABLES(posted("carve"), &wire_shape_table, &wire_condition_table);
    EXPECT_TABLES(posted("fill"), &wire_shape_table, &wire_condition_table);
    EXPECT_TABLES(posted("paint"), &wire_shape_table, &wire_paint_table, &wire_condition_table);
    EXPECT_TABLES(posted("edits"), &wire_edits_table, &wire_condition_table);

    const wire_table *op = &wire_edit_item_table;
    assert_null(op->fields[0].choices[TP_EDIT_DISCONNECT + 1]);
    EXPECT_TABLES(edit(TP_EDIT_CARVE), op, &wire_shape_table);
    EXPECT_TABLES(edit(TP_EDIT_FILL), op, &wire_shape_table);
    EXPECT_TABLES(edit(TP_EDIT_PAINT), op, &wire_shape_table, &wire_paint_table);
    EXPECT_TABLES(edit(TP_EDIT_CONNECT), op, &wire_ends_table, &wire_connect_table);
    EXPECT_TABLES(edit(TP_EDIT_DISCONNECT), op, &wire_ends_table);
}

static void map_bodies_match(void **state) {
    (void)state;
    described body = in_body("a PUT body", body_of(operation("put", "/v1/maps/{name}", "")));
    EXPECT_TABLES(body, &wire_put_table, &wire_placement_table, &wire_extras_table,
                  &wire_expiry_table, &wire_level_table);
    EXPECT_TABLES(named("LevelRule"), &wire_rule_table);
    EXPECT_TABLES(named("RulePaint"), &wire_paint_table);
    EXPECT_TABLES(named("Profile"), &wire_profile_table);
    EXPECT_TABLES(named("Portal"), &wire_portal_table);
    EXPECT_TABLES(named("LegendEntry"), &wire_legend_table);
}

static void map_files_match(void **state) {
    (void)state;
    described put = in_url("PUT", operation("put", "/v1/maps/{name}", ""));
    const char *names[MOST_FIELDS] = {NULL};
    for (size_t i = 0; wire_format_at(i); i++) {
        names[i] = wire_format_at(i)->name;
        match_table(&put, &wire_format_at(i)->table);
    }
    /* Only a file needs `format`, and the same route takes JSON. */
    assert_int_equal(wire_file_table.count, 1);
    wire_field format = {wire_file_table.fields[0].name, WIRE_CHOICE, .choices = names};
    EXPECT_TABLES(put, &(wire_table){&format, 1}, &wire_placement_table, &wire_expiry_table);
}

static void reads_match(void **state) {
    (void)state;
    EXPECT_TABLES(in_url("/v1/maps", operation("get", "/v1/maps", "")), &wire_list_table);
    EXPECT_TABLES(fetched("tiles"), &wire_export_table);
    EXPECT_TABLES(fetched("changes"), &wire_changes_table);
}

static void error_codes_match(void **state) {
    (void)state;
    const char *names[WIRE_OUT_OF_SPACE + 2] = {NULL};
    size_t count = 0;
    for (wire_code code = 0; code <= WIRE_OUT_OF_SPACE; code++) {
        if (count == 0 || strcmp(names[count - 1], wire_code_name(code)) != 0) {
            names[count++] = wire_code_name(code);
        }
    }
    snprintf(subject, sizeof subject, "ErrorCode");
    expect_choices(component("schemas", "ErrorCode"), &(wire_field){.choices = names});
}

static void release_matches(void **state) {
    (void)state;
    assert_string_equal(text_of(child(child(document, "info"), "version")), tp_release());
}

static int read_document(void **state) {
    (void)state;
    static char text[1 << 20];
    FILE *file = fopen("proto/openapi.json", "rb");
    if (file) {
        document = cJSON_ParseWithLength(text, fread(text, 1, sizeof text, file));
        fclose(file);
    }
    return document ? 0 : -1;
}

static int free_document(void **state) {
    (void)state;
    cJSON_Delete(document);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match),    cmocka_unit_test(edits_match),
        cmocka_unit_test(map_bodies_match), cmocka_unit_test(map_files_match),
        cmocka_unit_test(reads_match),      cmocka_unit_test(error_codes_match),
        cmocka_unit_test(release_matches),
    };
    return cmocka_run_group_tests(tests, read_document, free_document);
}
