/* upkeep MAP PROFILES PORTALS ROUNDS: what keeping a map's indexes current costs, with lakes
 * painted on. Prints mean nanoseconds to make and release a version: by a radius-4 fill, and by
 * changing one portal. */
#include "tests/bench/game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SITES = 200, RADIUS = 4 };

static tp_edit fill_somewhere(uint64_t *seed, const grid *source) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_FILL;
    edit.shape = TP_SHAPE_CIRCLE;
    edit.center = random_tile(seed, source, false);
    edit.radius = RADIUS;
    return edit;
}

/* A map that has portals may have no room for another, so one of them gets a new cost. */
static tp_edit change_portal(uint64_t *seed, const grid *source, const tp_map *map) {
    uint32_t count = 0;
    const tp_portal *portals = tp_map_portals(map, &count);
    tp_portal portal = {.from = random_tile(seed, source, false)};
    portal.to = (tp_point){(portal.from.x + source->width / 2) % source->width, portal.from.y};
    portal = count > 0 ? portals[random_below(seed, (int32_t)count)] : portal;
    tp_edit edit = connection(portal.from, portal.to);
    edit.cost = 1;
    return edit;
}

static int64_t best_ns(tp_map *map, tp_edit edit, int32_t rounds) {
    int64_t best = 0;
    for (int32_t round = 0; round < rounds; round++) {
        tp_map *edited = NULL;
        int64_t start = now_ns();
        must(tp_map_edit(map, &edit, 1, &edited, NULL));
        tp_map_release(edited);
        keep_best(&best, start);
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc != 5 || parse_number(argv[2]) > TP_LIMIT_PROFILES) {
        give_up("usage", "upkeep MAP PROFILES PORTALS ROUNDS");
    }
    grid source = read_grid(argv[1]);
    tp_map *map = map_from_grid(&source, NULL);
    paint_lakes(&map, false);
    declare_profiles(&map, (uint32_t)parse_number(argv[2]), 1);
    int32_t shorter_side = source.width < source.height ? source.width : source.height;
    scatter_portals(&map, (uint32_t)parse_number(argv[3]), shorter_side / 2);
    int32_t rounds = parse_number(argv[4]);
    int64_t fills = 0;
    int64_t connections = 0;
    for (uint64_t site = 0; site < SITES; site++) {
        uint64_t seed = site << 32;
        fills += best_ns(map, fill_somewhere(&seed, &source), rounds);
        connections += best_ns(map, change_portal(&seed, &source, map), rounds);
    }
    printf("%" PRId64 "\t%" PRId64 "\n", fills / SITES, connections / SITES);
    tp_map_release(map);
    free(source.tiles);
    return 0;
}
