#include "proto/codec/edit.h"

#include <inttypes.h>

#include "proto/codec/portals.h"
#include "proto/codec/shape.h"
#include "proto/codec/space.h"
#include "proto/codec/tables.h"

static const char *const ops[] = {"carve", "fill", "paint", "connect", "disconnect", NULL};

typedef struct edit_list {
    const cJSON *first;
    uint32_t count;
} edit_list;

static const wire_field shape_fields[] = {
    WIRE_SHAPE_FIELDS(tp_edit),
    [WIRE_TILES_ROW] = {"tiles", WIRE_PLACE_AT(WIRE_POINTS, tp_edit, tiles),
                        WIRE_COUNT_AT(tp_edit, tile_count, 0, WIRE_LIMIT_EDIT_TILES),
                        .over_limit = "split it into several requests"},
    WIRE_SPACE_FIELD(tp_edit, space),
};

static const wire_field paint_fields[] = {
    [WIRE_PAINT_SOLID] = {"solid", WIRE_BOOL_AT(wire_paint, solid)},
    [WIRE_PAINT_OPAQUE] = {"opaque", WIRE_BOOL_AT(wire_paint, opaque)},
    [WIRE_PAINT_COST] = {"cost", WIRE_INT32_AT(wire_paint, cost, 1, TP_LIMIT_COST)},
    [WIRE_PAINT_KIND] = {"kind", WIRE_INT32_AT(wire_paint, kind, 0, TP_LIMIT_KIND)},
};

static const wire_field ends_fields[] = {
    {"from", WIRE_PLACE_AT(WIRE_POINT, tp_edit, from), WIRE_REQUIRED},
    {"to", WIRE_PLACE_AT(WIRE_POINT, tp_edit, to), WIRE_REQUIRED},
    WIRE_SPACE_FIELD(tp_edit, space),
};
static const wire_field connect_fields[] = {
    {"cost", WIRE_INT32_AT(tp_edit, cost, 0, TP_LIMIT_COST), WIRE_DEFAULT(0)},
};

static const wire_field condition_fields[] = {
    {"if_version", WIRE_INT64_AT(wire_edits, if_version, 1)},
    {"if_hash", WIRE_AT(WIRE_HASH, wire_edits, if_hash)},
};
static const wire_field edits_fields[] = {
    {"edits", WIRE_AT(WIRE_OBJECTS, edit_list, first),
     WIRE_COUNT_AT(edit_list, count, 0, WIRE_LIMIT_EDITS), WIRE_REQUIRED},
};
static const wire_field item_fields[] = {
    {"op", WIRE_CHOICE_AT(tp_edit, op, ops, 0), WIRE_REQUIRED},
};

const wire_table wire_shape_table = WIRE_TABLE(shape_fields);
const wire_table wire_paint_table = WIRE_TABLE(paint_fields);
const wire_table wire_ends_table = WIRE_TABLE(ends_fields);
const wire_table wire_connect_table = WIRE_TABLE(connect_fields);
const wire_table wire_condition_table = WIRE_TABLE(condition_fields);
const wire_table wire_edits_table = WIRE_TABLE(edits_fields);
const wire_table wire_edit_item_table = WIRE_TABLE(item_fields);

static bool is_portal_op(tp_edit_op op) {
    return op == TP_EDIT_CONNECT || op == TP_EDIT_DISCONNECT;
}

bool wire_is_edit_name(const char *name) {
    for (const char *const *op = ops; *op; op++) {
        if (strcmp(*op, name) == 0) {
            return true;
        }
    }
    return strcmp(name, "edits") == 0;
}

/* ---- Decoding ---- */

/* The parts of an edit's object. Only an edit in a list has the last. */
enum { SHAPE, PAINT, CONDITIONS, OP, LONE_PARTS = OP, ITEM_PARTS };

static void start_edit(tp_edit *edit, wire_paint *values, wire_edits *conditions,
                       wire_part parts[ITEM_PARTS]) {
    *edit = tp_edit_defaults();
    *values = (wire_paint){0};
    parts[SHAPE] = WIRE_PART(&wire_shape_table, edit);
    parts[PAINT] = WIRE_PART(&wire_paint_table, values);
    parts[CONDITIONS] = WIRE_PART(&wire_condition_table, conditions);
    parts[OP] = WIRE_PART(&wire_edit_item_table, edit);
}

static tp_paint paint_of(const wire_part *part, uint32_t row, bool value) {
    if (!wire_given(part, row)) {
        return TP_PAINT_KEEP;
    }
    return value ? TP_PAINT_SET : TP_PAINT_CLEAR;
}

