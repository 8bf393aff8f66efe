#include <inttypes.h>

#include "proto/codec/queries/listing.h"
#include "proto/codec/tables.h"

typedef struct options {
    tp_fov_options fov; /* first, so that the shared rows can take their offsets from it */
    const cJSON *observers;
    tp_listing listing;
} options;

static const char *const shapes[] = {"circle", "square", "diamond", "cone", NULL};
static const char *const facings[] = {"up", "down", "left", "right", NULL};

/* The same four rows begin both tables. */
enum { FROM, RADIUS, SHAPE, FACING, OBSERVERS };

/* clang-format off */
#define OBSERVER_FIELDS(T, from, radius, shape, facing)                                            \
    [FROM] = {"from", WIRE_PLACE_AT(WIRE_POINT, T, from)},                                          \
    [RADIUS] = {"radius", WIRE_INT32_AT(T, radius, 0, TP_LIMIT_RADIUS)},                           \
    [SHAPE] = {"shape", WIRE_CHOICE_AT(T, shape, shapes, 0), WIRE_DEFAULT(TP_RANGE_CIRCLE)},       \
    [FACING] = {"facing", WIRE_CHOICE_AT(T, facing, facings, TP_FACING_UP)}
/* clang-format on */

static const wire_field observer_fields[] = {
    OBSERVER_FIELDS(tp_observer, from, radius, shape, facing),
};
const wire_table wire_observer_table = WIRE_TABLE(observer_fields);

static const wire_field fields[] = {
    OBSERVER_FIELDS(tp_fov_options, observer.from, observer.radius, observer.shape,
                    observer.facing),
    [OBSERVERS] = {"observers", WIRE_AT(WIRE_OBJECTS, options, observers),
                   WIRE_COUNT_AT(tp_fov_options, observer_count, 0, TP_LIMIT_OBSERVERS)},
    WIRE_SIGHT_FIELDS(tp_fov_options),
    {"walls", WIRE_BOOL_AT(tp_fov_options, walls), WIRE_DEFAULT(false)},
    {"list", WIRE_BOOL_AT(tp_fov_options, list), WIRE_DEFAULT(true)},
    WIRE_LISTING_FIELDS(options),
};

static void start(void *target) {
    options *query = target;
    *query = (options){.fov = tp_fov_defaults()};
    query->fov.listing = &query->listing;
}

static bool check_observer(const wire_part *part, const tp_observer *observer, wire_error *error) {
    if (!wire_require(part, WIRE_BIT(FROM) | WIRE_BIT(RADIUS), "for an observer", error)) {
        return false;
    }
    return observer->shape == TP_RANGE_CONE
               ? wire_require(part, WIRE_BIT(FACING), "for a cone: up, down, left or right", error)
               : wire_refuse(part, WIRE_BIT(FACING), "unless shape is cone", error);
}

static bool check(const wire_decoder *decoder, const wire_part *part, wire_context *context) {
    options *query = part->target;
    if (!wire_check_listing(part, query->fov.list, &query->listing, decoder->error)) {
        return false;
    }
    if (!wire_given(part, OBSERVERS)) {
        return check_observer(part, &query->fov.observer, decoder->error);
    }
    if (!wire_refuse(part, WIRE_BIT(OBSERVERS) - 1, "beside observers, which each have their own",
                     decoder->error)) {
        return false;
    }
    tp_observer *observers =
        wire_arena_allocate(decoder->arena, query->fov.observer_count * sizeof *observers);
    if (!observers) {
        return wire_fail_memory(decoder->error);
    }
    uint32_t index = 0;
    for (const cJSON *item = query->observers; item; item = item->next, index++) {
        observers[index] = (tp_observer){0};
        wire_part observer = WIRE_PART(&wire_observer_table, &observers[index]);
        if (!wire_decode_object(decoder, item, "an observer", &observer, 1) ||
            !check_observer(&observer, &observers[index], decoder->error) ||
            (context->space == TP_SPACE_TILES &&
             !wire_check_tile_range(&observer, decoder->error))) {
            return wire_fail_within(decoder->error, "observers[%" PRIu32 "]", index);
        }
    }
    query->fov.observers = observers;
    query->fov.observers_only = true;
    return true;
}

static bool check_on_map(void *target, const wire_context *context, const tp_map *map,
                         wire_error *error) {
    const tp_fov_options *fov = &((options *)target)->fov;
    for (uint32_t i = 0; context->space == TP_SPACE_WORLD && i < fov->observer_count; i++) {
        tp_observer observer = fov->observers[i];
        if (!wire_check_world_range(&WIRE_WHOLE_PART(&wire_observer_table, &observer), map,
                                    error)) {
            return wire_fail_within(error, "observers[%" PRIu32 "]", i);
        }
    }
    return true;
}

static tp_error answer(void *target, wire_run *run) {
    tp_fov_options *fov = &((options *)target)->fov;
    tp_tiles_result result;
    fov->max_steps = run->max_steps;
    fov->space = run->context->space;
    tp_error error = tp_fov(run->map, run->scratch, fov, &result);
    return error == TP_OK ? wire_write_tiles_result(run, &result, fov->list, fov->listing->encoding)
                          : error;
}

const wire_query_type wire_fov_query = {
    .name = "fov",
    .table = WIRE_TABLE(fields),
    .context = &wire_space_context,
    .options_size = sizeof(options),
    .start = start,
    .check = check,
    .check_on_map = check_on_map,
    .answer = answer,
};
