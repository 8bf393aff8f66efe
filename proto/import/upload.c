#include "proto/import/upload.h"

#include "proto/codec/tables.h"
#include "proto/codec/text.h"
#include "proto/codec/url.h"
#include "proto/import/format.h"
#include "proto/import/rules/form.h"

typedef struct put_file {
    const char *format;
} put_file;

static const wire_field file_fields[] = {
    {"format", WIRE_AT(WIRE_TEXT, put_file, format), WIRE_REQUIRED},
};

const wire_table wire_file_table = WIRE_TABLE(file_fields);

static bool decode_file(wire_import *import, wire_put *put, const cJSON *parameters,
                        const cJSON *format_name) {
    const wire_format *format = wire_format_find(format_name, import->error);
    if (!format) {
        return false;
    }
    wire_decoder decoder = {import->request->arena, import->error, true};
    void *options = wire_arena_allocate(decoder.arena, format->options_size);
    if (!options) {
        return wire_fail_memory(import->error);
    }
    memset(options, 0, format->options_size);
    put_file file;
    wire_part parts[] = {WIRE_PART(&format->table, options),
                         WIRE_PART(&wire_placement_table, import->map),
                         WIRE_PART(&wire_file_table, &file), WIRE_PART(&wire_expiry_table, put)};
    if (!wire_decode_object(&decoder, parameters, format->name, parts, WIRE_COUNT(parts))) {
        return false;
    }
    import->origin_given = wire_given(&parts[1], WIRE_ORIGIN);
    return format->read(import, &parts[0]);
}

/* A body that is no JSON at all is most likely a file. */
static bool suggest_format(const wire_request *request, wire_error *error) {
    if (error->code != WIRE_BAD_JSON || request->body.length == 0 ||
        memchr(request->body.data, '{', request->body.length)) {
        return false;
    }
    return wire_fail(error, WIRE_BAD_JSON,
                     "the body is not a JSON object; to send a map file, name its kind in the URL, "
                     "as in ?format=movingai, text, csv or tiled");
}

static bool decode(const wire_request *request, bool has_time, wire_put *put, wire_error *error) {
    const cJSON *parameters = wire_split_parameters(request, error);
    if (!parameters) {
        return false;
    }
    const cJSON *format = cJSON_GetObjectItemCaseSensitive(parameters, "format");
    for (const cJSON *other = parameters->child; other && !format; other = other->next) {
        wire_nearest nearest = {.typed = other->string};
        wire_nearest_offer(&nearest, "format");
        if (nearest.word) {
            return wire_fail_field(error, other->string,
                                   "PUT has no parameter \"%.64s\"; did you mean \"format\"?",
                                   other->string);
        }
    }
    if (!format) {
        return level_decode_put(request, has_time, put, error) || suggest_format(request, error);
    }
    if (!has_time) {
        return wire_fail(error, WIRE_BUSY, "a file takes time to read");
    }
    *put = (wire_put){.options = tp_map_defaults()};
    wire_import import = {.request = request, .map = &put->options, .error = error};
    return decode_file(&import, put, parameters, format) &&
           wire_check_world_box(&put->options, error);
}

bool wire_decode_put(const wire_request *request, wire_put *put, wire_error *error) {
    return decode(request, true, put, error);
}

bool wire_decode_quick_put(const wire_request *request, wire_put *put, wire_error *error) {
    return decode(request, false, put, error);
}
