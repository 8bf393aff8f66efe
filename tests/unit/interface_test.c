/* Programs compiled against an earlier header keep working: no struct changes its size. */
#include "tests/support/any_query.h"
#include "tests/support/property.h"

#define SIZE(type, bytes) EXPECT_EQUAL(sizeof(type), bytes)

/* As first released, with 64-bit pointers. */
static void structs_keep_their_sizes(void **state) {
    (void)state;
    if (sizeof(void *) != 8) {
        skip();
    }
    SIZE(tp_point, 8);
    SIZE(tp_rect, 16);
    SIZE(tp_box, 32);
    SIZE(tp_allocator, 24);
    SIZE(tp_map_options, 72);
    SIZE(tp_map_facts, 64);
    SIZE(tp_edit, 96);
    SIZE(tp_movement, 40);
    SIZE(tp_path_options, 144);
    SIZE(tp_trace_node, 24);
    SIZE(tp_trace_step, 32);
    SIZE(tp_path_result, 136);
    SIZE(tp_flood_options, 88);
    SIZE(tp_tiles_result, 56);
    SIZE(tp_field_options, 104);
    SIZE(tp_field_tile, 24);
    SIZE(tp_field_result, 56);
    SIZE(tp_verify_options, 96);
    SIZE(tp_verify_result, 64);
    SIZE(tp_sight, 40);
    SIZE(tp_los_options, 96);
    SIZE(tp_los_result, 72);
    SIZE(tp_observer, 32);
    SIZE(tp_fov_options, 128);
    SIZE(tp_overlap_options, 72);
    SIZE(tp_overlap_tile, 40);
    SIZE(tp_overlap_result, 56);
    SIZE(tp_tile_result, 96);
    SIZE(tp_profile, 112);
    SIZE(tp_portal, 24);
    SIZE(tp_map_extras, 96);
    SIZE(tp_avoid, 48);
    SIZE(tp_movement_extras, 88);
    SIZE(tp_orders, 96);
    SIZE(tp_listing, 56);
    SIZE(tp_run, 12);
    SIZE(tp_exit, 16);
    SIZE(tp_runs, 64);
    SIZE(tp_unit, 80);
    SIZE(tp_crowd_options, 120);
    SIZE(tp_unit_result, 40);
    SIZE(tp_crowd_result, 56);
}

/* Runs the call with the last byte of a `reserved` set, and then without. */
#define EXPECT_GUARDED(reserved, call)                                                             \
    do {                                                                                           \
        ((unsigned char *)(reserved))[sizeof(reserved) - 1] = 1;                                   \
        EXPECT_EQUAL(call, TP_ERROR_ARGUMENT);                                                     \
        ((unsigned char *)(reserved))[sizeof(reserved) - 1] = 0;                                   \
        EXPECT_OK(call);                                                                           \
    } while (false)

static tp_error run(const test_level *level, const any_query *query) {
    uint64_t digest;
    return any_query_run(level->map, level->scratch, query, &digest);
}

static void queries_refuse_reserved_bytes(void **state) {
    (void)state;
    test_level level = level_from(flat_create(8, 8));
    const tp_point corner = {0, 0};
    any_query query = {ANY_PATH, .path = tp_path_defaults()};
    EXPECT_GUARDED(query.path.reserved, run(&level, &query));
    EXPECT_GUARDED(query.path.movement.reserved, run(&level, &query));
    query = (any_query){ANY_FLOOD, .flood = tp_flood_defaults()};
    EXPECT_GUARDED(query.flood.reserved, run(&level, &query));
    query = (any_query){ANY_FIELD, .field = tp_field_defaults()};
    query.field.sources = &corner;
    query.field.source_count = 1;
    EXPECT_GUARDED(query.field.reserved, run(&level, &query));
    query = (any_query){ANY_VERIFY, .verify = tp_verify_defaults()};
    query.verify.path = &corner;
    query.verify.path_count = 1;
    EXPECT_GUARDED(query.verify.reserved, run(&level, &query));
    query = (any_query){ANY_LOS, .los = tp_los_defaults()};
    EXPECT_GUARDED(query.los.reserved, run(&level, &query));
    EXPECT_GUARDED(query.los.sight.reserved, run(&level, &query));
    query = (any_query){ANY_FOV, .fov = tp_fov_defaults()};
    EXPECT_GUARDED(query.fov.reserved, run(&level, &query));
    EXPECT_GUARDED(query.fov.observer.reserved, run(&level, &query));
    query = (any_query){ANY_OVERLAP, .overlap = tp_overlap_defaults()};
    EXPECT_GUARDED(query.overlap.reserved, run(&level, &query));
    level_free(&level);
}

static void maps_and_edits_refuse_reserved_bytes(void **state) {
    (void)state;
    tp_map_options options = tp_map_defaults();
    options.width = options.height = 8;
    tp_map *map = NULL;
    EXPECT_GUARDED(options.reserved, tp_map_create(&options, NULL, &map));
    tp_edit edit = tp_edit_defaults();
    tp_map *edited = NULL;
    EXPECT_GUARDED(edit.reserved, tp_map_edit(map, &edit, 1, &edited, NULL));
    tp_map_release(edited);
    tp_map_release(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_keep_their_sizes),
        cmocka_unit_test(queries_refuse_reserved_bytes),
        cmocka_unit_test(maps_and_edits_refuse_reserved_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
