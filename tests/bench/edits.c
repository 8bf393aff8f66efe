/* edits MAP ROUNDS: a radius-4 edit, a short path past it, and the release of that version, on the
 * map's corner repeated to 256 and to 4096 a side. Prints mean nanoseconds for the small map, for
 * the large one within one repeat, and for the large one all over. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALL = 256, LARGE = 4096, REPEATS = LARGE / SMALL, SITES = 2000, RADIUS = 4, REACH = 8 };
enum { ON_SMALL, ON_ONE_AREA, ALL_OVER, LAYOUTS };

/* An open tile that the edit leaves alone, unless there is hardly one. */
static tp_point open_tile_near(uint64_t *seed, const grid *source, tp_point center) {
    for (int attempt = 0; attempt < 100; attempt++) {
        int32_t dx = random_below(seed, 2 * REACH + 1) - REACH;
        int32_t dy = random_below(seed, 2 * REACH + 1) - REACH;
        tp_point at = {center.x + dx, center.y + dy};
        if (dx * dx + dy * dy > RADIUS * RADIUS && !is_solid(source, at)) {
            return at;
        }
    }
    return center;
}

static tp_point in_repeat(tp_point at, int32_t repeat) {
    return (tp_point){at.x + repeat % REPEATS * SMALL, at.y + repeat / REPEATS * SMALL};
}

/* A carve that meets no wall is nearly free, so it is replaced by a fill, which always changes. */
static tp_edit edit_for(const grid *source, tp_point center) {
    tp_edit edit = tp_edit_defaults();
    bool near_wall = center.x + 2 < SMALL && is_solid(source, (tp_point){center.x + 2, center.y});
    edit.op = near_wall ? TP_EDIT_CARVE : TP_EDIT_FILL;
    edit.shape = TP_SHAPE_CIRCLE;
    edit.center = center;
    edit.radius = RADIUS;
    return edit;
}

static void time_sites(tp_map *map, tp_scratch *scratch, const grid *small, int layout,
                       int64_t *best) {
    uint64_t seed = 0;
    for (int i = 0; i < SITES; i++) {
        int32_t anywhere = random_below(&seed, REPEATS * REPEATS);
        int32_t repeat = layout == ALL_OVER ? anywhere : (layout == ON_ONE_AREA) * (REPEATS + 1);
        tp_point center = random_tile(&seed, small, false);
        tp_edit edit = edit_for(small, center);
        edit.center = in_repeat(center, repeat);
        tp_path_options options = tp_path_defaults();
        options.from = in_repeat(open_tile_near(&seed, small, center), repeat);
        options.to = in_repeat(open_tile_near(&seed, small, center), repeat);

        tp_map *edited = NULL;
        tp_path_result result;
        int64_t start = now_ns();
        must(tp_map_edit(map, &edit, 1, &edited, NULL));
        must(tp_path(edited, scratch, &options, &result));
        tp_map_release(edited);
        keep_best(&best[i], start);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        give_up("usage", "edits MAP ROUNDS");
    }
    grid source = read_grid(argv[1]);
    grid small = repeat_grid(&source, SMALL);
    grid large = repeat_grid(&small, LARGE);
    tp_map *small_map = map_from_grid(&small, NULL);
    tp_map *large_map = map_from_grid(&large, NULL);
    tp_scratch *scratch = new_scratch();
    static int64_t best[LAYOUTS][SITES];
    for (int32_t turn = 0; turn < LAYOUTS * parse_number(argv[2]); turn++) {
        int layout = turn % LAYOUTS;
        time_sites(layout == ON_SMALL ? small_map : large_map, scratch, &small, layout,
                   best[layout]);
    }
    for (int layout = 0; layout < LAYOUTS; layout++) {
        int64_t total = 0;
        for (int i = 0; i < SITES; i++) {
            total += best[layout][i];
        }
        printf("%" PRId64 "%c", total / SITES, layout == ALL_OVER ? '\n' : '\t');
    }
    tp_scratch_destroy(scratch);
    tp_map_release(large_map);
    tp_map_release(small_map);
    free(large.tiles);
    free(small.tiles);
    free(source.tiles);
    return 0;
}
