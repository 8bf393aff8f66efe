/* Crowds, each driven for a few requests. Only the engine fixes their answers. */
#include "tests/digest/workload.h"

enum { MOST_UNITS = 200, MOST_AVOIDED = 8, REQUESTS = 3 };

typedef struct crowd {
    tp_unit units[MOST_UNITS];
    tp_avoid avoid[MOST_AVOIDED];
    tp_crowd_options options;
    tp_point center;
    int32_t reach, largest, sharing;
} crowd;

static tp_point in_space(workload *work, const crowd *made, tp_point tile) {
    return made->options.space == TP_SPACE_WORLD ? draw_in_world(work, tile) : tile;
}

/* On the map, as a point far outside it may have no place in the world. */
static tp_point draw_inside(workload *work) {
    const tp_map_facts *facts = tp_map_describe(work->map);
    tp_point at = draw_tile(work);
    return (tp_point){at.x % facts->width, at.y % facts->height};
}

static tp_unit draw_unit(workload *work, const crowd *made) {
    uint32_t count = 0;
    const tp_profile *profiles = tp_map_profiles(work->map, &count);
    tp_unit unit = {0};
    unit.at = in_space(work, made, draw_near(work, made->center, made->reach));
    if (made->largest > 1) {
        unit.profile = one_in(work, 2) ? profiles[draw(work, 0, (int32_t)count - 1)].name : NULL;
        unit.size = one_in(work, 2) ? draw_amount(work, made->largest) : 0;
    }
    unit.hold = one_in(work, 20);
    unit.memory = one_in(work, 5) ? mix(work->random++) & TP_LIMIT_MEMORY : 0;
    unit.has_to = !one_in(work, 8);
    if (!unit.has_to) {
        return unit;
    }
    unit.within = one_in(work, 6) ? draw_amount(work, 30) : 0;
    if (made->options.unit_count > 0 && draw(work, 1, 100) <= made->sharing) {
        unit.to = made->units[0].to;
    } else {
        tp_point to = one_in(work, 2) ? draw_near(work, made->center, 20) : draw_inside(work);
        unit.to = in_space(work, made, to);
    }
    return unit;
}

static void add_units(workload *work, crowd *made) {
    tp_crowd_options *options = &made->options;
    for (int32_t left = draw_amount(work, MOST_UNITS); left > 0; left--) {
        made->units[options->unit_count] = draw_unit(work, made);
        options->unit_count++;
        uint32_t places[2];
        options->unit_count -= tp_crowd_find_overlap(work->map, options, places);
    }
}

static void add_obstacles(workload *work, crowd *made) {
    tp_crowd_options *options = &made->options;
    options->blocked = work->blocked;
    options->blocked_count = one_in(work, 3) ? (uint32_t)draw_amount(work, 50) : 0;
    for (uint32_t i = 0; i < options->blocked_count; i++) {
        work->blocked[i] = in_space(work, made, draw_near(work, made->center, 15));
    }
    int32_t unit = options->space == TP_SPACE_WORLD ? tp_map_describe(work->map)->tile_size : 1;
    options->avoid = made->avoid;
    options->avoid_count = one_in(work, 4) ? (uint32_t)draw_amount(work, MOST_AVOIDED) : 0;
    for (uint32_t i = 0; i < options->avoid_count; i++) {
        made->avoid[i].center = in_space(work, made, draw_near(work, made->center, 20));
        made->avoid[i].radius = draw(work, 0, 8 * unit);
        made->avoid[i].add = draw_amount(work, TP_LIMIT_COST - 1);
    }
}

static void advance(workload *work, crowd *driven) {
    tp_crowd_result result;
    must(tp_crowd(work->map, work->scratch, &driven->options, &result));
    note(work, result.steps);
    for (uint32_t i = 0; i < result.unit_count; i++) {
        const tp_unit_result *unit = &result.units[i];
        note(work, unit->status);
        note(work, (int64_t)unit->memory);
        note_points(work, unit->path, (uint32_t)driven->options.ticks + 1);
        driven->units[i].at = unit->path[driven->options.ticks];
        driven->units[i].memory = unit->memory;
    }
}

void ask_crowd(workload *work) {
    crowd made = {.options = tp_crowd_defaults()};
    made.center = draw_inside(work);
    made.reach = draw(work, 3, 15);
    made.largest = one_in(work, 2) ? 1 : draw_amount(work, TP_LIMIT_UNIT_SIZE);
    made.sharing = one_in(work, 3) ? draw(work, 1, 100) : 0;
    made.options.units = made.units;
    made.options.space = one_in(work, 4) ? TP_SPACE_WORLD : TP_SPACE_TILES;
    made.options.diagonal = (tp_diagonal)draw(work, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER);
    made.options.max_steps = draw_budget(work);
    add_units(work, &made);
    add_obstacles(work, &made);
    for (int request = 0; request < REQUESTS; request++) {
        made.options.ticks = draw_amount(work, TP_LIMIT_TICKS);
        advance(work, &made);
    }
}
