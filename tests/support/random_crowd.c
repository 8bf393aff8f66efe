#include "tests/support/property.h"
#include "tests/support/random_query.h"
#include "tests/support/reference_ground.h"

/* What the units of one crowd have in common. The first four are percentages. */
typedef struct crowd_style {
    int32_t large, idle, held, sharing;
    int32_t largest, reach;
    tp_point center;
    bool has_memories;
} crowd_style;

uint64_t random_unit_memory(rng *random) {
    if (rng_chance(random, 10)) {
        return TP_LIMIT_MEMORY;
    }
    return rng_mix((uint64_t)rng_between(random, 0, 1 << 30)) & TP_LIMIT_MEMORY;
}

static int32_t sometimes(rng *random, int32_t highest) {
    return rng_chance(random, 50) ? rng_skewed(random, 1, highest) : 0;
}

static bool overlaps_another(const flat_map *flat, const tp_unit *units, uint32_t place) {
    int32_t size = ref_unit_size(flat, &units[place]);
    for (uint32_t i = 0; i < place; i++) {
        if (ref_overlaps(units[place].at, size, units[i].at, ref_unit_size(flat, &units[i]))) {
            return true;
        }
    }
    return false;
}

static tp_point random_start(rng *random, const flat_map *flat, const crowd_style *style,
                             int32_t size) {
    tp_point at = random_tile_near(random, style->center, style->reach);
    bool is_floor = !(flat_tile(flat, at.x, at.y) & TP_TILE_SOLID);
    return is_floor ? at : random_position(random, flat, size);
}

static void choose_unit(rng *random, const flat_map *flat, const crowd_style *style, tp_unit *units,
                        uint32_t place) {
    tp_unit unit = {0};
    if (flat->profile_count && rng_chance(random, 50)) {
        unit.profile =
            flat->profiles[rng_between(random, 0, (int32_t)flat->profile_count - 1)].name;
    }
    unit.size = rng_chance(random, style->large) ? rng_between(random, 1, style->largest) : 0;
    int32_t size = ref_unit_size(flat, &unit);
    unit.at = random_start(random, flat, style, size);
    unit.hold = rng_chance(random, style->held);
    unit.memory = style->has_memories ? random_unit_memory(random) : 0;
    unit.has_to = !rng_chance(random, style->idle);
    if (unit.has_to) {
        unit.to = rng_chance(random, 50) ? random_start(random, flat, style, size)
                                         : random_position(random, flat, size);
        if (place > 0 && rng_chance(random, style->sharing)) {
            unit.to = units[rng_skewed(random, 0, (int32_t)place - 1)].to;
        }
        unit.within = rng_chance(random, 20) ? rng_skewed(random, 1, 40) : 0;
    }
    units[place] = unit;
}

static void note_crowd(const tp_crowd_options *options) {
    property_note("crowd of %u: ticks %d, diagonal %d, max_steps %d\n", options->unit_count,
                  options->ticks, options->diagonal, options->max_steps);
    property_note_points("blocked", options->blocked, options->blocked_count);
    for (uint32_t i = 0; i < options->unit_count; i++) {
        const tp_unit *unit = &options->units[i];
        property_note("%u: at %d,%d, size %d, profile %s, hold %d, has_to %d, to %d,%d within %d\n",
                      i, unit->at.x, unit->at.y, unit->size, unit->profile ? unit->profile : "none",
                      unit->hold, unit->has_to, unit->to.x, unit->to.y, unit->within);
    }
}

tp_crowd_options random_crowd_query(rng *random, const flat_map *flat, int32_t most_units,
                                    query_lists *lists) {
    crowd_style style = {.center = random_position(random, flat, 1)};
    style.reach = rng_skewed(random, 2, 40);
    style.large = sometimes(random, 100);
    style.largest = rng_chance(random, 85) ? 3 : TP_LIMIT_UNIT_SIZE;
    style.idle = sometimes(random, 90);
    style.held = sometimes(random, 30);
    style.sharing = rng_chance(random, 35) ? rng_between(random, 20, 100) : 0;
    style.has_memories = rng_chance(random, 40);

    tp_crowd_options options = tp_crowd_defaults();
    options.units = lists->units;
    for (int32_t tries = rng_skewed(random, 1, most_units); tries > 0; tries--) {
        choose_unit(random, flat, &style, lists->units, options.unit_count);
        options.unit_count += !overlaps_another(flat, lists->units, options.unit_count);
    }
    options.ticks = rng_chance(random, 40) ? 16 : rng_skewed(random, 1, TP_LIMIT_TICKS);
    options.diagonal = (tp_diagonal)rng_between(random, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER);
    options.blocked = lists->blocked;
    options.blocked_count = random_blocked(random, flat, style.center, lists->blocked);
    lists->extras = (tp_movement_extras){.avoid = lists->avoid};
    add_random_avoid(random, flat, style.center, lists);
    options.avoid = lists->avoid;
    options.avoid_count = lists->extras.avoid_count;
    options.max_steps = rng_chance(random, 65) ? TP_MAX_STEPS : rng_skewed(random, 1, 300);
    note_crowd(&options);
    return options;
}
