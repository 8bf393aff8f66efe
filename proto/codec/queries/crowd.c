#include <inttypes.h>

#include "proto/codec/profiles.h"
#include "proto/codec/queries/type.h"
#include "proto/codec/tables.h"

enum { TICKS_A_BUDGET = 16 };

typedef struct options {
    tp_crowd_options crowd;
    const cJSON *units;
} options;

enum { AT, TO, WITHIN };

_Static_assert(TP_LIMIT_MEMORY == WIRE_LARGEST_INTEGER, "`memory` has the range of any integer");

static const wire_field unit_fields[] = {
    [AT] = {"at", WIRE_PLACE_AT(WIRE_POINT, tp_unit, at), WIRE_REQUIRED},
    [TO] = {"to", WIRE_PLACE_AT(WIRE_POINT, tp_unit, to)},
    [WITHIN] = {"within", WIRE_INT32_AT(tp_unit, within, 1, TP_LIMIT_RADIUS)},
    {"profile", WIRE_AT(WIRE_TEXT, tp_unit, profile)},
    {"size", WIRE_INT32_AT(tp_unit, size, 1, TP_LIMIT_UNIT_SIZE)},
    {"hold", WIRE_BOOL_AT(tp_unit, hold), WIRE_DEFAULT(false)},
    {"memory", WIRE_INT64_AT(tp_unit, memory, 0), WIRE_DEFAULT(0)},
};
const wire_table wire_unit_table = WIRE_TABLE(unit_fields);

static const wire_field fields[] = {
    {"units", WIRE_AT(WIRE_OBJECTS, options, units),
     WIRE_COUNT_AT(options, crowd.unit_count, 0, TP_LIMIT_UNITS), WIRE_REQUIRED},
    {"ticks", WIRE_INT32_AT(options, crowd.ticks, 1, TP_LIMIT_TICKS), WIRE_DEFAULT(1)},
    {"diagonal", WIRE_CHOICE_AT(options, crowd.diagonal, wire_diagonal_names, 0),
     WIRE_DEFAULT(TP_DIAGONAL_STRICT)},
    WIRE_BLOCKED_FIELD(options, crowd.blocked, crowd.blocked_count),
};

static const wire_field context_fields[] = {
    WIRE_SPACE_FIELD(wire_context, space),
    WIRE_AVOID_FIELD(wire_context),
};
static const wire_table context_table = WIRE_TABLE(context_fields);

static void start(void *target) {
    *(options *)target = (options){.crowd = tp_crowd_defaults()};
}

static bool decode_unit(const wire_decoder *decoder, const cJSON *item, tp_space space,
                        tp_unit *unit) {
    *unit = (tp_unit){0};
    wire_part part = WIRE_PART(&wire_unit_table, unit);
    if (!wire_decode_object(decoder, item, "a unit", &part, 1)) {
        return false;
    }
    unit->has_to = wire_given(&part, TO);
    return (unit->has_to || wire_refuse(&part, WIRE_BIT(WITHIN), "without to", decoder->error)) &&
           (space == TP_SPACE_WORLD || wire_check_tile_range(&part, decoder->error));
}

static bool check(const wire_decoder *decoder, const wire_part *part, wire_context *context) {
    options *query = part->target;
    tp_unit *units = wire_arena_allocate(decoder->arena, query->crowd.unit_count * sizeof *units);
    if (!units) {
        return wire_fail_memory(decoder->error);
    }
    uint32_t index = 0;
    for (const cJSON *item = query->units; item; item = item->next, index++) {
        if (!decode_unit(decoder, item, context->space, &units[index])) {
            return wire_fail_within(decoder->error, "units[%" PRIu32 "]", index);
        }
    }
    query->crowd.units = units;
    query->crowd.space = context->space;
    return true;
}

