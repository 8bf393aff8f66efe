#include "proto/codec/portals.h"

#include <inttypes.h>
#include <stdlib.h>

#include "proto/codec/tables.h"

static const wire_field portal_fields[] = {
    {"from", WIRE_TILE_AT(tp_portal, from), WIRE_REQUIRED},
    {"to", WIRE_TILE_AT(tp_portal, to), WIRE_REQUIRED},
    {"cost", WIRE_INT32_AT(tp_portal, cost, 0, TP_LIMIT_COST), WIRE_DEFAULT(0)},
};
const wire_table wire_portal_table = WIRE_TABLE(portal_fields);

static bool check_end(const char *name, tp_point at, int32_t width, int32_t height,
                      wire_error *error) {
    return (at.x >= 0 && at.y >= 0 && at.x < width && at.y < height) ||
           wire_fail_field(error, name,
                           "a portal's ends must be in the map, which is %" PRId32 " by %" PRId32
                           " tiles; %s is the tile [%" PRId32 ", %" PRId32 "]",
                           width, height, name, at.x, at.y);
}

bool wire_check_portal_ends(tp_point from, tp_point to, int32_t width, int32_t height,
                            wire_error *error) {
    if (!check_end("from", from, width, height, error) ||
        !check_end("to", to, width, height, error)) {
        return false;
    }
    return abs(from.x - to.x) >= 2 || abs(from.y - to.y) >= 2 ||
           wire_fail_field(error, "to",
                           "a portal's ends must be at least 2 tiles apart on some axis; got the "
                           "tiles [%" PRId32 ", %" PRId32 "] and [%" PRId32 ", %" PRId32 "]",
                           from.x, from.y, to.x, to.y);
}

/* A portal's ends and its place in the list, as one number that sorts by the ends. */
enum { COORDINATE_BITS = 12, PLACE_BITS = 16, PLACE_MASK = (1 << PLACE_BITS) - 1 };
_Static_assert(TP_LIMIT_SIDE <= 1 << COORDINATE_BITS && TP_LIMIT_PORTALS <= 1 << PLACE_BITS,
               "a portal's key fits 64 bits");

static uint64_t key_of(const tp_portal *portal, uint32_t place) {
    const int32_t coordinates[] = {portal->from.x, portal->from.y, portal->to.x, portal->to.y};
    uint64_t key = 0;
    for (size_t i = 0; i < WIRE_COUNT(coordinates); i++) {
        key = key << COORDINATE_BITS | (uint64_t)coordinates[i];
    }
    return key << PLACE_BITS | place;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool check_distinct(uint64_t *keys, uint32_t count, wire_error *error) {
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 1; i < count; i++) {
        if (keys[i] >> PLACE_BITS == keys[i - 1] >> PLACE_BITS) {
            wire_fail_field(error, "",
                            "this portal has the same ends as portals[%" PRIu64 "]; list it once",
                            keys[i - 1] & PLACE_MASK);
            return wire_fail_within(error, "portals[%" PRIu64 "]", keys[i] & PLACE_MASK);
        }
    }
    return true;
}

bool wire_decode_portals(const wire_decoder *decoder, const cJSON *first, uint32_t count,
                         int32_t width, int32_t height, const tp_portal **portals) {
    tp_portal *decoded = wire_arena_allocate(decoder->arena, count * sizeof *decoded);
    uint64_t *keys = wire_arena_allocate(decoder->arena, count * sizeof *keys);
    if (!decoded || !keys) {
        return wire_fail_memory(decoder->error);
    }
    uint32_t place = 0;
    for (const cJSON *item = first; item; item = item->next, place++) {
        tp_portal *portal = &decoded[place];
        *portal = (tp_portal){0};
        if (!wire_decode_object(decoder, item, "a portal", &WIRE_PART(&wire_portal_table, portal),
                                1) ||
            !wire_check_portal_ends(portal->from, portal->to, width, height, decoder->error)) {
            return wire_fail_within(decoder->error, "portals[%" PRIu32 "]", place);
        }
        keys[place] = key_of(portal, place);
    }
    *portals = decoded;
    return check_distinct(keys, count, decoder->error);
}

void wire_write_portals(wire_buffer *out, const tp_map *map) {
    uint32_t count = 0;
    const tp_portal *portals = tp_map_portals(map, &count);
    for (uint32_t i = 0; i < count; i++) {
        wire_write_raw(out, i > 0 ? "," : ",\"portals\":[");
        WIRE_WRITE(out, "{\"from\":");
        wire_write_point(out, portals[i].from);
        WIRE_WRITE(out, ",\"to\":");
        wire_write_point(out, portals[i].to);
        WIRE_WRITE(out, ",\"cost\":");
        wire_write_integer(out, portals[i].cost);
        WIRE_WRITE(out, "}");
    }
    wire_write(out, "]", count > 0);
}
