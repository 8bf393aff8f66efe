/* The ranges of kinds, profiles, portals, orders and listings, and their reserved bytes. */
#include <string.h>

#include "tests/support/any_query.h"
#include "tests/support/argument_checks.h"

enum { SIDE = 8, FAR = TP_LIMIT_TILE_COORDINATE };

static test_level level;
static const tp_point zeroes[TP_LIMIT_ONLY + 1];

#define ATTEMPT(value)                                                                             \
    _Generic(*(value), tp_map_extras                                                               \
             : try_extras, tp_profile                                                              \
             : try_profile, tp_portal                                                              \
             : try_portal, tp_edit                                                                 \
             : try_edit, any_query                                                                 \
             : try_query, tp_movement_extras                                                       \
             : try_movement, tp_avoid                                                              \
             : try_avoid, tp_orders                                                                \
             : try_orders, tp_listing                                                              \
             : try_listing)(value)

#define REFUSE_RESERVED(value) REFUSE(value, reserved[COUNT_OF((value).reserved) - 1], 1)

static tp_error try_extras(const tp_map_extras *extras) {
    tp_map_options options = tp_map_defaults();
    options.width = options.height = SIDE;
    options.extras = extras;
    tp_map *map = NULL;
    tp_error error = tp_map_create(&options, NULL, &map);
    tp_map_release(map);
    return error;
}

static tp_error try_profile(const tp_profile *profile) {
    tp_map *made = NULL;
    tp_error error = tp_map_with_profiles(level.map, profile, 1, &made);
    tp_map_release(made);
    EXPECT_EQUAL(try_extras(&(tp_map_extras){.profiles = profile, .profile_count = 1}), error);
    return error;
}

static tp_error try_portal(const tp_portal *portal) {
    return try_extras(&(tp_map_extras){.portals = portal, .portal_count = 1});
}

static tp_error try_edit(const tp_edit *edit) {
    tp_map *edited = NULL;
    tp_error error = tp_map_edit(level.map, edit, 1, &edited, NULL);
    tp_map_release(edited);
    return error;
}

static tp_error try_query(const any_query *query) {
    uint64_t digest = 0;
    return any_query_run(level.map, level.scratch, query, &digest);
}

static any_query field_query(void) {
    any_query query = {ANY_FIELD, .field = tp_field_defaults()};
    query.field.sources = zeroes;
    query.field.source_count = 1;
    return query;
}

/* This and try_listing() ask each query that takes the value, and they must agree. */
static tp_error try_movement(const tp_movement_extras *extras) {
    any_query path = {ANY_PATH, .path = tp_path_defaults()};
    any_query field = field_query();
    any_query verify = {ANY_VERIFY, .verify = tp_verify_defaults()};
    verify.verify.path = zeroes;
    verify.verify.path_count = 1;
    path.path.movement.extras = field.field.movement.extras = verify.verify.movement.extras =
        extras;
    tp_error error = try_query(&path);
    EXPECT_EQUAL(try_query(&field), error);
    EXPECT_EQUAL(try_query(&verify), error);
    return error;
}

static tp_error try_listing(const tp_listing *listing) {
    any_query flood = {ANY_FLOOD, .flood = tp_flood_defaults()};
    any_query field = field_query();
    any_query fov = {ANY_FOV, .fov = tp_fov_defaults()};
    flood.flood.listing = field.field.listing = fov.fov.listing = listing;
    tp_error error = try_query(&flood);
    EXPECT_EQUAL(try_query(&field), error);
    EXPECT_EQUAL(try_query(&fov), error);
    return error;
}

static tp_error try_avoid(const tp_avoid *avoid) {
    return try_movement(&(tp_movement_extras){.avoid = avoid, .avoid_count = 1});
}

static tp_error try_orders(const tp_orders *orders) {
    any_query query = {ANY_PATH, .path = tp_path_defaults()};
    query.path.orders = orders;
    return try_query(&query);
}

static void kinds(void **state) {
    (void)state;
    uint8_t highest[SIDE * SIDE] = {[SIDE * SIDE - 1] = TP_LIMIT_KIND};
    uint8_t too_high[SIDE * SIDE] = {[SIDE * SIDE - 1] = TP_LIMIT_KIND + 1};
    tp_map_extras extras = {0};
    ACCEPT(extras, kinds, highest);
    REFUSE(extras, kinds, too_high);
    REFUSE_RESERVED(extras);
    REFUSED(tp_map_read_kinds(level.map, (tp_rect){SIDE - 1, 0, 2, 1}, highest));
    REFUSED(tp_map_read_kinds(level.map, (tp_rect){0, 0, 1, 1}, NULL));

    tp_edit edit = tp_edit_defaults();
    REFUSE(edit, kind, TP_PAINT_KIND(1));
    edit.op = TP_EDIT_PAINT;
    RANGE(edit, kind, TP_PAINT_KIND(0), TP_PAINT_KIND(TP_LIMIT_KIND));
    REFUSE(edit, kind, 1);
}

