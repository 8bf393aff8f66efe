/* crowd WORK MAP SCENARIO [UNITS SEED]: drives a crowd with requests of 16 ticks until all have
 * arrived. WORK is one of:
 *
 *   given      the trips of SCENARIO
 *   random     4-way trips for units of size 1, which it writes to SCENARIO
 *   gathering  trips to one goal
 *   sizes      trips for units of sizes 1 to 3
 *   buildings  the same with two profiles, while buildings go up and come down
 *
 * Prints the units, those that arrived, the last tick on which any moved, the sum of those ticks,
 * the ticks of the longest lone trip, the library's nanoseconds, and with buildings, those that
 * asking for every path on every tick would take. */
#include "tests/bench/game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 16, LARGEST = 3, MOST_DRAWS = 1000000 };

/* A crowd that takes this many times its longest lone trip, and these ticks more, has failed. */
enum { PATIENCE = 4, SPARE_TICKS = 1000 };

/* After each request, some of the oldest buildings come down and as many go up. */
enum { BUILDINGS = 32, REBUILT = 8, BUILDING_SIDE = 5 };

typedef enum work { GIVEN, RANDOM, GATHERING, SIZES, WITH_BUILDINGS } work;
static const char *const work_names[] = {"given", "random", "gathering", "sizes", "buildings"};

typedef struct battle {
    work work;
    grid grid;
    tp_map *map;
    tp_scratch *scratch;
    uint64_t seed;
    tp_crowd_options options;
    tp_unit units[TP_LIMIT_UNITS];
    int32_t last_moves[TP_LIMIT_UNITS];
    tp_rect buildings[BUILDINGS];
    uint32_t built, arrived;
    int32_t longest_trip;
    int64_t crowd_ns, paths_ns;
} battle;

static tp_path_result lone_trip(battle *in, const tp_unit *unit) {
    tp_movement_extras extras = {.profile = unit->profile, .keep_size = true};
    tp_path_options options = tp_path_defaults();
    options.from = unit->at;
    options.to = unit->to;
    options.movement.size = unit->size;
    options.movement.diagonal = in->options.diagonal;
    options.movement.extras = &extras;
    options.max_steps = TP_LIMIT_STEPS;
    tp_path_result result;
    must(tp_path(in->map, in->scratch, &options, &result));
    return result;
}

static tp_rect square(tp_point at, int32_t side) {
    return (tp_rect){at.x, at.y, side, side};
}

static bool overlap(tp_rect a, tp_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static bool covers_a_unit(const battle *in, tp_rect area, bool at_its_goal) {
    for (const tp_unit *unit = in->units; unit < in->units + in->options.unit_count; unit++) {
        if (overlap(area, square(at_its_goal ? unit->to : unit->at, unit->size))) {
            return true;
        }
    }
    return false;
}

static void add_if_it_has_a_route(battle *in, const tp_unit *unit) {
    tp_path_result trip = lone_trip(in, unit);
    if (trip.status == TP_STATUS_FOUND) {
        in->units[in->options.unit_count++] = *unit;
        int32_t ticks = (int32_t)trip.length - 1;
        in->longest_trip = ticks > in->longest_trip ? ticks : in->longest_trip;
    }
}

static void draw_units(battle *in, uint32_t count) {
    for (int32_t draws = 0; in->options.unit_count < count; draws++) {
        if (draws == MOST_DRAWS) {
            give_up("cannot place the units", "the map is too small");
        }
        uint32_t place = in->options.unit_count;
        tp_unit unit = {.has_to = true, .size = 1};
        unit.size += in->work >= SIZES ? (int32_t)(place % LARGEST) : 0;
        if (in->work == WITH_BUILDINGS) {
            unit.profile = place % 2 ? "p1" : "p0";
        }
        bool follows = in->work == GATHERING && place > 0;
        unit.at = random_tile(&in->seed, &in->grid, false);
        unit.to = follows ? in->units[0].to : random_tile(&in->seed, &in->grid, false);
        if (!covers_a_unit(in, square(unit.at, unit.size), false) &&
            (follows || !covers_a_unit(in, square(unit.to, unit.size), true))) {
            add_if_it_has_a_route(in, &unit);
        }
    }
}

static void read_units(battle *in, const char *file) {
    scenario rows = read_scenario(file);
    for (size_t i = 0; i < rows.count && i < TP_LIMIT_UNITS; i++) {
        tp_unit unit = {
            .at = rows.trips[i].from, .size = 1, .has_to = true, .to = rows.trips[i].to};
        add_if_it_has_a_route(in, &unit);
    }
    free(rows.trips);
}

static void write_units(const battle *in, const char *file) {
    FILE *stream = fopen(file, "w");
    if (stream == NULL) {
        give_up("cannot write", file);
    }
    fputs("version 1\n", stream);
    for (const tp_unit *unit = in->units; unit < in->units + in->options.unit_count; unit++) {
        fprintf(stream, "0\tcrowd.map\t%d\t%d\t%d\t%d\t%d\t%d\t0\n", in->grid.width,
                in->grid.height, unit->at.x, unit->at.y, unit->to.x, unit->to.y);
    }
    fclose(stream);
}

static bool is_free_site(const battle *in, tp_rect site) {
    for (int32_t i = 0; i < site.width * site.height; i++) {
        if (is_solid(&in->grid, (tp_point){site.x + i % site.width, site.y + i / site.width})) {
            return false;
        }
    }
    return !covers_a_unit(in, site, false) && !covers_a_unit(in, site, true);
}

static void paint_solid(battle *in, tp_rect area, tp_paint solid) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_PAINT;
    edit.shape = TP_SHAPE_RECT;
    edit.rect = area;
    edit.solid = solid;
    apply_edits(&in->map, &edit, 1);
}

