#include "proto/codec/queries/context.h"

#include <inttypes.h>

#include "proto/codec/shape.h"
#include "proto/codec/tables.h"

static const wire_field context_fields[] = {
    WIRE_SPACE_FIELD(wire_context, space),
    {"profile", WIRE_AT(WIRE_TEXT, wire_context, movement.profile)},
    WIRE_AVOID_FIELD(wire_context),
};
const wire_table wire_space_context = {context_fields, 1};
const wire_table wire_profile_context = {context_fields, 2};
const wire_table wire_movement_context = WIRE_TABLE(context_fields);

static const wire_field area_fields[] = {
    WIRE_SHAPE_FIELDS(tp_avoid),
    {"add", WIRE_INT32_AT(tp_avoid, add, 1, TP_LIMIT_COST - 1), WIRE_REQUIRED},
};
const wire_table wire_avoid_table = WIRE_TABLE(area_fields);

bool wire_decode_avoid(const wire_decoder *decoder, wire_avoid *avoid) {
    tp_avoid *areas = wire_arena_allocate(decoder->arena, avoid->count * sizeof *areas);
    if (!areas) {
        return wire_fail_memory(decoder->error);
    }
    uint32_t index = 0;
    for (const cJSON *item = avoid->first; item; item = item->next, index++) {
        areas[index] = (tp_avoid){0};
        wire_part part = WIRE_PART(&wire_avoid_table, &areas[index]);
        if (!wire_decode_object(decoder, item, "an area to avoid", &part, 1) ||
            !wire_choose_shape(&part, false, &areas[index].shape, decoder->error)) {
            return wire_fail_within(decoder->error, "avoid[%" PRIu32 "]", index);
        }
    }
    avoid->areas = areas;
    return true;
}

bool wire_check_avoid_range(const wire_avoid *avoid, wire_error *error) {
    for (uint32_t i = 0; i < avoid->count; i++) {
        tp_avoid area = avoid->areas[i];
        if (!wire_check_tile_range(&WIRE_WHOLE_PART(&wire_avoid_table, &area), error)) {
            return wire_fail_within(error, "avoid[%" PRIu32 "]", i);
        }
    }
    return true;
}
