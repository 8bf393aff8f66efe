/* Line of sight. */
#include <string.h>

#include "lib/query/world.h"
#include "lib/sight/sight.h"

enum { WORK_PER_TILE = 4, WORK_PER_BLOCKED = 3 };

typedef struct line {
    const tp_map *map;
    const tp_sight *sight;
    tp_point from, sign;
    int32_t nx, ny;
    uint8_t *marks; /* the blocked tiles near the line, or NULL if there are none */
    tp_point chunk;
    const uint64_t *walls; /* of `chunk` */
} line;

/* A place on the line, in tiles from its start along each axis. */
typedef struct walker {
    int32_t ix, iy;
    int32_t error;
} walker;

tp_los_options tp_los_defaults(void) {
    return (tp_los_options){.max_steps = TP_MAX_STEPS};
}

static tp_point tile_of(const line *l, int32_t ix, int32_t iy) {
    return (tp_point){l->from.x + ix * l->sign.x, l->from.y + iy * l->sign.y};
}

/* At most three neighbouring tiles near the line share one `ix + iy`, so a byte tells them apart.
 */
static uint8_t mark_of(int32_t ix) {
    return (uint8_t)(1U << (ix & 7));
}

static bool mark_blocked(line *l, tp_scratch *scratch) {
    size_t places = (size_t)l->nx + (size_t)l->ny + 1;
    l->marks = tp_scratch_buffer(scratch, TP_BUFFER_LINE_MARKS, places);
    if (!l->marks) {
        return false;
    }
    memset(l->marks, 0, places);
    for (uint32_t i = 0; i < l->sight->blocked_count; i++) {
        int32_t ix = (l->sight->blocked[i].x - l->from.x) * l->sign.x;
        int32_t iy = (l->sight->blocked[i].y - l->from.y) * l->sign.y;
        int64_t aside = (int64_t)ix * l->ny - (int64_t)iy * l->nx;
        if (tp_within(ix, 0, l->nx) && tp_within(iy, 0, l->ny) &&
            tp_within(aside, -l->nx - l->ny, l->nx + l->ny)) {
            l->marks[ix + iy] |= mark_of(ix);
        }
    }
    return true;
}

static inline bool is_wall(line *l, int32_t ix, int32_t iy) {
    tp_point at = tile_of(l, ix, iy);
    tp_point chunk = {at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT};
    if (TP_RARELY(!l->walls || chunk.x != l->chunk.x || chunk.y != l->chunk.y)) {
        l->chunk = chunk;
        l->walls = tp_wall_rows(l->map, l->sight->stopped_by, chunk.x, chunk.y);
    }
    return tp_has_bit(l->walls[at.y & 63], at.x);
}

static inline bool stops(line *l, int32_t ix, int32_t iy) {
    return is_wall(l, ix, iy) || (l->marks && (l->marks[ix + iy] & mark_of(ix)));
}

static walker start_of(const line *l) {
    return (walker){0, 0, l->nx - l->ny};
}

static bool at_end(const line *l, walker at) {
    return at.ix == l->nx && at.iy == l->ny;
}

static inline walker advance(const line *l, walker at) {
    int32_t step_x = 0;
    int32_t step_y = 0;
    if (l->sight->mode == TP_SIGHT_BRESENHAM) {
        step_x = 2 * at.error > -l->ny;
        step_y = 2 * at.error < l->nx;
        at.error += step_y * l->nx - step_x * l->ny;
    } else {
        /* `error` is (1 + 2 iy) nx - (1 + 2 ix) ny. A supercover line that is walked from its
         * larger end meets the same tiles if it takes y first at a corner. */
        bool fair = l->sight->mode == TP_SIGHT_FAIR;
        step_x = at.error + (fair || l->sign.x > 0) > 0;
        step_y = fair ? at.error <= 0 : !step_x;
        at.error += 2 * (step_y * l->nx - step_x * l->ny);
    }
    return (walker){at.ix + step_x, at.iy + step_y, at.error};
}

