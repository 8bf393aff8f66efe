/* sight MAP RADIUS ROUNDS: fields of view from random open tiles. Prints mean nanoseconds with the
 * tiles listed, with them only counted, and for libtcod, which is 0 if that is not installed. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { OBSERVERS = 500, LISTED = 0, COUNTED, PEER, CONTENDERS };

#if __has_include(<libtcod/fov.h>)
#include <libtcod/fov.h>

/* libtcod clears its whole map on each call, so it gets one cropped to the radius, untimed. */
static void time_peer(const grid *source, tp_point from, int32_t radius, int64_t *best) {
    int32_t side = 2 * radius + 1;
    TCOD_Map *crop = TCOD_map_new(side, side);
    for (int32_t i = 0; i < side * side; i++) {
        tp_point at = {from.x - radius + i % side, from.y - radius + i / side};
        crop->cells[i].transparent = !is_solid(source, at);
    }
    int64_t start = now_ns();
    TCOD_Error error =
        TCOD_map_compute_fov(crop, radius, radius, radius, false, FOV_SYMMETRIC_SHADOWCAST);
    keep_best(best, start);
    if (error != TCOD_E_OK) {
        give_up("libtcod failed", TCOD_get_error());
    }
    TCOD_map_delete(crop);
}
#else
static void time_peer(const grid *source, tp_point from, int32_t radius, int64_t *best) {
    (void)source, (void)from, (void)radius;
    *best = 0;
}
#endif

static void time_ours(const tp_map *map, tp_scratch *scratch, tp_observer observer, bool list,
                      int64_t *best) {
    tp_fov_options options = tp_fov_defaults();
    options.observer = observer;
    options.list = list;
    options.max_steps = TP_LIMIT_STEPS;
    tp_tiles_result result;
    int64_t start = now_ns();
    must(tp_fov(map, scratch, &options, &result));
    keep_best(best, start);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        give_up("usage", "sight MAP RADIUS ROUNDS");
    }
    grid source = read_grid(argv[1]);
    tp_map *map = map_from_grid(&source, NULL);
    tp_scratch *scratch = new_scratch();
    tp_observer observer = {.radius = parse_number(argv[2])};
    static int64_t best[CONTENDERS][OBSERVERS];
    for (int32_t turn = 0; turn < CONTENDERS * parse_number(argv[3]); turn++) {
        int32_t contender = turn % CONTENDERS;
        uint64_t seed = 0;
        for (int i = 0; i < OBSERVERS; i++) {
            observer.from = random_tile(&seed, &source, false);
            if (contender == PEER) {
                time_peer(&source, observer.from, observer.radius, &best[PEER][i]);
            } else {
                time_ours(map, scratch, observer, contender == LISTED, &best[contender][i]);
            }
        }
    }
    for (int contender = 0; contender < CONTENDERS; contender++) {
        int64_t total = 0;
        for (int i = 0; i < OBSERVERS; i++) {
            total += best[contender][i];
        }
        printf("%" PRId64 "%c", total / OBSERVERS, contender == PEER ? '\n' : '\t');
    }
    tp_scratch_destroy(scratch);
    tp_map_release(map);
    free(source.tiles);
    return 0;
}
