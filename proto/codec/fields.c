/* Objects: which fields are there, missing, repeated or unknown. values.c reads each value. */
#include "proto/codec/fields.h"

#include "proto/codec/text.h"
#include "proto/codec/url.h"

/* Names are short and mostly differ in their first letter, which a call to strcmp() outweighs. */
static bool same_name(const char *a, const char *b) {
    while (*a == *b && *a) {
        a++;
        b++;
    }
    return *a == *b;
}

const wire_field *wire_find_row(const wire_table *table, const char *name) {
    for (uint32_t row = 0; row < table->count; row++) {
        if (same_name(table->fields[row].name, name)) {
            return &table->fields[row];
        }
    }
    return NULL;
}

static wire_part *find_field(wire_part *parts, size_t part_count, const char *name, uint32_t *row) {
    for (size_t i = 0; i < part_count; i++) {
        const wire_field *field = wire_find_row(parts[i].table, name);
        if (field) {
            *row = (uint32_t)(field - parts[i].table->fields);
            return &parts[i];
        }
    }
    return NULL;
}

static bool fail_unknown(const wire_decoder *decoder, const char *name, const char *subject,
                         const wire_part *parts, size_t part_count) {
    const char *noun = decoder->from_url ? "parameter" : "field";
    wire_nearest nearest = {.typed = name};
    wire_words known = {{0}};
    for (size_t i = 0; i < part_count; i++) {
        for (uint32_t row = 0; row < parts[i].table->count; row++) {
            wire_nearest_offer(&nearest, parts[i].table->fields[row].name);
            wire_words_add(&known, parts[i].table->fields[row].name);
        }
    }
    if (nearest.word) {
        return wire_fail_field(decoder->error, name, "%s has no %s \"%.64s\"; did you mean \"%s\"?",
                               subject, noun, name, nearest.word);
    }
    return wire_fail_field(decoder->error, name, "%s has no %s \"%.64s\"; it takes %s", subject,
                           noun, name, known.text[0] ? known.text : "none");
}

static bool decode_member(const wire_decoder *decoder, const cJSON *member, wire_part *part,
                          uint32_t row) {
    const wire_field *field = &part->table->fields[row];
    if (part->seen & WIRE_BIT(row)) {
        return wire_fail_field(decoder->error, field->name, "%s is given twice; give it once",
                               field->name);
    }
    part->seen |= WIRE_BIT(row);
    if (member->type == cJSON_NULL) {
        return true;
    }
    part->given |= WIRE_BIT(row);
    const cJSON *value = decoder->from_url ? wire_type_parameter(decoder, field, member) : member;
    return value && wire_decode_value(decoder, field, value, part->target);
}

static bool fill_in(const wire_part *part, const char *subject, wire_error *error) {
    const wire_table table = *part->table;
    for (uint32_t row = 0; row < table.count; row++) {
        const wire_field *field = &table.fields[row];
        /* Most rows need nothing, so that is tested first. */
        if ((field->fallback | field->required) == 0 || wire_given(part, row)) {
            continue;
        }
        if (field->required) {
            return wire_fail_field(error, field->name, "%s is required for %s", field->name,
                                   subject);
        }
        wire_store(field, part->target, field->fallback);
    }
    return true;
}

bool wire_decode_object(const wire_decoder *decoder, const cJSON *object, const char *subject,
                        wire_part *parts, size_t part_count) {
    if (object->type != cJSON_Object) {
        return wire_fail_field(decoder->error, "", "%s must be an object; got %s", subject,
                               wire_quote_value(object).text);
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        uint32_t row = 0;
        wire_part *part = find_field(parts, part_count, member->string, &row);
        if (!part) {
            return fail_unknown(decoder, member->string, subject, parts, part_count);
        }
        if (!decode_member(decoder, member, part, row)) {
            return false;
        }
    }
    for (size_t i = 0; i < part_count; i++) {
        if (!fill_in(&parts[i], subject, decoder->error)) {
            return false;
        }
    }
    return true;
}

static bool decode_body(const wire_request *request, bool is_map, const char *subject,
                        wire_part *parts, size_t part_count, wire_error *error) {
    if (request->query_string.length > 0) {
        const cJSON *parameters = wire_split_parameters(request, error);
        if (!parameters) {
            return false;
        }
        if (parameters->child) {
            return wire_fail_field(error, parameters->child->string,
                                   "the URL may not hold \"%.64s\"; the fields of %s go in the "
                                   "JSON body",
                                   parameters->child->string, subject);
        }
    }
    const cJSON *body = is_map ? wire_parse_map_body(request, error)
                               : wire_parse_body(request, WIRE_LIMIT_JSON_VALUES, error);
    wire_decoder decoder = {request->arena, error, false};
    return body && wire_decode_object(&decoder, body, subject, parts, part_count);
}

bool wire_decode_body(const wire_request *request, const char *subject, wire_part *parts,
                      size_t part_count, wire_error *error) {
    return decode_body(request, false, subject, parts, part_count, error);
}

bool wire_decode_map_body(const wire_request *request, wire_part *parts, size_t part_count,
                          wire_error *error) {
    return decode_body(request, true, "a map", parts, part_count, error);
}

bool wire_decode_parameters(const wire_request *request, const char *subject, wire_part *parts,
                            size_t part_count, wire_error *error) {
    const cJSON *parameters = wire_split_parameters(request, error);
    wire_decoder decoder = {request->arena, error, true};
    return parameters && wire_decode_object(&decoder, parameters, subject, parts, part_count);
}

static const char *first_name(const wire_part *part, uint32_t rows) {
    return part->table->fields[__builtin_ctz(rows)].name;
}

bool wire_refuse(const wire_part *part, uint32_t rows, const char *why, wire_error *error) {
    if ((part->given & rows) == 0) {
        return true;
    }
    const char *name = first_name(part, part->given & rows);
    return wire_fail_field(error, name, "%s does not apply %s; leave it out", name, why);
}

bool wire_require(const wire_part *part, uint32_t rows, const char *why, wire_error *error) {
    if ((~part->given & rows) == 0) {
        return true;
    }
    const char *name = first_name(part, ~part->given & rows);
    return wire_fail_field(error, name, "%s is required %s", name, why);
}
