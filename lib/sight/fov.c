/* Field of view: prices the observers' ranges, casts each one's view, and lists the union. */
#include <string.h>

#include "lib/query/listing.h"
#include "lib/query/world.h"
#include "lib/sight/patches.h"

enum { WORK_PER_OBSERVER = 100, WORK_PER_RADIUS = 4, WORK_PER_ROW = 25, WORK_PER_TILE = 3 };

/* Tiles are listed this many at a time, two to a store. The list has room for the overshoot. */
enum { TILES_AT_ONCE = 16 };
typedef int32_t point_pair __attribute__((vector_size(2 * sizeof(tp_point))));

typedef struct fov_query {
    const tp_map *map;
    tp_scratch *scratch;
    const tp_fov_options *options;
    const tp_observer *observers;
    uint32_t observer_count;
    tp_view_range *range; /* of the observer measured last */
    tp_patches *patches;  /* NULL for a lone observer with nothing blocked */
    tp_point *tiles;      /* NULL to count only */
    uint32_t count;
} fov_query;

tp_fov_options tp_fov_defaults(void) {
    return (tp_fov_options){.list = true, .max_steps = TP_MAX_STEPS};
}

static bool valid_observer(const tp_observer *observer, tp_space space) {
    bool facing_fits = observer->shape == TP_RANGE_CONE
                           ? tp_within(observer->facing, TP_FACING_UP, TP_FACING_RIGHT)
                           : observer->facing == TP_FACING_NONE;
    return facing_fits && tp_within(observer->shape, TP_RANGE_CIRCLE, TP_RANGE_CONE) &&
           tp_valid_point(observer->from, space) &&
           tp_within(observer->radius, 0, TP_LIMIT_RADIUS) && TP_UNUSED(observer->reserved);
}

static bool valid_query(const fov_query *v) {
    bool valid = (v->observers || v->observer_count == 0) &&
                 v->observer_count <= TP_LIMIT_OBSERVERS &&
                 tp_valid_sight(&v->options->sight, v->options->space) &&
                 tp_valid_listing(v->options->listing, v->options->space, v->options->list) &&
                 tp_valid_budget(v->options->max_steps) && TP_UNUSED(v->options->reserved);
    for (uint32_t i = 0; valid && i < v->observer_count; i++) {
        valid = valid_observer(&v->observers[i], v->options->space);
    }
    return valid;
}

/* Adds the tiles of one word, whose lowest bit is at `x`, and returns the new count. */
TP_INLINE uint32_t list_word(tp_point *tiles, uint32_t count, uint64_t seen, int32_t x, int32_t y) {
    if (!tiles) {
        return count + (uint32_t)tp_count_bits(seen);
    }
    while (seen) {
        int32_t first = tp_lowest_bit(seen);
        uint64_t carried = seen + tp_bit(first);
        int32_t length = (carried ? tp_lowest_bit(carried) : 64) - first;
        point_pair pair = {x + first, y, x + first + 1, y};
        tp_point *out = tiles + count;
        count += (uint32_t)length;
        do {
            for (int32_t i = 0; i < TILES_AT_ONCE; i += 2, out += 2) {
                memcpy(out, &pair, sizeof pair);
                pair += (point_pair){2, 0, 2, 0};
            }
        } while (out < tiles + count);
        seen &= carried;
    }
    return count;
}

static uint32_t list_view(const tp_view *view, tp_point *tiles) {
    const tp_view w = *view;
    uint32_t count = 0;
    if (w.words == 1) {
        for (int32_t row = 0; row < w.area.height; row++) {
            count = list_word(tiles, count, w.seen[row], w.area.x, w.area.y + row);
        }
        return count;
    }
    for (int32_t row = 0; row < w.area.height; row++) {
        for (int32_t word = 0; word < w.words; word++) {
            count = list_word(tiles, count, w.seen[word * w.area.height + row],
                              w.area.x + word * 64, w.area.y + row);
        }
    }
    return count;
}

static uint32_t list_patches(const tp_patches *patches, tp_point *tiles) {
    uint32_t count = 0;
    for (int32_t chunk_y = 0; chunk_y < TP_MAX_CHUNKS_ACROSS; chunk_y++) {
        uint64_t covered = patches->covered[chunk_y];
        for (uint64_t rows = patches->rows_seen[chunk_y]; rows; rows &= rows - 1) {
            int32_t row = tp_lowest_bit(rows);
            const tp_sight_patch *patch =
                tp_sight_patch_at(patches, tp_lowest_bit(covered), chunk_y);
            for (uint64_t left = covered; left; left &= left - 1, patch++) {
                count = list_word(tiles, count, patch->seen[row], tp_lowest_bit(left) * TP_CHUNK,
                                  chunk_y * TP_CHUNK + row);
            }
        }
    }
    return count;
}

static bool measure(const fov_query *v, uint32_t index) {
    const tp_observer *observer = &v->observers[index];
    tp_view_range_measure(v->map, observer, v->range);
    return tp_scratch_spend(v->scratch, (uint64_t)v->range->radius * WORK_PER_RADIUS);
}

