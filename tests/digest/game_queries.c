/* Queries with profiles, `avoid`, orders and listings, in either space. */
#include "tests/digest/workload.h"

enum { MOST_AVOIDED = 40, MOST_ONLY = 300, MOST_WATCHED_GOALS = 4, MOST_OBSERVERS = 600 };

/* What a request's options point to. */
typedef struct request {
    tp_space space;
    tp_movement_extras extras;
    tp_avoid avoid[MOST_AVOIDED];
    tp_listing listing;
    tp_point only[MOST_ONLY];
} request;

static tp_space draw_space(workload *work) {
    return one_in(work, 4) ? TP_SPACE_WORLD : TP_SPACE_TILES;
}

/* Puts points that were drawn as tiles into the request's space. */
static void place(workload *work, const request *asked, tp_point *points, uint32_t count) {
    for (uint32_t i = 0; asked->space == TP_SPACE_WORLD && i < count; i++) {
        points[i] = draw_in_world(work, points[i]);
    }
}

static tp_avoid draw_avoid(workload *work, const request *asked) {
    int32_t unit = asked->space == TP_SPACE_WORLD ? tp_map_describe(work->map)->tile_size : 1;
    tp_point at = draw_tile(work);
    place(work, asked, &at, 1);
    tp_avoid avoid = {.add = draw_amount(work, TP_LIMIT_COST - 1)};
    if (one_in(work, 2)) {
        avoid.center = at;
        avoid.radius = draw(work, 0, 15 * unit);
    } else {
        avoid.shape = TP_SHAPE_RECT;
        avoid.rect = (tp_rect){at.x, at.y, draw(work, 0, 40 * unit), 0};
        avoid.rect.height = draw(work, 0, 40 * unit);
    }
    return avoid;
}

static void extend_movement(workload *work, request *asked, tp_movement *movement, bool costed) {
    uint32_t count = 0;
    const tp_profile *profiles = tp_map_profiles(work->map, &count);
    tp_movement_extras *extras = &asked->extras;
    extras->profile = one_in(work, 5) ? NULL : profiles[draw(work, 0, (int32_t)count - 1)].name;
    extras->keep_size = one_in(work, 6);
    extras->avoid = asked->avoid;
    extras->avoid_count = costed && one_in(work, 3) ? (uint32_t)draw_amount(work, MOST_AVOIDED) : 0;
    for (uint32_t i = 0; i < extras->avoid_count; i++) {
        asked->avoid[i] = draw_avoid(work, asked);
    }
    movement->extras = extras;
    place(work, asked, work->blocked, movement->blocked_count);
}

static void extend_trip(workload *work, request *asked, tp_path_options *trip) {
    trip->space = asked->space;
    extend_movement(work, asked, &trip->movement, trip->algorithm != TP_ALGORITHM_BFS);
    place(work, asked, &trip->from, 1);
    place(work, asked, &trip->to, 1);
    place(work, asked, work->points, trip->goal_count);
}

static tp_orders draw_orders(workload *work, tp_path_options *trip) {
    tp_orders orders = tp_orders_defaults();
    if (one_in(work, 5)) {
        orders.max_cost = draw_amount(work, 20000) - 1;
    }
    if (one_in(work, 2)) {
        return orders;
    }
    trip->movement.allow_blocked_goal = false;
    orders.within = draw_amount(work, 100);
    orders.shape = (tp_range)draw(work, TP_RANGE_CIRCLE, TP_RANGE_DIAMOND);
    orders.flee = one_in(work, 3);
    if (orders.flee) {
        trip->to = draw_near(work, trip->from, orders.within / 2);
    }
    orders.in_sight = one_in(work, 2);
    if (orders.in_sight) {
        orders.sight_mode = (tp_sight_mode)draw(work, TP_SIGHT_SUPERCOVER, TP_SIGHT_BRESENHAM);
        trip->goal_count %= MOST_WATCHED_GOALS + 1;
    }
    return orders;
}

void ask_game_shortest(workload *work) {
    request asked = {.space = draw_space(work)};
    tp_path_options trip = draw_trip(work);
    tp_orders orders = draw_orders(work, &trip);
    trip.orders = &orders;
    extend_trip(work, &asked, &trip);
    note_shortest(work, &trip);
}

/* Has the trip's own path verified. */
static void note_verdict(workload *work, const tp_path_options *trip) {
    tp_path_result found;
    must(tp_path(work->map, work->scratch, trip, &found));
    tp_verify_options claim = tp_verify_defaults();
    claim.path = work->points;
    for (; claim.path_count < found.path_count && claim.path_count < LONGEST_LIST;
         claim.path_count++) {
        work->points[claim.path_count] = found.path[claim.path_count];
    }
    if (claim.path_count == 0) {
        return;
    }
    claim.movement = trip->movement;
    claim.space = trip->space;
    tp_verify_result result;
    must(tp_verify(work->map, work->scratch, &claim, &result));
    note_outcome(work, result.status, result.steps, result.needed);
    note(work, result.status == TP_STATUS_VALID ? result.cost : result.index);
}

void ask_game_path(workload *work) {
    request asked = {.space = draw_space(work)};
    tp_path_options trip = draw_trip(work);
    trip.algorithm = (tp_algorithm)draw(work, TP_ALGORITHM_ASTAR, TP_ALGORITHM_BFS);
    if (trip.algorithm == TP_ALGORITHM_BFS) {
        trip.movement.diagonal = TP_DIAGONAL_STRICT;
    } else if (trip.algorithm != TP_ALGORITHM_DIJKSTRA) {
        trip.heuristic = (tp_heuristic)draw(work, TP_HEURISTIC_DEFAULT, TP_HEURISTIC_ZERO);
    }
    extend_trip(work, &asked, &trip);
    note_whole_answer(work, &trip);
    note_verdict(work, &trip);
}

