#include "proto/codec/put.h"

#include "proto/codec/portals.h"
#include "proto/codec/profiles.h"
#include "proto/codec/rows.h"
#include "proto/codec/tables.h"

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

static const wire_field placement_fields[] = {
    [WIRE_TILE_SIZE] = {"tile_size",
                        WIRE_INT32_AT(tp_map_options, tile_size, 1, TP_LIMIT_WORLD_COORDINATE),
                        WIRE_DEFAULT(1)},
    [WIRE_ORIGIN] = {"origin", WIRE_WORLD_AT(WIRE_POINT, tp_map_options, origin)},
};

enum { PROFILES, PORTALS };
static const wire_field extras_fields[] = {
    [PROFILES] = {"profiles", WIRE_AT(WIRE_DICTIONARY, put_extras, profiles)},
    [PORTALS] = {"portals", WIRE_AT(WIRE_OBJECTS, put_extras, portals),
                 WIRE_COUNT_AT(put_extras, portal_count, 0, TP_LIMIT_PORTALS),
                 .over_limit = "a map can have no more"},
};

static const wire_field expiry_fields[] = {
    {"idle_seconds", WIRE_INT32_AT(wire_put, idle_seconds, 1, WIRE_LIMIT_IDLE_SECONDS)},
};

const wire_table wire_expiry_table = WIRE_TABLE(expiry_fields);
const wire_table wire_put_table = WIRE_TABLE(put_fields);
const wire_table wire_placement_table = WIRE_TABLE(placement_fields);
const wire_table wire_extras_table = WIRE_TABLE(extras_fields);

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
               (cJSON_IsArray(body->rows) ? wire_decode_integer_rows : wire_decode_rows)(
                   import, body->rows, body->row_count, body->legend);
    }
    import->map->fill = body->solid ? TP_TILE_ROCK : TP_TILE_OPEN;
    return wire_refuse(form, WIRE_BIT(LEGEND), "without rows", error) &&
           wire_require(form, size, "for a map, unless rows or copy_of is given", error) &&
           wire_import_size(import, body->width, body->height, "width");
}

bool wire_decode_put_with(const wire_request *request, wire_put_form *other, wire_put *put,
                          wire_error *error) {
    enum { FORM, PLACEMENT, EXTRAS, EXPIRY, OTHER };
    *put = (wire_put){.options = tp_map_defaults()};
    put_body body = {0};
    put_extras extras = {0};
    wire_part parts[] = {[FORM] = WIRE_PART(&wire_put_table, &body),
                         [PLACEMENT] = WIRE_PART(&wire_placement_table, &put->options),
                         [EXTRAS] = WIRE_PART(&wire_extras_table, &extras),
                         [EXPIRY] = WIRE_PART(&wire_expiry_table, put),
                         [OTHER] = other->part};
    if (!wire_decode_map_body(request, parts, WIRE_COUNT(parts), error)) {
        return false;
    }
    wire_import import = {request, &put->options, wire_given(&parts[PLACEMENT], WIRE_ORIGIN),
                          error};
    other->part = parts[OTHER];
    if (other->read && (other->is_chosen || other->part.given)) {
        return wire_refuse(&parts[FORM], UINT32_MAX, "to a level, which has format, file and rules",
                           error) &&
               other->read(other, &import, put) && decode_extras(&import, &extras) &&
               wire_check_world_box(&put->options, error);
    }
    if (!wire_given(&parts[FORM], COPY_OF)) {
        return wire_refuse(&parts[FORM], WIRE_BIT(VERSION), "without copy_of", error) &&
               decode_tiles(&import, &parts[FORM]) && decode_extras(&import, &extras) &&
               wire_check_world_box(&put->options, error);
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

bool wire_decode_put_json(const wire_request *request, wire_put *put, wire_error *error) {
    static const wire_table no_fields = {0};
    return wire_decode_put_with(request, &(wire_put_form){.part.table = &no_fields}, put, error);
}

void wire_write_matched(wire_buffer *out, const wire_put *put) {
    if (put->matched && !out->failed) {
        wire_buffer_truncate(out, out->length - 1);
        WIRE_WRITE(out, ",\"matched\":");
        wire_write_integers(out, put->matched, put->rule_count);
        WIRE_WRITE(out, ",\"skipped\":");
        wire_write_integer(out, put->skipped);
        WIRE_WRITE(out, "}");
    }
}