static bool finish_edit(const wire_part parts[ITEM_PARTS], wire_error *error) {
    tp_edit *edit = parts[SHAPE].target;
    const wire_paint *values = parts[PAINT].target;
    if (!wire_choose_shape(&parts[SHAPE], true, &edit->shape, error) ||
        (edit->space == TP_SPACE_TILES && !wire_check_tile_range(&parts[SHAPE], error))) {
        return false;
    }
    if (edit->op != TP_EDIT_PAINT) {
        return wire_refuse(&parts[PAINT], UINT32_MAX, "to carve or fill, only to paint", error);
    }
    edit->solid = paint_of(&parts[PAINT], WIRE_PAINT_SOLID, values->solid);
    edit->opaque = paint_of(&parts[PAINT], WIRE_PAINT_OPAQUE, values->opaque);
    edit->cost = values->cost;
    edit->kind = wire_given(&parts[PAINT], WIRE_PAINT_KIND) ? TP_PAINT_KIND(values->kind) : 0;
    return parts[PAINT].given != 0 ||
           wire_fail_field(error, "solid",
                           "paint needs at least one of solid, opaque, cost and kind");
}

bool wire_decode_edit(const wire_request *request, tp_edit_op op, wire_edits *edits,
                      wire_error *error) {
    tp_edit *edit = wire_arena_allocate(request->arena, sizeof *edit);
    if (!edit) {
        return wire_fail_memory(error);
    }
    *edits = (wire_edits){.items = edit, .count = 1};
    wire_paint values;
    wire_part parts[ITEM_PARTS];
    start_edit(edit, &values, edits, parts);
    edit->op = op;
    if (!wire_decode_body(request, ops[op], parts, LONE_PARTS, error)) {
        return false;
    }
    edits->listed_tiles = edit->tile_count;
    return finish_edit(parts, error);
}

static bool decode_item(const wire_decoder *decoder, const cJSON *item, tp_edit *edit) {
    wire_paint values;
    wire_edits misplaced;
    wire_part parts[ITEM_PARTS];
    start_edit(edit, &values, &misplaced, parts);
    /* `op` first, as it says which fields the others may be. */
    const cJSON *op = cJSON_GetObjectItemCaseSensitive(item, "op");
    if (op && !cJSON_IsNull(op) && !wire_decode_value(decoder, &item_fields[0], op, edit)) {
        return false;
    }
    bool is_portal = is_portal_op(edit->op);
    if (is_portal) {
        static const wire_table no_fields = {0};
        parts[SHAPE].table = &wire_ends_table;
        parts[PAINT] =
            WIRE_PART(edit->op == TP_EDIT_CONNECT ? &wire_connect_table : &no_fields, edit);
    }
    /* A portal's ends are held to the map, by wire_check_edits(). */
    return wire_decode_object(decoder, item, is_portal ? ops[edit->op] : "an edit", parts,
                              ITEM_PARTS) &&
           wire_refuse(&parts[CONDITIONS], UINT32_MAX,
                       "to one edit of a list, as it stands beside edits", decoder->error) &&
           (is_portal || finish_edit(parts, decoder->error));
}

bool wire_decode_edits(const wire_request *request, wire_edits *edits, wire_error *error) {
    edit_list list = {0};
    *edits = (wire_edits){0};
    wire_part parts[] = {WIRE_PART(&wire_edits_table, &list),
                         WIRE_PART(&wire_condition_table, edits)};
    if (!wire_decode_body(request, "a list of edits", parts, WIRE_COUNT(parts), error)) {
        return false;
    }
    tp_edit *items = wire_arena_allocate(request->arena, list.count * sizeof *items);
    if (!items) {
        return wire_fail_memory(error);
    }
    edits->items = items;
    wire_decoder decoder = {request->arena, error, false};
    for (const cJSON *item = list.first; item; item = item->next, edits->count++) {
        if (!decode_item(&decoder, item, &items[edits->count])) {
            return wire_fail_within(error, "edits[%" PRIu32 "]", edits->count);
        }
        edits->listed_tiles += items[edits->count].tile_count;
    }
    return edits->listed_tiles <= WIRE_LIMIT_EDIT_TILES ||
           wire_fail_limit(error, "edits", WIRE_LIMIT_EDIT_TILES,
                           "the edits list %" PRIu32
                           " tiles, over the limit of %d; split them into "
                           "several requests",
                           edits->listed_tiles, WIRE_LIMIT_EDIT_TILES);
}

/* ---- Checking against a map ---- */

uint64_t wire_edits_area(const wire_edits *edits, const tp_map *map) {
    uint64_t area = 0;
    for (uint32_t i = 0; i < edits->count; i++) {
        area += tp_edit_area(map, &edits->items[i]);
    }
    return area;
}

static tp_point tile_of(const tp_map *map, tp_point at, tp_space space) {
    tp_tile_result found;
    return space == TP_SPACE_WORLD && tp_tile_at(map, at, space, &found) == TP_OK ? found.tile : at;
}

