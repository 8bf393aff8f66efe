/* Lines of sight, fields of view, and the queries in world space. */
#include "tests/digest/workload.h"

enum { MOST_OBSERVERS = 12 };

tp_sight draw_sight(workload *work, tp_sight sight, tp_point center) {
    sight.mode = (tp_sight_mode)draw(work, TP_SIGHT_SUPERCOVER, TP_SIGHT_BRESENHAM);
    sight.stopped_by = (tp_stopped_by)draw(work, TP_STOPPED_BY_OPAQUE, TP_STOPPED_BY_SOLID);
    sight.blocked = work->blocked;
    sight.blocked_count = draw_blocked(work, center);
    return sight;
}

void ask_los(workload *work) {
    tp_los_options los = tp_los_defaults();
    los.from = draw_tile(work);
    los.to = one_in(work, 2) ? draw_near(work, los.from, 8) : draw_tile(work);
    los.sight = draw_sight(work, los.sight, los.from);
    los.list = one_in(work, 2);
    los.max_steps = draw_budget(work);

    tp_los_result result;
    must(tp_los(work->map, work->scratch, &los, &result));
    if (note_outcome(work, result.status, result.steps, result.needed)) {
        note(work, result.visible);
        note_points(work, &result.hit, !result.visible);
        note_points(work, result.tiles, result.count);
    }
}

static tp_observer draw_observer(workload *work) {
    tp_observer observer = {.from = draw_tile(work)};
    observer.radius = one_in(work, 2) ? draw(work, 0, 40) : draw_amount(work, TP_LIMIT_RADIUS);
    observer.shape = (tp_range)draw(work, TP_RANGE_CIRCLE, TP_RANGE_CONE);
    if (observer.shape == TP_RANGE_CONE) {
        observer.facing = (tp_facing)draw(work, TP_FACING_UP, TP_FACING_RIGHT);
    }
    return observer;
}

void ask_fov(workload *work) {
    tp_observer observers[MOST_OBSERVERS];
    tp_fov_options fov = tp_fov_defaults();
    fov.observer = draw_observer(work);
    fov.observers = observers;
    fov.observer_count = one_in(work, 3) ? (uint32_t)draw(work, 1, MOST_OBSERVERS) : 0;
    for (uint32_t i = 0; i < fov.observer_count; i++) {
        observers[i] = draw_observer(work);
    }
    fov.sight = draw_sight(work, fov.sight, fov.observer.from);
    fov.walls = one_in(work, 2);
    fov.list = !one_in(work, 4);
    fov.max_steps = one_in(work, 2) ? TP_LIMIT_STEPS : draw_budget(work);

    tp_tiles_result result;
    must(tp_fov(work->map, work->scratch, &fov, &result));
    if (note_outcome(work, result.status, result.steps, result.needed)) {
        note(work, result.count);
        note_points(work, result.tiles, fov.list ? result.count : 0);
    }
}

void ask_overlap(workload *work) {
    tp_point tile = draw_tile(work);
    tp_point min = draw_in_world(work, tile);
    tile.x += draw_amount(work, 150) - 1;
    tile.y += draw_amount(work, 150) - 1;
    tp_point max = draw_in_world(work, one_in(work, 10) ? draw_tile(work) : tile);
    tp_overlap_options overlap = tp_overlap_defaults();
    overlap.box = (tp_box){min.x, min.y, max.x, max.y};
    overlap.list = !one_in(work, 3);
    overlap.max_steps = draw_budget(work);

    tp_overlap_result result;
    must(tp_overlap(work->map, work->scratch, &overlap, &result));
    if (note_outcome(work, result.status, result.steps, result.needed)) {
        note(work, result.count);
        for (uint32_t i = 0; overlap.list && i < result.count; i++) {
            note_point(work, result.tiles[i].at);
            note_box(work, result.tiles[i].bounds);
        }
    }
}

void ask_tile(workload *work) {
    tp_point at = draw_near(work, draw_tile(work), 3);
    tp_space space = (tp_space)draw(work, TP_SPACE_TILES, TP_SPACE_WORLD);
    tp_tile_result result;
    must(tp_tile_at(work->map, space == TP_SPACE_WORLD ? draw_in_world(work, at) : at, space,
                    &result));
    note_point(work, result.tile);
    note(work, TP_TILE(result.solid, result.opaque, result.cost));
    note(work, result.center_x);
    note(work, result.center_y);
    note_box(work, result.bounds);
}
