#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/reference.h"

typedef struct scene {
    const flat_map *flat;
    const tp_sight *sight;
    bool *blocked;
    tp_point *line;
} scene;

static scene scene_create(const flat_map *flat, const tp_sight *sight, size_t longest_line) {
    scene s = {flat, sight, zeroed_array(flat_area(flat), sizeof(bool)),
               zeroed_array(longest_line, sizeof(tp_point))};
    for (uint32_t i = 0; i < sight->blocked_count; i++) {
        if (flat_has(flat, sight->blocked[i].x, sight->blocked[i].y)) {
            s.blocked[flat_index(flat, sight->blocked[i])] = true;
        }
    }
    return s;
}

static bool is_wall(const scene *s, tp_point at) {
    bool by_solid = s->sight->stopped_by == TP_STOPPED_BY_SOLID;
    return flat_tile(s->flat, at.x, at.y) & (by_solid ? TP_TILE_SOLID : TP_TILE_OPAQUE);
}

static bool stops(const scene *s, tp_point at) {
    return is_wall(s, at) || (s->blocked && s->blocked[flat_index(s->flat, at)]);
}

static int32_t sign(int32_t value) {
    return (value > 0) - (value < 0);
}

static uint32_t thin_line(tp_point from, tp_point to, tp_point *line) {
    int32_t nx = abs(to.x - from.x);
    int32_t ny = abs(to.y - from.y);
    int32_t err = nx - ny;
    uint32_t count = 0;
    line[count++] = from;
    for (tp_point at = from; !ref_same(at, to); line[count++] = at) {
        int32_t e2 = 2 * err;
        if (e2 > -ny) {
            err -= ny;
            at.x += sign(to.x - from.x);
        }
        if (e2 < nx) {
            err += nx;
            at.y += sign(to.y - from.y);
        }
    }
    return count;
}

static uint32_t covering_line(tp_point from, tp_point to, bool fair, tp_point *line) {
    bool backwards = to.x < from.x || (to.x == from.x && to.y < from.y);
    tp_point at = backwards ? to : from;
    tp_point end = backwards ? from : to;
    tp_point step = {sign(end.x - at.x), sign(end.y - at.y)};
    int64_t nx = abs(to.x - from.x);
    int64_t ny = abs(to.y - from.y);
    uint32_t count = 0;
    line[count++] = at;
    for (int64_t ix = 0, iy = 0; ix < nx || iy < ny; line[count++] = at) {
        int64_t across = (1 + 2 * ix) * ny;
        int64_t down = (1 + 2 * iy) * nx;
        if (across <= down) {
            at.x += step.x;
            ix++;
        }
        if (across > down || (fair && across == down)) {
            at.y += step.y;
            iy++;
        }
    }
    for (uint32_t i = 0; backwards && i < count / 2; i++) {
        tp_point swapped = line[i];
        line[i] = line[count - 1 - i];
        line[count - 1 - i] = swapped;
    }
    return count;
}

static tp_los_result look_along(const scene *s, tp_point from, tp_point to) {
    tp_sight_mode mode = s->sight->mode;
    tp_los_result result = {.status = TP_STATUS_COMPLETE, .tiles = s->line};
    result.count = mode == TP_SIGHT_BRESENHAM
                       ? thin_line(from, to, s->line)
                       : covering_line(from, to, mode == TP_SIGHT_FAIR, s->line);
    for (uint32_t i = 0; i < result.count; i++) {
        tp_point at = s->line[i];
        tp_point before = s->line[i > 0 ? i - 1 : 0];
        if (mode == TP_SIGHT_FAIR && at.x != before.x && at.y != before.y) {
            tp_point one = {at.x, before.y};
            tp_point other = {before.x, at.y};
            if (stops(s, one) && stops(s, other)) {
                result.hit = one.y < other.y ? one : other;
                return result;
            }
        }
        bool is_end = i == 0 || i + 1 == result.count;
        if (is_end ? mode == TP_SIGHT_SUPERCOVER && is_wall(s, at) : stops(s, at)) {
            result.hit = at;
            return result;
        }
    }
    result.visible = true;
    return result;
}

tp_los_result ref_los(const flat_map *flat, const tp_los_options *options) {
    int32_t nx = abs(options->to.x - options->from.x);
    int32_t ny = abs(options->to.y - options->from.y);
    int32_t longer = nx > ny ? nx : ny;
    int32_t price = 1 + (options->sight.mode == TP_SIGHT_BRESENHAM ? longer : nx + ny);
    if (price > options->max_steps) {
        return (tp_los_result){.status = TP_STATUS_EXHAUSTED, .needed = price};
    }
    scene s = scene_create(flat, &options->sight, (size_t)price);
    tp_los_result result = look_along(&s, options->from, options->to);
    result.steps = price;
    free(s.blocked);
    return result;
}

static bool in_range(const tp_observer *observer, tp_point at) {
    static const tp_point facings[] = {[TP_FACING_UP] = {0, -1},
                                       [TP_FACING_DOWN] = {0, 1},
                                       [TP_FACING_LEFT] = {-1, 0},
                                       [TP_FACING_RIGHT] = {1, 0}};
    int64_t dx = at.x - observer->from.x;
    int64_t dy = at.y - observer->from.y;
    int64_t radius = observer->radius;
    if (observer->shape == TP_RANGE_CONE) {
        tp_point facing = facings[observer->facing];
        int64_t forward = dx * facing.x + dy * facing.y;
        return forward <= radius && llabs(dx * facing.y + dy * facing.x) <= forward - 1;
    }
    if (observer->shape == TP_RANGE_CIRCLE) {
        return dx * dx + dy * dy <= radius * radius;
    }
    return observer->shape == TP_RANGE_SQUARE ? llabs(dx) <= radius && llabs(dy) <= radius
                                              : llabs(dx) + llabs(dy) <= radius;
}