static bool check_portals(const wire_edits *edits, const tp_map *map, wire_error *error) {
    const tp_map_facts *facts = tp_map_describe(map);
    for (uint32_t i = 0; i < edits->count; i++) {
        const tp_edit *edit = &edits->items[i];
        if (is_portal_op(edit->op) && !wire_check_portal_ends(tile_of(map, edit->from, edit->space),
                                                              tile_of(map, edit->to, edit->space),
                                                              facts->width, facts->height, error)) {
            return wire_fail_within(error, "edits[%" PRIu32 "]", i);
        }
    }
    return true;
}

bool wire_check_edits(const wire_edits *edits, const tp_map *map, int64_t version,
                      wire_error *error) {
    if (edits->if_version != 0 && edits->if_version != version) {
        return wire_fail_conflict(error, WIRE_VERSION_MISMATCH, version, tp_map_describe(map)->hash,
                                  "if_version is %" PRId64 ", but the map is at version %" PRId64
                                  "; catch up from /changes and try again",
                                  edits->if_version, version);
    }
    if (!wire_check_hash(edits->if_hash, map, version, error) ||
        !check_portals(edits, map, error)) {
        return false;
    }
    uint64_t area = wire_edits_area(edits, map);
    return area <= WIRE_LIMIT_EDIT_AREA ||
           wire_fail_limit(error, "edits", WIRE_LIMIT_EDIT_AREA,
                           "the edits' bounding boxes cover %" PRIu64 " tiles, over the limit of "
                           "%d; split them into several requests",
                           area, WIRE_LIMIT_EDIT_AREA);
}

/* ---- Encoding ---- */

static void write_shape(wire_buffer *out, const tp_edit *edit) {
    if (edit->shape == TP_SHAPE_CIRCLE) {
        WIRE_WRITE(out, ",\"center\":");
        wire_write_point(out, edit->center);
        WIRE_WRITE(out, ",\"radius\":");
        wire_write_integer(out, edit->radius);
    } else if (edit->shape == TP_SHAPE_RECT) {
        tp_rect rect = edit->rect;
        WIRE_WRITE(out, ",\"rect\":");
        wire_write_integers(out, (int64_t[]){rect.x, rect.y, rect.width, rect.height}, 4);
    } else {
        WIRE_WRITE(out, ",\"tiles\":");
        wire_write_points(out, edit->tiles, edit->tile_count);
    }
}

static void write_ends(wire_buffer *out, const tp_edit *edit) {
    WIRE_WRITE(out, ",\"from\":");
    wire_write_point(out, edit->from);
    WIRE_WRITE(out, ",\"to\":");
    wire_write_point(out, edit->to);
}

/* What a paint or a connect sets. */
static void write_values(wire_buffer *out, const tp_edit *edit) {
    if (edit->solid != TP_PAINT_KEEP) {
        WIRE_WRITE(out, ",\"solid\":");
        wire_write_bool(out, edit->solid == TP_PAINT_SET);
    }
    if (edit->opaque != TP_PAINT_KEEP) {
        WIRE_WRITE(out, ",\"opaque\":");
        wire_write_bool(out, edit->opaque == TP_PAINT_SET);
    }
    if (edit->cost != 0 || edit->op == TP_EDIT_CONNECT) {
        WIRE_WRITE(out, ",\"cost\":");
        wire_write_integer(out, edit->cost);
    }
    if (edit->kind != 0) {
        WIRE_WRITE(out, ",\"kind\":");
        wire_write_integer(out, TP_PAINTED_KIND(edit->kind));
    }
}

void wire_write_edits(wire_buffer *out, const tp_edit *edits, uint32_t count) {
    WIRE_WRITE(out, "[");
    for (uint32_t i = 0; i < count; i++) {
        wire_write(out, ",", i > 0);
        WIRE_WRITE(out, "{\"op\":\"");
        wire_write_raw(out, ops[edits[i].op]);
        WIRE_WRITE(out, "\"");
        if (is_portal_op(edits[i].op)) {
            write_ends(out, &edits[i]);
        } else {
            write_shape(out, &edits[i]);
        }
        if (edits[i].space == TP_SPACE_WORLD) {
            WIRE_WRITE(out, ",\"space\":\"world\"");
        }
        write_values(out, &edits[i]);
        WIRE_WRITE(out, "}");
    }
    WIRE_WRITE(out, "]");
}

void wire_write_edited(wire_buffer *out, uint32_t changed, int64_t version, uint64_t hash) {
    WIRE_WRITE(out, "{\"changed\":");
    wire_write_integer(out, changed);
    WIRE_WRITE(out, ",");
    wire_write_version(out, version, hash);
    WIRE_WRITE(out, "}");
}