/* Looks out from the observer that was measured last. */
static tp_error look(fov_query *v) {
    const tp_sight *sight = &v->options->sight;
    tp_rect area;
    if (!tp_view_area(v->map, v->range, &area)) {
        return TP_OK;
    }
    int32_t work = WORK_PER_OBSERVER + area.height * WORK_PER_ROW + v->range->size * WORK_PER_TILE;
    if (!tp_scratch_spend(v->scratch, (uint64_t)work)) {
        return TP_ERROR_WORK_LIMIT;
    }
    tp_view view;
    if (!tp_view_load(&view, v->map, v->scratch, sight, v->range->from, area)) {
        return TP_ERROR_MEMORY;
    }
    if (sight->blocked_count > 0) {
        tp_patches_block_view(v->patches, &view);
    }
    if (!tp_view_cast(&view, v->scratch, v->range, sight->mode, v->options->walls)) {
        return TP_ERROR_MEMORY;
    }
    tp_view_finish(&view, v->range, sight->mode, v->options->walls);
    if (v->observer_count > 1) {
        tp_patches_add_seen(v->patches, &view);
    } else {
        v->count = list_view(&view, v->tiles);
    }
    return TP_OK;
}

static tp_error look_from_each(fov_query *v) {
    for (uint32_t i = 0; i < v->observer_count; i++) {
        if (!tp_can_see_map(v->map, v->observers[i].from)) {
            continue;
        }
        tp_error error = measure(v, i) ? look(v) : TP_ERROR_WORK_LIMIT;
        if (error) {
            return error;
        }
    }
    v->count = list_patches(v->patches, v->tiles);
    return TP_OK;
}

static tp_error answer(fov_query *v, tp_tiles_result *result) {
    int64_t price = 0;
    for (uint32_t i = 0; i < v->observer_count; i++) {
        if (!measure(v, i)) {
            return TP_ERROR_WORK_LIMIT;
        }
        price += v->range->size;
        tp_rect area;
        if (v->patches && tp_view_area(v->map, v->range, &area)) {
            tp_patches_cover(v->patches, v->map, area);
        }
    }
    if (price > v->options->max_steps) {
        *result =
            (tp_tiles_result){.status = TP_STATUS_EXHAUSTED, .needed = tp_capped_price(price)};
        return TP_OK;
    }
    const tp_listing *listing = v->options->listing;
    if (v->options->list || tp_has_only(listing)) {
        size_t room = (size_t)price + TILES_AT_ONCE;
        v->tiles = tp_scratch_buffer(v->scratch, TP_BUFFER_RESULT, room * sizeof(tp_point));
        if (!v->tiles) {
            return TP_ERROR_MEMORY;
        }
    }
    tp_error error =
        v->patches ? tp_patches_build(v->patches, v->map, v->scratch, &v->options->sight) : TP_OK;
    if (!error) {
        error = v->observer_count == 1 ? look(v) : look_from_each(v);
    }
    if (!error && tp_has_only(listing) &&
        !tp_keep_only(v->map, v->scratch, listing, v->tiles, &v->count)) {
        error = TP_ERROR_MEMORY;
    }
    *result = (tp_tiles_result){.status = TP_STATUS_COMPLETE,
                                .steps = (int32_t)price,
                                .count = v->count,
                                .tiles = v->options->list ? v->tiles : NULL};
    return error ? error : tp_deliver_tiles(v->map, v->scratch, listing, v->options->space, result);
}

/* `options` is the query's own copy. */
static void convert(fov_query *v, tp_fov_options *options, tp_converter *converter) {
    tp_observer *observers =
        tp_scratch_buffer(v->scratch, TP_BUFFER_OBSERVERS, v->observer_count * sizeof *observers);
    *converter = tp_converter_begin(v->map, v->scratch, 0);
    converter->error = observers ? converter->error : TP_ERROR_MEMORY;
    for (uint32_t i = 0; observers && i < v->observer_count; i++) {
        observers[i] = v->observers[i];
        tp_convert_point(converter, &observers[i].from);
    }
    tp_convert_points(converter, &options->sight.blocked, options->sight.blocked_count);
    tp_convert_listing(converter, &options->listing);
    v->observers = observers;
    v->options = options;
}

tp_error tp_fov(const tp_map *map, tp_scratch *scratch, const tp_fov_options *options,
                tp_tiles_result *result) {
    if (!map || !scratch || !options || !result) {
        return TP_ERROR_ARGUMENT;
    }
    bool listed = options->observer_count || options->observers_only;
    tp_view_range range;
    fov_query v = {.map = map,
                   .scratch = scratch,
                   .options = options,
                   .observers = listed ? options->observers : &options->observer,
                   .observer_count = listed ? options->observer_count : 1,
                   .range = &range};
    if (!valid_query(&v)) {
        return TP_ERROR_ARGUMENT;
    }
    tp_fov_options own;
    tp_converter converter;
    if (options->space == TP_SPACE_WORLD) {
        own = *options;
        convert(&v, &own, &converter);
        if (converter.error) {
            return converter.error;
        }
    }
    tp_patches patches;
    if (v.observer_count != 1 || options->sight.blocked_count > 0) {
        patches = (tp_patches){0};
        v.patches = &patches;
    }
    return answer(&v, result);
}