static int64_t count_budgets(const void *target) {
    const tp_crowd_options *crowd = &((const options *)target)->crowd;
    return (int64_t)crowd->unit_count * ((crowd->ticks + TICKS_A_BUDGET - 1) / TICKS_A_BUDGET);
}

static bool check_unit_on_map(tp_unit unit, tp_space space, const tp_map *map, wire_error *error) {
    wire_part places = WIRE_PART(&wire_unit_table, &unit);
    places.given = WIRE_BIT(AT) | (unit.has_to ? WIRE_BIT(TO) : 0);
    return wire_check_profile(map, unit.profile, error) &&
           (space == TP_SPACE_TILES || wire_check_world_range(&places, map, error));
}

static bool check_on_map(void *target, const wire_context *context, const tp_map *map,
                         wire_error *error) {
    const tp_crowd_options *crowd = &((options *)target)->crowd;
    for (uint32_t i = 0; i < crowd->unit_count; i++) {
        if (!check_unit_on_map(crowd->units[i], context->space, map, error)) {
            return wire_fail_within(error, "units[%" PRIu32 "]", i);
        }
    }
    uint32_t places[2];
    if (!tp_crowd_find_overlap(map, crowd, places)) {
        return true;
    }
    wire_fail_field(error, "at",
                    "units[%" PRIu32 "] and units[%" PRIu32
                    "] overlap; give each unit tiles of its own, for the whole of its size",
                    places[0], places[1]);
    return wire_fail_within(error, "units[%" PRIu32 "]", places[1]);
}

static void write_unit(wire_buffer *out, const tp_unit_result *unit, uint32_t length) {
    static const char *const statuses[] = {
        [TP_UNIT_ARRIVED] = "arrived",     [TP_UNIT_MOVING] = "moving",
        [TP_UNIT_STUCK] = "stuck",         [TP_UNIT_UNREACHABLE] = "unreachable",
        [TP_UNIT_EXHAUSTED] = "exhausted", [TP_UNIT_START_BLOCKED] = "start_blocked",
    };
    WIRE_WRITE(out, "{\"status\":\"");
    wire_write_raw(out, statuses[unit->status]);
    WIRE_WRITE(out, "\",\"path\":");
    wire_write_points(out, unit->path, length);
    WIRE_KEY(out, "memory");
    wire_write_integer(out, (int64_t)unit->memory);
    WIRE_WRITE(out, "}");
}

static tp_error answer(void *target, wire_run *run) {
    tp_crowd_options *crowd = &((options *)target)->crowd;
    uint32_t length = (uint32_t)crowd->ticks + 1;
    crowd->max_steps = run->max_steps;
    crowd->avoid = run->context->movement.avoid;
    crowd->avoid_count = run->context->movement.avoid_count;
    /* The reply's length is known already, so no plan is made only to be put off. */
    tp_error error = wire_charge_list(run, crowd->unit_count * length);
    tp_crowd_result result;
    if (error == TP_OK) {
        error = tp_crowd(run->map, run->scratch, crowd, &result);
    }
    if (error != TP_OK) {
        return error;
    }
    wire_write_status(run, result.status, result.steps, 0);
    bool any_exhausted = false;
    WIRE_WRITE(run->out, ",\"units\":[");
    for (uint32_t i = 0; wire_next_item(run, i, result.unit_count); i++) {
        write_unit(run->out, &result.units[i], length);
        any_exhausted |= result.units[i].status == TP_UNIT_EXHAUSTED;
    }
    WIRE_WRITE(run->out, "],\"engine\":");
    wire_write_integer(run->out, tp_engine());
    run->tally->exhausted += any_exhausted;
    return TP_OK;
}

const wire_query_type wire_crowd_query = {
    .name = "crowd",
    .table = WIRE_TABLE(fields),
    .context = &context_table,
    .options_size = sizeof(options),
    .post_only = true,
    .start = start,
    .check = check,
    .count_budgets = count_budgets,
    .check_on_map = check_on_map,
    .answer = answer,
};
