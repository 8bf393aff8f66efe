/* Branch and bound over squares of the map, nearest a goal first. */
#include "lib/search/shortest/nearest.h"

#include "lib/search/heap.h"
#include "lib/search/marks.h"
#include "lib/search/ticks.h"

enum { MAP_LEVEL = 12, SQUARE_TICKS = 4, CHUNK_TICKS = 48 };

/* A square of 2^level positions each way. */
typedef struct square {
    tp_point corner;
    int32_t level;
} square;

typedef struct finder {
    tp_search *search;
    const tp_reach *reach;
    tp_heap squares;
    uint32_t ticks;
} finder;

/* The positions of the chunk that may be reachable, or NULL for none. */
static const uint64_t *load_chunk(finder *run, tp_point corner) {
    const tp_model *model = &run->search->model;
    const tp_chunk_marks *marks = tp_chunk_marks_at(model, corner);
    if (run->reach->kind == TP_REACH_FLOODED) {
        return marks->sets[TP_MARK_SEEN];
    }
    uint64_t *rows = marks->sets[TP_MARK_CANDIDATE];
    if (!rows && (rows = tp_marks(model, TP_MARK_CANDIDATE, corner))) {
        memset(rows, run->reach->kind == TP_REACH_ANYWHERE ? 0xFF : 0, TP_PLANE_BYTES);
        for (uint32_t i = 0; i < run->reach->region_count; i++) {
            run->ticks += (uint32_t)tp_region_add_tiles(model->region_map, run->reach->regions[i],
                                                        corner.x >> TP_CHUNK_SHIFT,
                                                        corner.y >> TP_CHUNK_SHIFT, rows);
        }
        const tp_window *window = tp_model_window(model, corner);
        for (int y = 0; y < TP_CHUNK; y++) {
            rows[y] &= window->open[y + 1];
        }
        run->ticks += CHUNK_TICKS * (tp_model_slot_at(model, corner)->altered ? 3U : 1U);
    }
    return rows;
}

static bool may_hold_any(finder *run, square area) {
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
        bool may = reach->kind != TP_REACH_REGIONS;
        for (uint32_t i = 0; !may && i < reach->region_count; i++) {
            may = tp_region_meets(run->search->model.region_map, reach->regions[i], chunks,
                                  &run->ticks);
        }
        return may;
    }
    const uint64_t *rows = load_chunk(run, corner);
    const uint64_t *sealed = tp_chunk_marks_at(&run->search->model, corner)->sets[TP_MARK_SEALED];
    uint64_t any = 0;
    for (int32_t y = 0; rows && y < side; y++) {
        int32_t row = (corner.y + y) & 63;
        any |= rows[row] & ~(sealed ? sealed[row] : 0);
    }
    return (any >> (corner.x & 63)) & tp_bits_through(side - 1);
}

/* At one distance, squares come out before positions, and positions in order of index. */
static void add_square(finder *run, square area) {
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

static void split(finder *run, square area) {
    int32_t level = area.level - 1;
    for (int32_t part = 0; part < 4; part++) {
        tp_point offset = {(part & 1) << level, (part >> 1) << level};
        add_square(run, (square){tp_offset(area.corner, offset), level});
    }
}

bool tp_find_nearest(tp_search *search, const tp_reach *reach, tp_points *nearest) {
    finder run = {.search = search, .reach = reach, .squares = {.scratch = search->scratch}};
    add_square(&run, (square){{0, 0}, TP_CHUNK_SHIFT + search->model.map->levels});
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
        if (!tp_charge(search, 1, ticks)) {
            return false;
        }
    }
    return tp_scratch_proceed(search->scratch, 0);
}
