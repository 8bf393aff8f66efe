/* Every value outside its range is refused, and the values at its ends are not. */
#include "tests/support/any_query.h"
#include "tests/support/argument_checks.h"
#include "tests/support/counting_allocator.h"
#include "tests/support/property.h"

enum { FAR = TP_LIMIT_TILE_COORDINATE, WORLD = TP_LIMIT_WORLD_COORDINATE };

static test_level level;
static const tp_point zeroes[TP_LIMIT_PATH + 1];
static const tp_point too_far[] = {{0, 0}, {0, -FAR - 1}};

/* NOLINTBEGIN(bugprone-macro-parentheses): the macros here take the names of fields. */

#define TILE_RANGE(value, point)                                                                   \
    do {                                                                                           \
        RANGE(value, point.x, -FAR, FAR);                                                          \
        RANGE(value, point.y, -FAR, FAR);                                                          \
    } while (false)

#define ATTEMPT(value)                                                                             \
    _Generic(*(value), tp_map_options : create, tp_edit : edit, any_query : query)(value)

static tp_error create(const tp_map_options *options) {
    tp_map *map = NULL;
    tp_error error = tp_map_create(options, NULL, &map);
    tp_map_release(map);
    return error;
}

static tp_error edit(const tp_edit *last) {
    const tp_edit edits[] = {{.op = TP_EDIT_FILL, .radius = 2}, *last};
    tp_map *edited = NULL;
    tp_error error = tp_map_edit(level.map, edits, COUNT_OF(edits), &edited, NULL);
    if (error) {
        EXPECT(edited == NULL);
        EXPECT_EQUAL(tp_edit_area(level.map, last), 0);
    }
    tp_map_release(edited);
    return error;
}

static tp_error query(const any_query *asked) {
    uint64_t digest = 0;
    return any_query_run(level.map, level.scratch, asked, &digest);
}

static void map_options(void **state) {
    (void)state;
    tp_map_options options = tp_map_defaults();
    options.width = options.height = 2;
    RANGE(options, width, 1, TP_LIMIT_SIDE);
    RANGE(options, height, 1, TP_LIMIT_SIDE);
    RANGE(options, tile_size, 1, WORLD / 2);
    RANGE(options, origin.x, -WORLD, WORLD - 2);
    RANGE(options, origin.y, -WORLD, WORLD - 2);
    ACCEPT(options, fill, TP_TILE(true, true, TP_LIMIT_COST));
    REFUSE(options, fill, TP_TILE(false, false, TP_LIMIT_COST + 1));
    const tp_tile too_dear[] = {0, 0, 0, TP_TILE(false, false, TP_LIMIT_COST + 1)};
    REFUSE(options, tiles, too_dear);

    tp_map *map = NULL;
    tp_scratch *scratch = NULL;
    allocation_counts counts = {0};
    tp_allocator cannot_release = counting_allocator(&counts);
    cannot_release.release = NULL;
    REFUSED(tp_map_create(&options, &cannot_release, &map));
    REFUSED(tp_scratch_create(&cannot_release, &scratch));
    REFUSED(tp_map_create(NULL, NULL, &map));
    REFUSED(tp_map_create(&options, NULL, NULL));
    REFUSED(tp_scratch_create(NULL, NULL));
}

static bool visit_nothing(void *context, tp_rect block) {
    (void)context, (void)block;
    return false;
}

static void reads_and_diffs(void **state) {
    (void)state;
    static const tp_rect outside[] = {{-1, 0, 1, 1},        {0, -1, 1, 1},       {7, 0, 2, 1},
                                      {0, 7, 1, 2},         {0, 0, -1, 1},       {0, 0, 1, -1},
                                      {1, 0, INT32_MAX, 1}, {0, INT32_MAX, 1, 1}};
    tp_tile tiles[2];
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        REFUSED(tp_map_read(level.map, outside[i], tiles));
    }
    REFUSED(tp_map_read(NULL, (tp_rect){0, 0, 1, 1}, tiles));
    REFUSED(tp_map_read(level.map, (tp_rect){0, 0, 1, 1}, NULL));

    test_level taller = level_from(flat_create(8, 9));
    REFUSED(tp_map_diff(level.map, taller.map, visit_nothing, NULL));
    REFUSED(tp_map_diff(NULL, level.map, visit_nothing, NULL));
    REFUSED(tp_map_diff(level.map, NULL, visit_nothing, NULL));
    REFUSED(tp_map_diff(level.map, level.map, NULL, NULL));
    level_free(&taller);
}