/* Whether the line is stopped, and if so where. */
static bool find_hit(line *l, tp_point *hit) {
    bool ends_count = l->sight->mode == TP_SIGHT_SUPERCOVER;
    if (ends_count && is_wall(l, 0, 0)) {
        *hit = l->from;
        return true;
    }
    for (walker at = start_of(l); !at_end(l, at);) {
        walker next = advance(l, at);
        if (l->sight->mode == TP_SIGHT_FAIR && at.error == 0 && stops(l, next.ix, at.iy) &&
            stops(l, at.ix, next.iy)) {
            *hit = l->sign.y > 0 ? tile_of(l, next.ix, at.iy) : tile_of(l, at.ix, next.iy);
            return true;
        }
        at = next;
        if (at_end(l, at) ? ends_count && is_wall(l, at.ix, at.iy) : stops(l, at.ix, at.iy)) {
            *hit = tile_of(l, at.ix, at.iy);
            return true;
        }
    }
    return false;
}

static uint32_t list_tiles(const line *l, tp_point *tiles) {
    uint32_t count = 0;
    tiles[count++] = l->from;
    for (walker at = start_of(l); !at_end(l, at);) {
        at = advance(l, at);
        tiles[count++] = tile_of(l, at.ix, at.iy);
    }
    return count;
}

static line line_between(const tp_map *map, const tp_sight *sight, tp_point from, tp_point to) {
    tp_point delta = {to.x - from.x, to.y - from.y};
    return (line){.map = map,
                  .sight = sight,
                  .from = from,
                  .sign = {delta.x < 0 ? -1 : 1, delta.y < 0 ? -1 : 1},
                  .nx = tp_abs(delta.x),
                  .ny = tp_abs(delta.y)};
}

bool tp_line_is_clear(const tp_map *map, tp_sight_mode mode, tp_point from, tp_point *to) {
    const tp_sight sight = {.mode = mode};
    line l = line_between(map, &sight, from, *to);
    return !find_hit(&l, to);
}

static tp_error answer(const tp_map *map, tp_scratch *scratch, const tp_los_options *options,
                       tp_los_result *result) {
    line l = line_between(map, &options->sight, options->from, options->to);
    int32_t price = 1 + (l.sight->mode == TP_SIGHT_BRESENHAM ? tp_max(l.nx, l.ny) : l.nx + l.ny);
    if (price > options->max_steps) {
        *result = (tp_los_result){.status = TP_STATUS_EXHAUSTED, .needed = price};
        return TP_OK;
    }
    if (!tp_scratch_spend(scratch, (uint64_t)price * WORK_PER_TILE +
                                       (uint64_t)l.sight->blocked_count * WORK_PER_BLOCKED)) {
        return TP_ERROR_WORK_LIMIT;
    }
    if (l.sight->blocked_count > 0 && !mark_blocked(&l, scratch)) {
        return TP_ERROR_MEMORY;
    }
    *result = (tp_los_result){.status = TP_STATUS_COMPLETE, .steps = price};
    result->visible = !find_hit(&l, &result->hit);
    if (options->list) {
        tp_point *tiles =
            tp_scratch_buffer(scratch, TP_BUFFER_RESULT, (size_t)price * sizeof(tp_point));
        if (!tiles) {
            return TP_ERROR_MEMORY;
        }
        result->count = list_tiles(&l, tiles);
        result->tiles = tiles;
    }
    return TP_OK;
}

static tp_error answer_in_world(const tp_map *map, tp_scratch *scratch, tp_los_options options,
                                tp_los_result *result) {
    tp_converter converter = tp_converter_begin(map, scratch, 0);
    tp_convert_point(&converter, &options.from);
    tp_convert_point(&converter, &options.to);
    tp_convert_points(&converter, &options.sight.blocked, options.sight.blocked_count);
    tp_error error = converter.error ? converter.error : answer(map, scratch, &options, result);
    if (!error && result->status == TP_STATUS_COMPLETE) {
        tp_center_points(map, &result->hit, !result->visible);
        tp_center_points(map, result->tiles, result->count);
    }
    return error;
}

tp_error tp_los(const tp_map *map, tp_scratch *scratch, const tp_los_options *options,
                tp_los_result *result) {
    if (!map || !scratch || !options || !result || !tp_valid_point(options->from, options->space) ||
        !tp_valid_point(options->to, options->space) ||
        !tp_valid_sight(&options->sight, options->space) || !tp_valid_budget(options->max_steps) ||
        !TP_UNUSED(options->reserved)) {
        return TP_ERROR_ARGUMENT;
    }
    return options->space == TP_SPACE_WORLD ? answer_in_world(map, scratch, *options, result)
                                            : answer(map, scratch, options, result);
}