static const tp_listing *draw_listing(workload *work, request *asked, tp_point center) {
    tp_listing *listing = &asked->listing;
    listing->encoding = (tp_encoding)draw(work, TP_ENCODING_TILES, TP_ENCODING_RUNS);
    listing->has_only = one_in(work, 3);
    if (listing->has_only) {
        listing->only = asked->only;
        listing->only_count = (uint32_t)draw_amount(work, MOST_ONLY) - 1;
    }
    for (uint32_t i = 0; i < listing->only_count; i++) {
        asked->only[i] = draw_near(work, center, 15);
    }
    place(work, asked, asked->only, listing->only_count);
    return listing;
}

static void note_runs(workload *work, const tp_runs *runs) {
    note(work, runs->run_count);
    for (uint32_t i = 0; i < runs->run_count; i++) {
        note_point(work, runs->runs[i].at);
        note(work, runs->runs[i].length);
    }
    for (uint32_t i = 0; i < runs->exit_count; i++) {
        note_point(work, runs->exits[i].at);
        note_point(work, runs->exits[i].link);
    }
}

static void note_tiles(workload *work, const request *asked, const tp_tiles_result *result) {
    if (!note_outcome(work, result->status, result->steps, result->needed)) {
        return;
    }
    if (asked->listing.encoding == TP_ENCODING_RUNS) {
        note(work, result->count);
        note_runs(work, result->runs);
    } else {
        note_points(work, result->tiles, result->count);
    }
}

void ask_game_flood(workload *work) {
    request asked = {.space = draw_space(work)};
    tp_flood_options flood = tp_flood_defaults();
    flood.space = asked.space;
    flood.from = draw_tile(work);
    flood.movement.blocked = work->blocked;
    flood.movement.blocked_count = draw_blocked(work, flood.from);
    extend_movement(work, &asked, &flood.movement, false);
    flood.listing = draw_listing(work, &asked, flood.from);
    flood.max_steps = draw_budget(work);
    place(work, &asked, &flood.from, 1);

    tp_tiles_result result;
    must(tp_flood(work->map, work->scratch, &flood, &result));
    note_tiles(work, &asked, &result);
}

void ask_game_field(workload *work) {
    request asked = {.space = draw_space(work)};
    tp_field_options field = tp_field_defaults();
    field.space = asked.space;
    field.sources = work->points;
    field.source_count = draw_goals(work, draw_tile(work));
    int32_t source_costs[TP_LIMIT_GOALS];
    int32_t dearest = draw_amount(work, TP_LIMIT_SOURCE_COST);
    for (uint32_t i = 0; i < field.source_count; i++) {
        source_costs[i] = draw(work, 0, dearest);
    }
    field.source_costs = one_in(work, 2) ? source_costs : NULL;
    field.direction = (tp_direction)draw(work, TP_DIRECTION_TO, TP_DIRECTION_FROM);
    field.movement = draw_movement(work, field.movement, field.sources[0]);
    field.movement.allow_blocked_goal = false;
    extend_movement(work, &asked, &field.movement, true);
    field.listing = draw_listing(work, &asked, field.sources[0]);
    field.max_steps = one_in(work, 4) ? TP_LIMIT_STEPS : draw_budget(work);
    place(work, &asked, work->points, field.source_count);

    tp_field_result result;
    must(tp_field(work->map, work->scratch, &field, &result));
    note_outcome(work, result.status, result.steps, 0);
    note(work, result.count);
    bool as_runs = asked.listing.encoding == TP_ENCODING_RUNS;
    if (as_runs) {
        note_runs(work, result.runs);
    }
    for (uint32_t i = 0; i < result.count; i++) {
        if (as_runs) {
            note(work, result.runs->links[i]);
        } else {
            note_point(work, result.tiles[i].at);
            note_point(work, result.tiles[i].link);
            note(work, result.tiles[i].cost);
        }
    }
}

static void note_line(workload *work, const request *asked, tp_sight sight, tp_point from) {
    tp_point ends[] = {from, draw_near(work, from, 20)};
    place(work, asked, ends, 2);
    tp_los_options los = tp_los_defaults();
    los.space = asked->space;
    los.from = ends[0];
    los.to = ends[1];
    los.sight = sight;
    los.list = true;
    tp_los_result result;
    must(tp_los(work->map, work->scratch, &los, &result));
    if (note_outcome(work, result.status, result.steps, result.needed)) {
        note_points(work, &result.hit, !result.visible);
        note_points(work, result.tiles, result.count);
    }
}

void ask_game_sight(workload *work) {
    request asked = {.space = draw_space(work)};
    tp_point center = draw_tile(work);
    tp_observer observers[MOST_OBSERVERS];
    tp_fov_options fov = tp_fov_defaults();
    fov.space = asked.space;
    fov.observers_only = true;
    fov.observers = observers;
    fov.observer_count = (uint32_t)draw_amount(work, MOST_OBSERVERS) - 1;
    for (uint32_t i = 0; i < fov.observer_count; i++) {
        observers[i] = (tp_observer){.from = draw_near(work, center, 30)};
        observers[i].radius = draw(work, 0, 12);
        place(work, &asked, &observers[i].from, 1);
    }
    fov.sight = draw_sight(work, fov.sight, center);
    place(work, &asked, work->blocked, fov.sight.blocked_count);
    fov.walls = one_in(work, 2);
    fov.listing = draw_listing(work, &asked, center);
    fov.max_steps = TP_LIMIT_STEPS;

    tp_tiles_result result;
    must(tp_fov(work->map, work->scratch, &fov, &result));
    note_tiles(work, &asked, &result);
    note_line(work, &asked, fov.sight, center);
}
