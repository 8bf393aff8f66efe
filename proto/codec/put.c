#include "proto/codec/put.h"

#include <inttypes.h>

#include "proto/codec/portals.h"
#include "proto/codec/profiles.h"
#include "proto/codec/rows.h"
#include "proto/codec/tables.h"
#include "proto/codec/text.h"
#include "proto/codec/url.h"

typedef struct put_body {
    int32_t width, height;
    bool solid;
    const cJSON *rows, *legend;
    uint32_t row_count;
    const char *copy_of;
    int64_t version;
} put_body;

typedef struct put_extras {
    const cJSON *profiles, *portals;
    uint32_t portal_count;
} put_extras;

typedef struct put_file {
    const char *format;
} put_file;

enum { WIDTH, HEIGHT, SOLID, ROWS, LEGEND, COPY_OF, VERSION };
static const wire_field put_fields[] = {
    [WIDTH] = {"width", WIRE_INT32_AT(put_body, width, 1, TP_LIMIT_SIDE)},
    [HEIGHT] = {"height", WIRE_INT32_AT(put_body, height, 1, TP_LIMIT_SIDE)},
    [SOLID] = {"solid", WIRE_BOOL_AT(put_body, solid), WIRE_DEFAULT(false)},
    [ROWS] = {"rows", WIRE_AT(WIRE_TEXTS, put_body, rows),
              WIRE_COUNT_AT(put_body, row_count, 1, TP_LIMIT_SIDE)},
    [LEGEND] = {"legend", WIRE_AT(WIRE_DICTIONARY, put_body, legend)},
    [COPY_OF] = {"copy_of", WIRE_AT(WIRE_NAME, put_body, copy_of)},
    [VERSION] = {"version", WIRE_INT64_AT(put_body, version, 1)},
};

enum { TILE_SIZE, ORIGIN };
static const wire_field placement_fields[] = {
    [TILE_SIZE] = {"tile_size",
                   WIRE_INT32_AT(tp_map_options, tile_size, 1, TP_LIMIT_WORLD_COORDINATE),
                   WIRE_DEFAULT(1)},
    [ORIGIN] = {"origin", WIRE_WORLD_AT(WIRE_POINT, tp_map_options, origin)},
};

enum { PROFILES, PORTALS };
static const wire_field extras_fields[] = {
    [PROFILES] = {"profiles", WIRE_AT(WIRE_DICTIONARY, put_extras, profiles)},
    [PORTALS] = {"portals", WIRE_AT(WIRE_OBJECTS, put_extras, portals),
                 WIRE_COUNT_AT(put_extras, portal_count, 0, TP_LIMIT_PORTALS),
                 .over_limit = "a map can have no more"},
};

static const wire_field file_fields[] = {
    {"format", WIRE_AT(WIRE_TEXT, put_file, format), WIRE_REQUIRED},
};

const wire_table wire_put_table = WIRE_TABLE(put_fields);
const wire_table wire_placement_table = WIRE_TABLE(placement_fields);
const wire_table wire_extras_table = WIRE_TABLE(extras_fields);
const wire_table wire_file_table = WIRE_TABLE(file_fields);

static bool check_world_box(const tp_map_options *map, wire_error *error) {
    int64_t span_x = (int64_t)map->width * map->tile_size;
    int64_t span_y = (int64_t)map->height * map->tile_size;
    int64_t far_x = map->origin.x + span_x;
    int64_t far_y = map->origin.y + span_y;
    if (far_x <= TP_LIMIT_WORLD_COORDINATE && far_y <= TP_LIMIT_WORLD_COORDINATE) {
        return true;
    }
    bool fits_at_zero = span_x <= TP_LIMIT_WORLD_COORDINATE && span_y <= TP_LIMIT_WORLD_COORDINATE;
    return wire_fail_field(error, fits_at_zero ? "origin" : "tile_size",
                           "the map would reach [%" PRId64 ", %" PRId64 "] in world coordinates, "
                           "past the limit of %d; lower tile_size or origin",
                           far_x, far_y, TP_LIMIT_WORLD_COORDINATE);
}