static void profiles(void **state) {
    (void)state;
    tp_profile profile = tp_profile_defaults();
    profile.name = "9a_Z.-";
    RANGE(profile, size, 1, TP_LIMIT_UNIT_SIZE);
    RANGE(profile, solid_factor, 0, 255);
    REFUSE_RESERVED(profile);
    char too_long[TP_LIMIT_PROFILE_NAME + 2] = {0};
    memset(too_long, 'a', TP_LIMIT_PROFILE_NAME + 1);
    ACCEPT(profile, name, too_long + 1);
    const char *const wrong[] = {too_long, NULL, "", "_a", "a b", "a/b", "caf\xc3\xa9"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        REFUSE(profile, name, wrong[i]);
    }

    tp_profile many[TP_LIMIT_PROFILES + 1];
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        many[i] = profile;
        many[i].name = too_long + 1 + i;
    }
    tp_map_extras extras = {.profiles = many, .profile_count = 3};
    ACCEPT(extras, profile_count, TP_LIMIT_PROFILES);
    REFUSE(extras, profile_count, TP_LIMIT_PROFILES + 1);
    REFUSE(extras, profiles, NULL);
    many[2].name = many[0].name;
    REFUSED(try_extras(&extras));
}

static void portals(void **state) {
    (void)state;
    tp_portal portal = {.from = {3, 3}, .to = {5, 3}};
    RANGE(portal, cost, 0, TP_LIMIT_COST);
    RANGE(portal, from.y, 0, SIDE - 1);
    RANGE(portal, to.x, 5, SIDE - 1);
    REFUSE_RESERVED(portal);
    const tp_portal twice[] = {portal, {.to = {2, 2}}, {.from = {3, 3}, .to = {5, 3}, .cost = 1}};
    REFUSED(try_extras(&(tp_map_extras){.portals = twice, .portal_count = 3}));
    REFUSED(try_extras(&(tp_map_extras){.portal_count = 1}));

    tp_edit edit = {.from = portal.from, .to = portal.to};
    for (edit.op = TP_EDIT_CONNECT; edit.op <= TP_EDIT_DISCONNECT; edit.op++) {
        RANGE(edit, from.y, 0, SIDE - 1);
        RANGE(edit, to.x, 5, SIDE - 1);
        RANGE(edit, cost, 0, edit.op == TP_EDIT_CONNECT ? TP_LIMIT_COST : 0);
        REFUSE(edit, solid, TP_PAINT_SET);
        REFUSE(edit, kind, TP_PAINT_KIND(1));
        EXPECT_EQUAL(tp_edit_area(level.map, &edit), 0);
    }
}

static void profile_and_avoid(void **state) {
    (void)state;
    static tp_avoid many[TP_LIMIT_AVOID + 1];
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        many[i].add = 1;
    }
    tp_movement_extras extras = {.avoid = many, .avoid_count = 1};
    ACCEPT(extras, profile, "foot");
    REFUSE(extras, profile, "foo");
    REFUSE(extras, profile, "");
    ACCEPT(extras, avoid_count, TP_LIMIT_AVOID);
    REFUSE(extras, avoid_count, TP_LIMIT_AVOID + 1);
    REFUSE(extras, avoid, NULL);
    REFUSE_RESERVED(extras);
    any_query query = {ANY_FLOOD, .flood = tp_flood_defaults()};
    REFUSE(query, flood.movement.extras, &extras);
    query = (any_query){ANY_PATH, .path = tp_path_defaults()};
    query.path.algorithm = TP_ALGORITHM_BFS;
    REFUSE(query, path.movement.extras, &extras);

    tp_avoid avoid = many[0];
    RANGE(avoid, add, 1, TP_LIMIT_COST - 1);
    RANGE(avoid, center.x, -FAR, FAR);
    RANGE(avoid, radius, 0, FAR);
    REFUSE(avoid, shape, TP_SHAPE_TILES);
    REFUSE_RESERVED(avoid);
    avoid.shape = TP_SHAPE_RECT;
    RANGE(avoid, rect.y, -FAR, FAR);
    RANGE(avoid, rect.width, 0, FAR);
}

