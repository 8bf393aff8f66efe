/* Branch and bound over squares of the map, nearest a goal first. */
#include "lib/search/heap.h"
#include "lib/search/shortest/jump.h"
#include "lib/search/shortest/reach.h"

enum { MAP_LEVEL = 12, SQUARE_TICKS = 4, CHUNK_TICKS = 48 };

/* A square of 2^level positions each way. */
typedef struct square {
    tp_point corner;
    int32_t level;
} square;

typedef struct hunt {
    tp_search *search;
    const tp_reach *reach;
    tp_heap squares;
    uint32_t ticks;
} hunt;

/* The positions of the chunk that may be reachable, or NULL for none. */
static const uint64_t *load_chunk(hunt *run, tp_point corner) {
    const tp_terrain *terrain = &run->search->terrain;
    tp_terrain_slot *slot = tp_terrain_slot_at(terrain, corner);
    if (run->reach->flooded) {
        return slot->marks;
    }
    if (!slot->region_tiles) {
        uint64_t *rows = tp_scratch_take(terrain->scratch, TP_CHUNK * sizeof *rows);
        if (!rows) {
            return NULL;
        }
        int32_t runs = tp_region_tiles(terrain->map, run->reach->region, corner.x >> TP_CHUNK_SHIFT,
                                       corner.y >> TP_CHUNK_SHIFT, rows);
        const tp_window *window = tp_terrain_window(terrain, corner);
        for (int y = 0; y < TP_CHUNK; y++) {
            rows[y] &= window->open[y + 1];
        }
        run->ticks += (uint32_t)(CHUNK_TICKS * (slot->altered ? 3 : 1) + runs);
        slot->region_tiles = rows;
    }
    return slot->region_tiles;
}

static bool may_hold_any(hunt *run, square area) {
    int32_t side = 1 << area.level;
    tp_point corner = area.corner;
    const tp_reach *reach = run->reach;
    if (corner.x > reach->high.x || corner.y > reach->high.y || corner.x + side <= reach->low.x ||
        corner.y + side <= reach->low.y) {
        return false;
    }
    if (area.level >= TP_CHUNK_SHIFT) {
        tp_square chunks = {area.level - TP_CHUNK_SHIFT, corner.x >> TP_CHUNK_SHIFT,
                            corner.y >> TP_CHUNK_SHIFT};
        return reach->flooded ||
               tp_region_meets(run->search->terrain.map, reach->region, chunks, &run->ticks);
    }
    const uint64_t *rows = load_chunk(run, corner);
    uint64_t any = 0;
    for (int32_t y = 0; rows && y < side; y++) {
        any |= rows[(corner.y + y) & 63];
    }
    return (any >> (corner.x & 63)) & tp_bits_through(side - 1);
}

/* At one distance, squares come out before positions, and positions in order of index. */
static void add_square(hunt *run, square area) {
    if (!may_hold_any(run, area)) {
        return;
    }
    int32_t half = (1 << area.level) / 2;
    tp_point middle = tp_offset(area.corner, (tp_point){half, half});
    int32_t distance = tp_goals_distance(&run->search->nearness, middle);
    uint64_t nearest = (uint64_t)tp_max(distance - half * TP_DIAGONAL_COST, 0);
    uint64_t item = (uint64_t)(MAP_LEVEL - area.level) << TP_PLACE_BITS | tp_place(area.corner);
    tp_heap_push(&run->squares, (tp_pair){nearest, item});
    run->ticks += SQUARE_TICKS;
}

static void split(hunt *run, square area) {
    int32_t level = area.level - 1;
    for (int32_t part = 0; part < 4; part++) {
        tp_point offset = {(part & 1) << level, (part >> 1) << level};
        add_square(run, (square){tp_offset(area.corner, offset), level});
    }
}

bool tp_reach_nearest(tp_search *search, const tp_reach *reach, tp_points *nearest) {
    hunt run = {.search = search, .reach = reach, .squares = {.scratch = search->scratch}};
    add_square(&run, (square){{0, 0}, TP_CHUNK_SHIFT + search->terrain.map->levels});
    *nearest = (tp_points){NULL, 0};
    uint64_t lowest = UINT64_MAX;
    while (run.squares.count && run.squares.pairs[0].major <= lowest) {
        tp_pair next = tp_heap_pop(&run.squares);
        square area = {tp_place_point((uint32_t)next.minor),
                       MAP_LEVEL - (int32_t)(next.minor >> TP_PLACE_BITS)};
        if (area.level > 0) {
            split(&run, area);
        } else {
            tp_point *points = tp_scratch_buffer(search->scratch, TP_BUFFER_CANDIDATES,
                                                 (nearest->count + 1) * sizeof *points);
            if (!points) {
                return false;
            }
            points[nearest->count++] = area.corner;
            nearest->points = points;
            lowest = next.major;
        }
        uint32_t ticks = run.ticks + tp_goals_take_work(&search->nearness) / TP_GOALS_PER_TICK;
        run.ticks = 0;
        if (!tp_shortest_charge(search, 1, ticks)) {
            return false;
        }
    }
    return tp_scratch_proceed(search->scratch, 0);
}
