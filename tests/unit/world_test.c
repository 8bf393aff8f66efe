/* A query in world space is the same query in tiles, with tile centres in its answer. */
#include "tests/support/any_query.h"
#include "tests/support/property.h"

static query_lists lists;
static tp_avoid world_avoid[4];
static uint32_t world_avoid_count;

static tp_avoid random_world_avoid(rng *random, const flat_map *flat) {
    tp_avoid avoid = {.add = rng_skewed(random, 1, TP_LIMIT_COST - 1)};
    tp_point at = random_world_point(random, flat, 5);
    int32_t reach = 25 * flat->tile_size;
    if (rng_chance(random, 50)) {
        avoid.center = at;
        avoid.radius = rng_between(random, 0, reach);
    } else {
        avoid.shape = TP_SHAPE_RECT;
        avoid.rect = (tp_rect){at.x, at.y, rng_between(random, 0, reach), 0};
        avoid.rect.height = rng_between(random, 0, reach);
    }
    return avoid;
}

/* Has the query avoid the tiles that an edit of this shape would cover, as a rect for each row. */
static void avoid_rows_of(const flat_map *flat, const tp_avoid *avoid) {
    tp_edit edit = {.shape = avoid->shape,
                    .space = TP_SPACE_WORLD,
                    .center = avoid->center,
                    .radius = avoid->radius,
                    .rect = avoid->rect};
    for (int32_t y = 0; y < flat->height; y++) {
        tp_rect row = {0, y, 0, 1};
        for (int32_t x = flat->width - 1; x >= 0; x--) {
            if (flat_covers(flat, &edit, (tp_point){x, y})) {
                row.x = x;
                row.width++;
            }
        }
        if (row.width > 0) {
            lists.avoid[lists.extras.avoid_count++] =
                (tp_avoid){.shape = TP_SHAPE_RECT, .rect = row, .add = avoid->add};
        }
    }
}

/* Swaps the query's `avoid` for shapes drawn in the world. */
static void choose_avoid(rng *random, const flat_map *flat, any_query *query) {
    bool shortest = query->kind == ANY_CROWD ||
                    (query->kind == ANY_PATH && query->path.algorithm == TP_ALGORITHM_SHORTEST);
    world_avoid_count = lists.extras.avoid_count ? COUNT_OF(world_avoid) : 0;
    lists.extras.avoid_count = 0;
    for (uint32_t i = 0; i < world_avoid_count; i++) {
        world_avoid[i] = random_world_avoid(random, flat);
        if (!shortest) {
            avoid_rows_of(flat, &world_avoid[i]);
            continue;
        }
        /* Its steps may depend on how the shapes are cut, so it gets the same ones both ways. */
        tp_avoid in_tiles = {.shape = TP_SHAPE_RECT,
                             .rect = random_rect(random, flat, 30),
                             .add = world_avoid[i].add};
        tp_rect rect = in_tiles.rect;
        tp_box corner = flat_bounds(flat, (tp_point){rect.x, rect.y});
        lists.avoid[lists.extras.avoid_count++] = world_avoid[i] = in_tiles;
        world_avoid[i].rect =
            (tp_rect){(int32_t)corner.min_x, (int32_t)corner.min_y, rect.width * flat->tile_size,
                      rect.height * flat->tile_size};
    }
    if (query->kind == ANY_CROWD) {
        query->crowd.avoid_count = lists.extras.avoid_count;
    }
}

static void scatter(rng *random, const flat_map *flat, tp_point *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        points[i] = random_point_in(random, flat, points[i]);
    }
}

static void move_to_world(rng *random, const flat_map *flat, any_query *query) {
    uint32_t blocked_count = 0;
    switch (query->kind) {
    case ANY_PATH:
        query->path.space = TP_SPACE_WORLD;
        scatter(random, flat, &query->path.from, 1);
        scatter(random, flat, &query->path.to, 1);
        scatter(random, flat, lists.goals, query->path.goal_count);
        blocked_count = query->path.movement.blocked_count;
        break;
    case ANY_FLOOD:
        query->flood.space = TP_SPACE_WORLD;
        scatter(random, flat, &query->flood.from, 1);
        blocked_count = query->flood.movement.blocked_count;
        break;
    case ANY_FIELD:
        query->field.space = TP_SPACE_WORLD;
        scatter(random, flat, lists.goals, query->field.source_count);
        blocked_count = query->field.movement.blocked_count;
        break;
    case ANY_VERIFY:
        query->verify.space = TP_SPACE_WORLD;
        scatter(random, flat, lists.walk, query->verify.path_count);
        blocked_count = query->verify.movement.blocked_count;
        break;
    case ANY_LOS:
        query->los.space = TP_SPACE_WORLD;
        scatter(random, flat, &query->los.from, 1);
        scatter(random, flat, &query->los.to, 1);
        blocked_count = query->los.sight.blocked_count;
        break;
    case ANY_FOV:
        query->fov.space = TP_SPACE_WORLD;
        scatter(random, flat, &query->fov.observer.from, 1);
        for (uint32_t i = 0; i < query->fov.observer_count; i++) {
            scatter(random, flat, &lists.observers[i].from, 1);
        }
        blocked_count = query->fov.sight.blocked_count;
        break;
    case ANY_CROWD:
        query->crowd.space = TP_SPACE_WORLD;
        for (uint32_t i = 0; i < query->crowd.unit_count; i++) {
            scatter(random, flat, &lists.units[i].at, 1);
            scatter(random, flat, &lists.units[i].to, 1);
        }
        query->crowd.avoid = world_avoid;
        blocked_count = query->crowd.blocked_count;
        break;
    case ANY_OVERLAP:
        break;
    }
    scatter(random, flat, lists.blocked, blocked_count);
    scatter(random, flat, lists.only, lists.listing.only_count);
    lists.extras.avoid = world_avoid;
    lists.extras.avoid_count = world_avoid_count;
}

static void world_round(rng *random) {
    test_level level = random_game_level(random);
    for (int i = 0; i < 12; i++) {
        lists.extras.avoid_count = lists.listing.only_count = 0;
        any_query query = random_any_query(random, &level.flat, &lists);
        choose_avoid(random, &level.flat, &query);
        uint64_t in_tiles = any_query_digest(level.map, level.scratch, &query);
        move_to_world(random, &level.flat, &query);
        property_note("in a world of tile_size %d\n", level.flat.tile_size);
        EXPECT(any_query_digest(level.map, level.scratch, &query) == in_tiles);
    }
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {PROPERTY(world_round, 150)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