static void orders(void **state) {
    (void)state;
    tp_orders given = tp_orders_defaults();
    RANGE(given, within, 0, TP_LIMIT_RADIUS);
    REFUSE(given, shape, TP_RANGE_SQUARE);
    REFUSE(given, in_sight, true);
    REFUSE(given, flee, true);
    ACCEPT(given, max_cost, 0);
    REFUSE(given, max_cost, -1);
    REFUSE_RESERVED(given);
    given.within = 3;
    REFUSE(given, shape, TP_RANGE_CONE);
    given.in_sight = true;
    REFUSE(given, sight_mode, TP_SIGHT_BRESENHAM + 1);

    any_query query = {ANY_PATH, .path = tp_path_defaults()};
    query.path.orders = &given;
    REFUSE(query, path.movement.allow_blocked_goal, true);
    ACCEPT(query, path.algorithm, TP_ALGORITHM_SHORTEST);
    REFUSE(query, path.algorithm, TP_ALGORITHM_ASTAR);
}

static void listings_and_source_costs(void **state) {
    (void)state;
    tp_listing listing = {.only = zeroes, .only_count = 1, .has_only = true};
    ACCEPT(listing, only_count, TP_LIMIT_ONLY);
    REFUSE(listing, only_count, TP_LIMIT_ONLY + 1);
    REFUSE(listing, only, NULL);
    REFUSE(listing, only, (&(tp_point){0, FAR + 1}));
    ACCEPT(listing, encoding, TP_ENCODING_RUNS);
    REFUSE(listing, encoding, TP_ENCODING_RUNS + 1);
    REFUSE_RESERVED(listing);

    listing.encoding = TP_ENCODING_RUNS;
    any_query query = {ANY_FLOOD, .flood = tp_flood_defaults()};
    query.flood.listing = &listing;
    REFUSE(query, flood.list, false);
    query = (any_query){ANY_FOV, .fov = tp_fov_defaults()};
    query.fov.listing = &listing;
    REFUSE(query, fov.list, false);

    query = field_query();
    ACCEPT(query, field.source_costs, &(int32_t){TP_LIMIT_SOURCE_COST});
    REFUSE(query, field.source_costs, &(int32_t){TP_LIMIT_SOURCE_COST + 1});
    REFUSE(query, field.source_costs, &(int32_t){-1});
}

/* The map's tiles are 10 wide, from 0. */
static void world_points(void **state) {
    (void)state;
    any_query query = {ANY_PATH, .path = tp_path_defaults()};
    REFUSE(query, path.space, TP_SPACE_WORLD + 1);
    query.path.space = TP_SPACE_WORLD;
    RANGE(query, path.to.x, -10 * FAR, 10 * FAR + 9);
    query = (any_query){ANY_FLOOD, .flood = tp_flood_defaults()};
    REFUSE(query, flood.space, TP_SPACE_WORLD + 1);
    query.flood.space = TP_SPACE_WORLD;
    RANGE(query, flood.from.y, -10 * FAR, 10 * FAR + 9);
    query = (any_query){ANY_LOS, .los = tp_los_defaults()};
    REFUSE(query, los.space, TP_SPACE_WORLD + 1);
    query.los.space = TP_SPACE_WORLD;
    RANGE(query, los.to.y, -10 * FAR, 10 * FAR + 9);
    query = (any_query){ANY_FOV, .fov = tp_fov_defaults()};
    REFUSE(query, fov.space, TP_SPACE_WORLD + 1);
    query.fov.space = TP_SPACE_WORLD;
    RANGE(query, fov.observer.from.x, -10 * FAR, 10 * FAR + 9);
}

static int make_level(void **state) {
    (void)state;
    flat_map flat = flat_create(SIDE, SIDE);
    flat_make_game(&flat);
    flat.tile_size = 10;
    flat.profiles[0] = tp_profile_defaults();
    flat.profiles[flat.profile_count++].name = "foot";
    level = level_from(flat);
    return 0;
}

static int free_level(void **state) {
    (void)state;
    level_free(&level);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds),        cmocka_unit_test(profiles),
        cmocka_unit_test(portals),      cmocka_unit_test(profile_and_avoid),
        cmocka_unit_test(orders),       cmocka_unit_test(listings_and_source_costs),
        cmocka_unit_test(world_points),
    };
    return cmocka_run_group_tests(tests, make_level, free_level);
}