static void edit_shapes(void **state) {
    (void)state;
    for (tp_space space = TP_SPACE_TILES; space <= TP_SPACE_WORLD; space++) {
        int32_t limit = space == TP_SPACE_WORLD ? WORLD : FAR;
        tp_edit shaped = tp_edit_defaults();
        shaped.space = space;
        RANGE(shaped, center.x, -limit, limit);
        RANGE(shaped, center.y, -limit, limit);
        RANGE(shaped, radius, 0, limit);
        shaped.shape = TP_SHAPE_RECT;
        RANGE(shaped, rect.x, -limit, limit);
        RANGE(shaped, rect.y, -limit, limit);
        RANGE(shaped, rect.width, 0, limit);
        RANGE(shaped, rect.height, 0, limit);
        shaped.shape = TP_SHAPE_TILES;
        shaped.tile_count = 2;
        const tp_point at_limit[] = {{limit, -limit}, {0, 0}, {limit + 1, 0}};
        ACCEPT(shaped, tiles, at_limit);
        REFUSE(shaped, tiles, at_limit + 1);
        REFUSE(shaped, tiles, NULL);
    }
}

static void edit_operations(void **state) {
    (void)state;
    tp_edit paint = tp_edit_defaults();
    REFUSE(paint, op, TP_EDIT_DISCONNECT + 1);
    REFUSE(paint, shape, TP_SHAPE_TILES + 1);
    REFUSE(paint, space, TP_SPACE_WORLD + 1);
    paint.op = TP_EDIT_PAINT;
    paint.solid = TP_PAINT_SET;
    REFUSE(paint, solid, TP_PAINT_SET + 1);
    REFUSE(paint, opaque, TP_PAINT_SET + 1);
    RANGE(paint, cost, 0, TP_LIMIT_COST);

    tp_map *edited = NULL;
    REFUSED(tp_map_edit(NULL, &paint, 1, &edited, NULL));
    REFUSED(tp_map_edit(level.map, NULL, 1, &edited, NULL));
    REFUSED(tp_map_edit(level.map, &paint, 1, NULL, NULL));
}

/* For a list, its count and their limit. */
#define LIST(value, list, count, most)                                                             \
    do {                                                                                           \
        any_query listed = (value);                                                                \
        listed.list = zeroes;                                                                      \
        listed.count = COUNT_OF(too_far);                                                          \
        ACCEPT(listed, count, most);                                                               \
        REFUSE(listed, count, (most) + 1);                                                         \
        REFUSE(listed, list, too_far);                                                             \
        REFUSE(listed, list, NULL);                                                                \
    } while (false)

#define MOVEMENT(value, kind)                                                                      \
    do {                                                                                           \
        RANGE(value, kind.max_steps, 1, TP_LIMIT_STEPS);                                           \
        RANGE(value, kind.movement.size, 1, TP_LIMIT_UNIT_SIZE);                                   \
        REFUSE(value, kind.movement.diagonal, TP_DIAGONAL_NEVER + 1);                              \
        LIST(value, kind.movement.blocked, kind.movement.blocked_count, TP_LIMIT_BLOCKED);         \
    } while (false)

#define SIGHT(value, kind)                                                                         \
    do {                                                                                           \
        RANGE(value, kind.max_steps, 1, TP_LIMIT_STEPS);                                           \
        REFUSE(value, kind.sight.mode, TP_SIGHT_BRESENHAM + 1);                                    \
        REFUSE(value, kind.sight.stopped_by, TP_STOPPED_BY_SOLID + 1);                             \
        LIST(value, kind.sight.blocked, kind.sight.blocked_count, TP_LIMIT_BLOCKED);               \
    } while (false)

#define POINTERS(call, options, result_type)                                                       \
    do {                                                                                           \
        result_type unused;                                                                        \
        REFUSED(call(NULL, level.scratch, &(options), &unused));                                   \
        REFUSED(call(level.map, NULL, &(options), &unused));                                       \
        REFUSED(call(level.map, level.scratch, NULL, &unused));                                    \
        REFUSED(call(level.map, level.scratch, &(options), NULL));                                 \
    } while (false)

/* NOLINTEND(bugprone-macro-parentheses) */