static int32_t clamp(int32_t value, int32_t lowest, int32_t highest) {
    if (value < lowest) {
        return lowest;
    }
    return value > highest ? highest : value;
}

bool ref_in_range(const ref_ground *ground, const tp_orders *orders, tp_point at, tp_point goal) {
    tp_point nearest = {clamp(goal.x, at.x, at.x + ground->size - 1),
                        clamp(goal.y, at.y, at.y + ground->size - 1)};
    tp_observer eye = {.from = nearest, .radius = orders->within, .shape = orders->shape};
    if (!in_range(&eye, goal)) {
        return false;
    }
    tp_point line[2 * TP_LIMIT_RADIUS + 1];
    scene s = {ground->flat, &(tp_sight){.mode = orders->sight_mode}, NULL, line};
    return !orders->in_sight || look_along(&s, nearest, goal).visible;
}

static bool is_lit_floor(const scene *s, const tp_observer *observer, tp_point at) {
    return !is_wall(s, at) &&
           (ref_same(at, observer->from) ||
            (in_range(observer, at) && look_along(s, observer->from, at).visible));
}

static bool sees(const scene *s, const tp_observer *observer, tp_point at, bool walls) {
    if (!is_wall(s, at)) {
        return look_along(s, observer->from, at).visible;
    }
    tp_point nearer = {at.x - sign(at.x - observer->from.x), at.y - sign(at.y - observer->from.y)};
    return walls && (look_along(s, observer->from, at).visible ||
                     is_lit_floor(s, observer, (tp_point){nearer.x, at.y}) ||
                     is_lit_floor(s, observer, (tp_point){at.x, nearer.y}) ||
                     is_lit_floor(s, observer, nearer));
}

/* Returns the size of the range, and marks in `seen` what is visible in it, if given a scene. */
static int32_t scan_observer(const flat_map *flat, const tp_observer *observer, const scene *s,
                             bool walls, bool *seen) {
    int32_t size = 0;
    for (int32_t dy = -observer->radius; dy <= observer->radius; dy++) {
        for (tp_point at = {0, observer->from.y + dy}; flat_has(flat, at.x, at.y); at.x++) {
            if (in_range(observer, at)) {
                size++;
                if (s && sees(s, observer, at, walls)) {
                    seen[flat_index(flat, at)] = true;
                }
            }
        }
    }
    return size;
}

tp_tiles_result ref_fov(const flat_map *flat, const tp_fov_options *options) {
    bool several = options->observer_count || options->observers_only;
    const tp_observer *observers = several ? options->observers : &options->observer;
    uint32_t observer_count = several ? options->observer_count : 1;
    int32_t price = 0;
    for (uint32_t i = 0; i < observer_count; i++) {
        price += scan_observer(flat, &observers[i], NULL, false, NULL);
    }
    if (price > options->max_steps) {
        return (tp_tiles_result){.status = TP_STATUS_EXHAUSTED, .needed = price};
    }
    scene s = scene_create(flat, &options->sight, 2 * TP_LIMIT_RADIUS + 1);
    bool *seen = zeroed_array(flat_area(flat), sizeof(bool));
    for (uint32_t i = 0; i < observer_count; i++) {
        scan_observer(flat, &observers[i], &s, options->walls, seen);
    }
    bool *listable = ref_listable(flat, options->listing);
    tp_point *tiles = zeroed_array((size_t)price, sizeof(tp_point));
    tp_tiles_result result = {.status = TP_STATUS_COMPLETE, .steps = price, .tiles = tiles};
    for (int32_t i = 0; i < (int32_t)flat_area(flat); i++) {
        if (seen[i] && listable[i]) {
            tiles[result.count++] = flat_point(flat, i);
        }
    }
    free(listable);
    free(seen);
    free(s.blocked);
    free(s.line);
    return result;
}

tp_overlap_result ref_overlap(const flat_map *flat, const tp_overlap_options *options) {
    tp_box box = options->box;
    tp_overlap_result result = {.status = TP_STATUS_COMPLETE};
    if (box.max_x <= box.min_x || box.max_y <= box.min_y) {
        return result;
    }
    tp_point first = flat_world_to_tile(flat, box.min_x, box.min_y);
    tp_point last = flat_world_to_tile(flat, box.max_x - 1, box.max_y - 1);
    int64_t price = ((int64_t)last.x - first.x + 1) * ((int64_t)last.y - first.y + 1);
    if (price > options->max_steps) {
        return (tp_overlap_result){.status = TP_STATUS_EXHAUSTED,
                                   .needed = price > INT32_MAX ? INT32_MAX : (int32_t)price};
    }
    tp_overlap_tile *tiles = zeroed_array((size_t)price, sizeof(tp_overlap_tile));
    for (tp_point at = first; at.y <= last.y; at.y++) {
        for (at.x = first.x; at.x <= last.x; at.x++) {
            if (flat_tile(flat, at.x, at.y) & TP_TILE_SOLID) {
                tiles[result.count++] = (tp_overlap_tile){at, flat_bounds(flat, at)};
            }
        }
    }
    result.steps = (int32_t)price;
    result.tiles = tiles;
    return result;
}