static bool decode_file(wire_import *import, const cJSON *parameters, const cJSON *format_name) {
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
                         WIRE_PART(&wire_file_table, &file)};
    if (!wire_decode_object(&decoder, parameters, format->name, parts, WIRE_COUNT(parts))) {
        return false;
    }
    import->origin_given = wire_given(&parts[1], ORIGIN);
    return format->read(import, &parts[0]);
}

/* The map's size is known by now. */
static bool decode_extras(const wire_import *import, const put_extras *given) {
    if (!given->profiles && !given->portals) {
        return true;
    }
    wire_decoder decoder = {import->request->arena, import->error, false};
    tp_map_extras *extras = wire_import_extras(import);
    if (!extras) {
        return false;
    }
    extras->portal_count = given->portal_count;
    return wire_decode_profiles(&decoder, given->profiles, &extras->profiles,
                                &extras->profile_count) &&
           wire_decode_portals(&decoder, given->portals, given->portal_count, import->map->width,
                               import->map->height, &extras->portals);
}

static bool decode_tiles(const wire_import *import, const wire_part *form) {
    const uint32_t size = WIRE_BIT(WIDTH) | WIRE_BIT(HEIGHT);
    const put_body *body = form->target;
    wire_error *error = import->error;
    if (wire_given(form, ROWS)) {
        return wire_refuse(form, size | WIRE_BIT(SOLID), "beside rows", error) &&
               wire_decode_rows(import, body->rows, body->row_count, body->legend);
    }
    import->map->fill = body->solid ? TP_TILE_ROCK : TP_TILE_OPEN;
    return wire_refuse(form, WIRE_BIT(LEGEND), "without rows", error) &&
           wire_require(form, size, "for a map, unless rows or copy_of is given", error) &&
           wire_import_size(import, body->width, body->height, "width");
}

bool wire_decode_put_json(const wire_request *request, wire_put *put, wire_error *error) {
    enum { FORM, PLACEMENT, EXTRAS };
    *put = (wire_put){.options = tp_map_defaults()};
    put_body body = {0};
    put_extras extras = {0};
    wire_part parts[] = {[FORM] = WIRE_PART(&wire_put_table, &body),
                         [PLACEMENT] = WIRE_PART(&wire_placement_table, &put->options),
                         [EXTRAS] = WIRE_PART(&wire_extras_table, &extras)};
    if (!wire_decode_map_body(request, parts, WIRE_COUNT(parts), error)) {
        return false;
    }
    if (!wire_given(&parts[FORM], COPY_OF)) {
        wire_import import = {.request = request, .map = &put->options, .error = error};
        return wire_refuse(&parts[FORM], WIRE_BIT(VERSION), "without copy_of", error) &&
               decode_tiles(&import, &parts[FORM]) && decode_extras(&import, &extras) &&
               check_world_box(&put->options, error);
    }
    const char *kept = "to a copy, which keeps its source's";
    wire_decoder decoder = {request->arena, error, false};
    put->copy_of = body.copy_of;
    put->version = body.version;
    put->replaces_profiles = wire_given(&parts[EXTRAS], PROFILES);
    return wire_refuse(&parts[FORM], ~(WIRE_BIT(COPY_OF) | WIRE_BIT(VERSION)), "to a copy",
                       error) &&
           wire_refuse(&parts[PLACEMENT], UINT32_MAX, kept, error) &&
           wire_refuse(&parts[EXTRAS], WIRE_BIT(PORTALS), kept, error) &&
           wire_decode_profiles(&decoder, extras.profiles, &put->profiles, &put->profile_count);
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

bool wire_decode_put(const wire_request *request, wire_put *put, wire_error *error) {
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
        return wire_decode_put_json(request, put, error) || suggest_format(request, error);
    }
    *put = (wire_put){.options = tp_map_defaults()};
    wire_import import = {.request = request, .map = &put->options, .error = error};
    return decode_file(&import, parameters, format) && check_world_box(&put->options, error);
}