static void rebuild(battle *in) {
    for (int32_t i = 0; i < REBUILT; i++) {
        tp_rect *building = &in->buildings[in->built++ % BUILDINGS];
        paint_solid(in, *building, TP_PAINT_CLEAR);
        *building = (tp_rect){0};
        for (int32_t draws = 0; draws < MOST_DRAWS && building->width == 0; draws++) {
            tp_rect site = square(random_tile(&in->seed, &in->grid, false), BUILDING_SIDE);
            *building = is_free_site(in, site) ? site : *building;
        }
        paint_solid(in, *building, TP_PAINT_SET);
    }
}

/* The first tick of a request stands for all of them. */
static void time_every_path(battle *in) {
    int64_t began = thread_ns();
    for (uint32_t i = 0; i < in->options.unit_count; i++) {
        lone_trip(in, &in->units[i]);
    }
    in->paths_ns += TICKS * (thread_ns() - began);
}

static void advance(battle *in, int32_t ticks_before) {
    tp_crowd_result result;
    int64_t began = thread_ns();
    must(tp_crowd(in->map, in->scratch, &in->options, &result));
    in->crowd_ns += thread_ns() - began;
    in->arrived = 0;
    for (uint32_t i = 0; i < result.unit_count; i++) {
        const tp_point *path = result.units[i].path;
        for (int32_t tick = 1; tick <= TICKS; tick++) {
            if (path[tick].x != path[tick - 1].x || path[tick].y != path[tick - 1].y) {
                in->last_moves[i] = ticks_before + tick;
            }
        }
        in->units[i].at = path[TICKS];
        in->units[i].memory = result.units[i].memory;
        in->arrived += result.units[i].status == TP_UNIT_ARRIVED;
    }
}

static void drive(battle *in) {
    int32_t most_ticks = PATIENCE * in->longest_trip + SPARE_TICKS;
    for (int32_t ticks = 0; ticks < most_ticks && in->arrived < in->options.unit_count;
         ticks += TICKS) {
        if (in->work == WITH_BUILDINGS) {
            rebuild(in);
            time_every_path(in);
        }
        advance(in, ticks);
    }
}

static void report(const battle *in) {
    int64_t sum = 0;
    int32_t last = 0;
    for (uint32_t i = 0; i < in->options.unit_count; i++) {
        sum += in->last_moves[i];
        last = in->last_moves[i] > last ? in->last_moves[i] : last;
    }
    printf("%" PRIu32 "\t%" PRIu32 "\t%" PRId32 "\t%" PRId64 "\t%" PRId32 "\t%" PRId64 "\t%" PRId64
           "\n",
           in->options.unit_count, in->arrived, last, sum, in->longest_trip, in->crowd_ns,
           in->paths_ns);
}

static work work_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(work_names); i++) {
        if (strcmp(name, work_names[i]) == 0) {
            return (work)i;
        }
    }
    give_up("no such work", name);
}

int main(int argc, char **argv) {
    static battle in;
    in.work = argc > 1 ? work_named(argv[1]) : GIVEN;
    if (argc != (in.work == GIVEN ? 4 : 6) ||
        (argc > 4 && parse_number(argv[4]) > TP_LIMIT_UNITS)) {
        give_up("usage", "crowd WORK MAP SCENARIO [UNITS SEED], with up to 1024 units");
    }
    in.grid = read_grid(argv[2]);
    in.map = map_from_grid(&in.grid, NULL);
    in.scratch = new_scratch();
    in.options = tp_crowd_defaults();
    in.options.units = in.units;
    in.options.ticks = TICKS;
    in.options.diagonal = in.work == RANDOM ? TP_DIAGONAL_NEVER : TP_DIAGONAL_STRICT;
    if (in.work == WITH_BUILDINGS) {
        paint_lakes(&in.map, false);
        declare_profiles(&in.map, 2, 1);
    }
    if (in.work == GIVEN) {
        read_units(&in, argv[3]);
    } else {
        in.seed = scramble((uint64_t)parse_number(argv[5]));
        draw_units(&in, (uint32_t)parse_number(argv[4]));
    }
    if (in.work == RANDOM) {
        write_units(&in, argv[3]);
    }
    drive(&in);
    report(&in);
    tp_scratch_destroy(in.scratch);
    tp_map_release(in.map);
    free(in.grid.tiles);
    return 0;
}
