/* A program of release 1.0.0: it makes each call of that header, and prints what the rules fix. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tilepath.h>

enum { WIDTH = 70, HEIGHT = 6 };

static void check(tp_error error) {
    if (error != TP_OK) {
        fprintf(stderr, "%s\n", tp_error_text(error));
        exit(1);
    }
}

static void print_points(const char *title, const tp_point *points, uint32_t count) {
    printf("%s", title);
    for (uint32_t i = 0; i < count; i++) {
        printf(" %d,%d", points[i].x, points[i].y);
    }
    printf("\n");
}

static bool print_block(void *context, tp_rect block) {
    (void)context;
    printf("differs %d,%d %dx%d\n", block.x, block.y, block.width, block.height);
    return true;
}

static tp_map *make_map(void) {
    static tp_tile tiles[WIDTH * HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        tiles[y * WIDTH + 4] = TP_TILE_ROCK;
        tiles[y * WIDTH + 2] = TP_TILE(false, false, 1 + y);
    }
    tp_map_options options = tp_map_defaults();
    options.width = WIDTH;
    options.height = HEIGHT;
    options.tile_size = 16;
    options.origin = (tp_point){-32, 8};
    options.tiles = tiles;
    tp_map *walled = NULL;
    check(tp_map_create(&options, NULL, &walled));

    /* An array shows a struct whose size has changed. */
    tp_edit edits[2] = {tp_edit_defaults(), tp_edit_defaults()};
    edits[0].op = TP_EDIT_CARVE;
    edits[0].shape = edits[1].shape = TP_SHAPE_RECT;
    edits[0].rect = (tp_rect){4, 3, 1, 2};
    edits[1].op = TP_EDIT_PAINT;
    edits[1].rect = (tp_rect){65, 0, 2, 2};
    edits[1].cost = 255;
    tp_map *map = NULL;
    uint32_t changed = 0;
    check(tp_map_edit(walled, edits, 2, &map, &changed));
    check(tp_map_diff(walled, map, print_block, NULL));
    check(tp_map_read(map, (tp_rect){65, 1, 1, 1}, tiles));
    printf("hash %016" PRIx64 " changed %u area %u cost %d\n", tp_map_describe(map)->hash, changed,
           tp_edit_area(map, &edits[1]), TP_TILE_COST(tiles[0]));
    tp_map_release(walled);
    return map;
}

static void find_paths(const tp_map *map, tp_scratch *scratch) {
    static const tp_point blocked[] = {{6, 2}};
    static const tp_point goals[] = {{60, 0}, {8, 0}};
    tp_path_options options = tp_path_defaults();
    options.goals = goals;
    options.goal_count = 2;
    options.movement.size = 2;
    options.movement.blocked = blocked;
    options.movement.blocked_count = 1;
    options.smooth = true;
    for (int i = 0; i < 2; i++) {
        options.algorithm = i ? TP_ALGORITHM_ASTAR : TP_ALGORITHM_SHORTEST;
        tp_path_result result;
        check(tp_path(map, scratch, &options, &result));
        printf("status %d cost %" PRId64 "\n", (int)result.status, result.cost);
        print_points("path", result.path, result.path_count);
        print_points("waypoints", result.waypoints, result.waypoint_count);
    }
}

static void move_about(const tp_map *map, tp_scratch *scratch) {
    static const tp_point walk[] = {{0, 0}, {1, 1}, {2, 1}};
    tp_flood_options flood = tp_flood_defaults();
    flood.max_steps = 5;
    tp_tiles_result flooded;
    check(tp_flood(map, scratch, &flood, &flooded));
    print_points("flood", flooded.tiles, flooded.count);

    tp_field_options field = tp_field_defaults();
    field.sources = walk;
    field.source_count = 1;
    field.max_cost = 30;
    tp_field_result costs;
    check(tp_field(map, scratch, &field, &costs));
    printf("field %u to %" PRId64 "\n", costs.count, costs.tiles[costs.count - 1].cost);

    tp_verify_options verify = tp_verify_defaults();
    verify.path = walk;
    verify.path_count = 3;
    tp_verify_result verdict;
    check(tp_verify(map, scratch, &verify, &verdict));
    printf("verify %d cost %" PRId64 "\n", (int)verdict.status, verdict.cost);
}

static void look_about(const tp_map *map, tp_scratch *scratch) {
    tp_los_options los = tp_los_defaults();
    los.to = (tp_point){9, 1};
    tp_los_result line;
    check(tp_los(map, scratch, &los, &line));
    print_points("hit", &line.hit, !line.visible);

    static const tp_observer observers[] = {{.from = {3, 0}, .radius = 1},
                                            {.from = {9, 5}, .radius = 1}};
    tp_fov_options fov = tp_fov_defaults();
    fov.observers = observers;
    fov.observer_count = 2;
    tp_tiles_result view;
    check(tp_fov(map, scratch, &fov, &view));
    print_points("fov", view.tiles, view.count);

    tp_overlap_options overlap = tp_overlap_defaults();
    overlap.box = (tp_box){20, 8, 60, 40};
    tp_overlap_result under;
    check(tp_overlap(map, scratch, &overlap, &under));
    print_points("overlap", &under.tiles[under.count - 1].at, 1);

    tp_tile_result tile;
    check(tp_tile_at(map, (tp_point){1, 60}, TP_SPACE_WORLD, &tile));
    printf("tile %d,%d cost %d at %" PRId64 "\n", tile.tile.x, tile.tile.y, tile.cost,
           tile.center_x);
}

int main(void) {
    printf("major %c engine %d\n", tp_release()[0], tp_engine() >= TP_ENGINE);
    tp_map *map = make_map();
    tp_map_release(tp_map_retain(map));
    tp_scratch *scratch = NULL;
    check(tp_scratch_create(NULL, &scratch));
    tp_scratch_limit_work(scratch, 0);
    find_paths(map, scratch);
    tp_scratch_trim(scratch, 0);
    move_about(map, scratch);
    look_about(map, scratch);
    tp_scratch_destroy(scratch);
    tp_map_release(map);
    return 0;
}