static void path_options(void **state) {
    (void)state;
    any_query q = {.kind = ANY_PATH, .path = tp_path_defaults()};
    POINTERS(tp_path, q.path, tp_path_result);
    MOVEMENT(q, path);
    TILE_RANGE(q, path.from);
    TILE_RANGE(q, path.to);
    LIST(q, path.goals, path.goal_count, TP_LIMIT_GOALS);
    RANGE(q, path.max_path, 1, TP_LIMIT_PATH);
    REFUSE(q, path.algorithm, TP_ALGORITHM_BFS + 1);
    q.path.algorithm = TP_ALGORITHM_ASTAR;
    RANGE(q, path.weight_percent, 100, TP_LIMIT_WEIGHT_PERCENT);
    REFUSE(q, path.heuristic, TP_HEURISTIC_ZERO + 1);
}

static tp_error only_if(bool taken) {
    return taken ? TP_OK : TP_ERROR_ARGUMENT;
}

static void options_that_an_algorithm_does_not_take(void **state) {
    (void)state;
    any_query q = {.kind = ANY_PATH, .path = tp_path_defaults()};
    q.path.moves = &(const tp_point){1, 2};
    for (; q.path.algorithm <= TP_ALGORITHM_BFS; q.path.algorithm++) {
        bool astar = q.path.algorithm == TP_ALGORITHM_ASTAR;
        bool informed = astar || q.path.algorithm == TP_ALGORITHM_GREEDY;
        bool best_first = informed || q.path.algorithm == TP_ALGORITHM_DIJKSTRA;
        bool bfs = q.path.algorithm == TP_ALGORITHM_BFS;
        WITH(query, q, path.weight_percent, 150, only_if(astar));
        WITH(query, q, path.heuristic, TP_HEURISTIC_OCTILE, only_if(informed));
        WITH(query, q, path.tie, TP_TIE_INDEX, only_if(best_first));
        WITH(query, q, path.tie, TP_TIE_SMALLER_G, only_if(best_first));
        WITH(query, q, path.tie, TP_TIE_DISCOVERED, only_if(bfs));
        WITH(query, q, path.tie, TP_TIE_LISTED, only_if(bfs));
        WITH(query, q, path.move_count, 1, only_if(bfs));
        WITH(query, q, path.movement.diagonal, TP_DIAGONAL_LOOSE, only_if(!bfs));
        REFUSE(q, path.tie, TP_TIE_LISTED + 1);
    }
}

static void bfs_moves(void **state) {
    (void)state;
    enum { LONGEST = TP_LIMIT_MOVE_LENGTH };
    tp_point moves[TP_LIMIT_MOVES + 1];
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        moves[i] = (tp_point){LONGEST, -LONGEST};
    }
    any_query q = {.kind = ANY_PATH, .path = tp_path_defaults()};
    q.path.algorithm = TP_ALGORITHM_BFS;
    q.path.moves = moves;
    ACCEPT(q, path.move_count, TP_LIMIT_MOVES);
    REFUSE(q, path.move_count, TP_LIMIT_MOVES + 1);
    q.path.move_count = 1;
    const tp_point wrong[] = {{0, 0}, {LONGEST + 1, 0}, {0, -LONGEST - 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        REFUSE(q, path.moves, &wrong[i]);
    }
    REFUSE(q, path.moves, NULL);
}

static void flood_options(void **state) {
    (void)state;
    any_query q = {.kind = ANY_FLOOD, .flood = tp_flood_defaults()};
    POINTERS(tp_flood, q.flood, tp_tiles_result);
    MOVEMENT(q, flood);
    TILE_RANGE(q, flood.from);
    REFUSE(q, flood.movement.diagonal, TP_DIAGONAL_NEVER);
    REFUSE(q, flood.movement.allow_blocked_start, true);
    REFUSE(q, flood.movement.allow_blocked_goal, true);
}

static void field_options(void **state) {
    (void)state;
    any_query q = {.kind = ANY_FIELD, .field = tp_field_defaults()};
    q.field.sources = zeroes;
    q.field.source_count = 1;
    POINTERS(tp_field, q.field, tp_field_result);
    MOVEMENT(q, field);
    LIST(q, field.sources, field.source_count, TP_LIMIT_GOALS);
    REFUSE(q, field.source_count, 0);
    REFUSE(q, field.direction, TP_DIRECTION_FROM + 1);
    REFUSE(q, field.max_cost, -1);
    REFUSE(q, field.movement.allow_blocked_goal, true);
}

