#include "proto/codec/maps.h"

#include "proto/codec/profiles.h"
#include "proto/codec/tables.h"

enum { DEFAULT_PAGE = 100 };

typedef struct export_request {
    int64_t version;
} export_request;

static const wire_field list_fields[] = {
    {"after", WIRE_AT(WIRE_TEXT, wire_list, after)},
    {"prefix", WIRE_AT(WIRE_TEXT, wire_list, prefix)},
    {"limit", WIRE_INT32_AT(wire_list, limit, 1, WIRE_LIMIT_PAGE), WIRE_DEFAULT(DEFAULT_PAGE)},
};
static const wire_field export_fields[] = {
    {"version", WIRE_INT64_AT(export_request, version, 1)},
};
static const wire_field changes_fields[] = {
    {"since", WIRE_INT64_AT(wire_changes, since, 1), WIRE_REQUIRED},
    {"if_hash", WIRE_AT(WIRE_HASH, wire_changes, if_hash)},
    {"limit", WIRE_INT32_AT(wire_changes, limit, 1, WIRE_LIMIT_PAGE), WIRE_DEFAULT(DEFAULT_PAGE)},
    {"wait", WIRE_INT32_AT(wire_changes, wait, 1, WIRE_LIMIT_WAIT_SECONDS)},
};

const wire_table wire_list_table = WIRE_TABLE(list_fields);
const wire_table wire_export_table = WIRE_TABLE(export_fields);
const wire_table wire_changes_table = WIRE_TABLE(changes_fields);

bool wire_decode_list(const wire_request *request, wire_list *list, wire_error *error) {
    *list = (wire_list){.after = "", .prefix = ""};
    return wire_decode_parameters(request, "the list of maps", &WIRE_PART(&wire_list_table, list),
                                  1, error);
}

bool wire_decode_export(const wire_request *request, int64_t *version, wire_error *error) {
    export_request asked = {0};
    bool good =
        wire_decode_parameters(request, "tiles", &WIRE_PART(&wire_export_table, &asked), 1, error);
    *version = asked.version;
    return good;
}

bool wire_decode_changes(const wire_request *request, wire_changes *changes, wire_error *error) {
    *changes = (wire_changes){0};
    return wire_decode_parameters(request, "changes", &WIRE_PART(&wire_changes_table, changes), 1,
                                  error);
}

/* Writes the comma before an item, unless its list has just been opened. */
static void separate(wire_buffer *out) {
    wire_write(out, ",", out->length > 0 && out->data[out->length - 1] != '[');
}

void wire_write_about(wire_buffer *out, wire_limits limits) {
    const struct {
        const char *name;
        int64_t value;
    } rows[] = {
        {"max_steps", limits.max_steps},
        {"max_request_steps", limits.max_request_steps},
        {"max_tiles", limits.max_tiles},
        {"max_side", TP_LIMIT_SIDE},
        {"max_path", TP_LIMIT_PATH},
        {"max_profiles", TP_LIMIT_PROFILES},
        {"max_portals", TP_LIMIT_PORTALS},
        {"max_batch", WIRE_LIMIT_BATCH},
        {"max_edits", WIRE_LIMIT_EDITS},
        {"max_edit_tiles", WIRE_LIMIT_EDIT_TILES},
        {"max_edit_area", WIRE_LIMIT_EDIT_AREA},
        {"max_body_bytes", WIRE_LIMIT_BODY_BYTES},
        {"max_put_bytes", WIRE_LIMIT_PUT_BYTES},
        {"max_reply_bytes", WIRE_LIMIT_REPLY_BYTES},
        {"max_json_values", WIRE_LIMIT_JSON_VALUES},
        {"max_put_json_values", WIRE_LIMIT_PUT_JSON_VALUES},
        {"max_json_depth", WIRE_LIMIT_JSON_DEPTH},
    };
    WIRE_WRITE(out, "{\"release\":\"");
    wire_write_raw(out, tp_release());
    WIRE_WRITE(out, "\",\"engine\":");
    wire_write_integer(out, tp_engine());
    WIRE_WRITE(out, ",\"limits\":{");
    for (size_t i = 0; i < WIRE_COUNT(rows); i++) {
        wire_write(out, ",", i > 0);
        wire_write_string(out, rows[i].name, strlen(rows[i].name));
        WIRE_WRITE(out, ":");
        wire_write_integer(out, rows[i].value);
    }
    WIRE_WRITE(out, "}}");
}

void wire_write_facts(wire_buffer *out, wire_facts named) {
    const tp_map_facts *facts = tp_map_describe(named.map);
    WIRE_WRITE(out, "{\"name\":");
    wire_write_string(out, named.name, strlen(named.name));
    WIRE_WRITE(out, ",\"width\":");
    wire_write_integer(out, facts->width);
    WIRE_WRITE(out, ",\"height\":");
    wire_write_integer(out, facts->height);
    WIRE_WRITE(out, ",\"tile_size\":");
    wire_write_integer(out, facts->tile_size);
    WIRE_WRITE(out, ",\"origin\":");
    wire_write_point(out, facts->origin);
    wire_write_profiles(out, named.map);
    if (named.idle_seconds > 0) {
        WIRE_WRITE(out, ",\"idle_seconds\":");
        wire_write_integer(out, named.idle_seconds);
    }
    WIRE_WRITE(out, ",");
    wire_write_version(out, named.version, facts->hash);
    WIRE_WRITE(out, "}");
}

void wire_write_list_begin(wire_buffer *out) {
    WIRE_WRITE(out, "{\"maps\":[");
}

void wire_write_list_item(wire_buffer *out, wire_facts named) {
    separate(out);
    wire_write_facts(out, named);
}

void wire_write_list_end(wire_buffer *out, const char *next) {
    WIRE_WRITE(out, "]");
    if (next) {
        WIRE_WRITE(out, ",\"next\":");
        wire_write_string(out, next, strlen(next));
    }
    WIRE_WRITE(out, "}");
}

void wire_write_changes_begin(wire_buffer *out, int64_t version, uint64_t hash) {
    WIRE_WRITE(out, "{");
    wire_write_version(out, version, hash);
    WIRE_WRITE(out, ",\"changes\":[");
}

void wire_write_changes_item(wire_buffer *out, int64_t version, uint64_t hash, wire_text edits) {
    separate(out);
    WIRE_WRITE(out, "{");
    wire_write_version(out, version, hash);
    WIRE_WRITE(out, ",\"edits\":");
    wire_write(out, edits.data, edits.length);
    WIRE_WRITE(out, "}");
}

void wire_write_changes_end(wire_buffer *out) {
    WIRE_WRITE(out, "]}");
}
