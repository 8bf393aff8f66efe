#include "tests/bench/grounds.h"

#include <stdlib.h>

enum { WIDE = TP_LIMIT_UNIT_SIZE + 2 };

const tp_point start = {MIDDLE + 1, MIDDLE + 1};
const tp_point far_goal = {SIDE - 40, SIDE - 700};

static uint64_t noise(int32_t x, int32_t y) {
    return scramble((uint64_t)y << 16 | (uint64_t)x);
}

static tp_tile rock_if(bool solid) {
    return solid ? TP_TILE_ROCK : TP_TILE_OPEN;
}

/* Walls across `along`, open at alternate ends. */
static tp_tile serpentine(int32_t along, int32_t across, int32_t period) {
    int32_t from_gap = along / period % 2 ? across : SIDE - 1 - across;
    return rock_if(along % period == 0 && from_gap >= period);
}

#define GROUND(name, tile)                                                                         \
    static tp_tile name(int32_t x, int32_t y) {                                                    \
        (void)x, (void)y;                                                                          \
        return tile;                                                                               \
    }
GROUND(empty, TP_TILE_OPEN)
GROUND(row_stripes, serpentine(y, x, 2))
GROUND(column_stripes, serpentine(x, y, 2))
GROUND(wide_stripes, serpentine(x, y, WIDE))
GROUND(diagonal_stripes, rock_if((x + y) % 8 == 7 && x % 512 > 8))
GROUND(slanted_stripes, serpentine(x + y / 64, y, 4))
GROUND(long_wall, rock_if(x == SIDE - 60 && y > WIDE))
GROUND(pillars, rock_if(x % 2 == 0 && y % 2 == 0))
GROUND(wide_pillars, rock_if(x % WIDE == 0 && y % WIDE == 0))
GROUND(dust, rock_if(noise(x, y) % 4096 == 0))
GROUND(rubble, rock_if(noise(x, y) % 5 == 0))
GROUND(random_costs, TP_TILE(false, false, 1 + noise(x, y) % TP_LIMIT_COST))
GROUND(cost_specks, TP_TILE(false, false, noise(x, y) % 512 ? 1 : 2))
GROUND(cost_stripes, TP_TILE(false, false, x % 64 ? 1 : TP_LIMIT_COST))
GROUND(all_mud, TP_TILE(false, false, 3))

const ground grounds[] = {
    {"empty", empty},
    {"row stripes", row_stripes},
    {"column stripes", column_stripes},
    {"wide stripes", wide_stripes},
    {"diagonal stripes", diagonal_stripes},
    {"slanted stripes", slanted_stripes},
    {"long wall", long_wall},
    {"pillars", pillars},
    {"wide pillars", wide_pillars},
    {"dust", dust},
    {"rubble", rubble},
    {"random costs", random_costs},
    {"cost specks", cost_specks},
    {"cost stripes", cost_stripes},
    {"all mud", all_mud},
};

const size_t ground_count = COUNT_OF(grounds);

tp_map *make_ground(const ground *kind) {
    grid source = new_grid(SIDE, kind->tile_at);
    for (int32_t i = 0; i < TP_LIMIT_UNIT_SIZE * TP_LIMIT_UNIT_SIZE; i++) {
        int32_t offset = i / TP_LIMIT_UNIT_SIZE * SIDE + i % TP_LIMIT_UNIT_SIZE;
        source.tiles[start.y * SIDE + start.x + offset] &= (tp_tile)~TP_TILE_ROCK;
        source.tiles[far_goal.y * SIDE + far_goal.x + offset] &= (tp_tile)~TP_TILE_ROCK;
    }
    tp_map *map = map_from_grid(&source, NULL);
    free(source.tiles);
    return map;
}

tp_point scatter(uint64_t *seed, int32_t reach) {
    tp_point at;
    at.x = MIDDLE - reach + random_below(seed, 2 * reach);
    at.y = MIDDLE - reach + random_below(seed, 2 * reach);
    return at;
}