static void verify_options(void **state) {
    (void)state;
    any_query q = {.kind = ANY_VERIFY, .verify = tp_verify_defaults()};
    q.verify.path = zeroes;
    q.verify.path_count = 1;
    POINTERS(tp_verify, q.verify, tp_verify_result);
    MOVEMENT(q, verify);
    LIST(q, verify.path, verify.path_count, TP_LIMIT_PATH);
    REFUSE(q, verify.path_count, 0);
}

static void los_options(void **state) {
    (void)state;
    any_query q = {.kind = ANY_LOS, .los = tp_los_defaults()};
    POINTERS(tp_los, q.los, tp_los_result);
    SIGHT(q, los);
    TILE_RANGE(q, los.from);
    TILE_RANGE(q, los.to);
}

static void fov_options(void **state) {
    (void)state;
    any_query q = {.kind = ANY_FOV, .fov = tp_fov_defaults()};
    POINTERS(tp_fov, q.fov, tp_tiles_result);
    SIGHT(q, fov);
    TILE_RANGE(q, fov.observer.from);
    RANGE(q, fov.observer.radius, 0, TP_LIMIT_RADIUS);
    REFUSE(q, fov.observer.shape, TP_RANGE_CONE + 1);
    REFUSE(q, fov.observer.facing, TP_FACING_UP);
    q.fov.observer.shape = TP_RANGE_CONE;
    RANGE(q, fov.observer.facing, TP_FACING_UP, TP_FACING_RIGHT);

    static const tp_observer observers[TP_LIMIT_OBSERVERS + 1];
    const tp_observer second_is_wrong[] = {{.radius = 1}, {.radius = -1}};
    q.fov.observers = observers;
    q.fov.observer_count = 2;
    ACCEPT(q, fov.observer_count, TP_LIMIT_OBSERVERS);
    REFUSE(q, fov.observer_count, TP_LIMIT_OBSERVERS + 1);
    REFUSE(q, fov.observers, second_is_wrong);
    REFUSE(q, fov.observers, NULL);
}

static void world_queries(void **state) {
    (void)state;
    any_query q = {.kind = ANY_OVERLAP, .overlap = tp_overlap_defaults()};
    POINTERS(tp_overlap, q.overlap, tp_overlap_result);
    RANGE(q, overlap.max_steps, 1, TP_LIMIT_STEPS);
    RANGE(q, overlap.box.min_x, -WORLD, WORLD);
    RANGE(q, overlap.box.min_y, -WORLD, WORLD);
    RANGE(q, overlap.box.max_x, -WORLD, WORLD);
    RANGE(q, overlap.box.max_y, -WORLD, WORLD);

    tp_tile_result result;
    EXPECT_OK(tp_tile_at(level.map, (tp_point){FAR, -FAR}, TP_SPACE_TILES, &result));
    EXPECT_OK(tp_tile_at(level.map, (tp_point){WORLD, -WORLD}, TP_SPACE_WORLD, &result));
    REFUSED(tp_tile_at(level.map, (tp_point){FAR + 1, 0}, TP_SPACE_TILES, &result));
    REFUSED(tp_tile_at(level.map, (tp_point){0, -WORLD - 1}, TP_SPACE_WORLD, &result));
    REFUSED(tp_tile_at(level.map, zeroes[0], TP_SPACE_WORLD + 1, &result));
    REFUSED(tp_tile_at(NULL, zeroes[0], TP_SPACE_TILES, &result));
    REFUSED(tp_tile_at(level.map, zeroes[0], TP_SPACE_TILES, NULL));
}

static int make_level(void **state) {
    (void)state;
    level = level_from(flat_create(8, 8));
    return 0;
}

static int free_level(void **state) {
    (void)state;
    level_free(&level);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_options),   cmocka_unit_test(reads_and_diffs),
        cmocka_unit_test(edit_shapes),   cmocka_unit_test(edit_operations),
        cmocka_unit_test(path_options),  cmocka_unit_test(options_that_an_algorithm_does_not_take),
        cmocka_unit_test(bfs_moves),     cmocka_unit_test(flood_options),
        cmocka_unit_test(field_options), cmocka_unit_test(verify_options),
        cmocka_unit_test(los_options),   cmocka_unit_test(fov_options),
        cmocka_unit_test(world_queries),
    };
    return cmocka_run_group_tests(tests, make_level, free_level);
}
