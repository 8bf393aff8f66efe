/* Random kinds, profiles and portals, and edits of them. */
#include "tests/support/property.h"
#include "tests/support/random_map.h"

/* Maps and profiles draw on the same few, so that they meet. */
static const uint8_t kinds[] = {0, 1, 2, 31, 32, TP_LIMIT_KIND};

static uint8_t random_kind(rng *random) {
    return kinds[rng_between(random, 0, COUNT_OF(kinds) - 1)];
}

static void add_kinds(rng *random, flat_map *flat) {
    int32_t longest = rng_skewed(random, 1, 1 + (flat->width + flat->height) / 3);
    size_t patches = flat_area(flat) / (size_t)(longest * longest) >> rng_between(random, 0, 5);
    for (size_t left = patches + 2; left > 0; left--) {
        tp_rect patch = random_rect(random, flat, longest);
        uint8_t kind = random_kind(random);
        for (int32_t i = 0; i < patch.width * patch.height; i++) {
            tp_point at = {patch.x + i % patch.width, patch.y + i / patch.width};
            if (flat_has(flat, at.x, at.y)) {
                flat->kinds[flat_index(flat, at)] = kind;
            }
        }
    }
}

static int32_t random_factor(rng *random) {
    return rng_chance(random, 75) ? rng_between(random, 1, 4) : rng_skewed(random, 1, 255);
}

static void add_profiles(rng *random, flat_map *flat) {
    static const char *const names[TP_LIMIT_PROFILES] = {
        "2x2",   "Tank",  "a",    "a-b",   "a.b", "a_b",  "boat",  "foot",
        "giant", "hover", "mole", "rider", "spy", "tank", "wagon", "worm"};
    flat->profile_count = (uint32_t)rng_skewed(random, 1, rng_chance(random, 90) ? 3 : 16);
    uint32_t first = (uint32_t)rng_between(random, 0, 16 - (int32_t)flat->profile_count);
    for (uint32_t i = 0; i < flat->profile_count; i++) {
        tp_profile profile = flat_profile(flat, NULL);
        profile.name = names[first + i];
        if (rng_chance(random, 45)) {
            profile.size = rng_skewed(random, 2, rng_chance(random, 80) ? 3 : TP_LIMIT_UNIT_SIZE);
        }
        profile.solid_factor = rng_chance(random, 20) ? random_factor(random) : 0;
        bool only_closes = rng_chance(random, 50);
        for (size_t k = rng_chance(random, 90) ? 1 : 0; k < COUNT_OF(kinds); k++) {
            if (k > 0 && rng_chance(random, 30)) {
                profile.kind_factors[kinds[k]] = 0;
            } else if (!only_closes && rng_chance(random, 50)) {
                profile.kind_factors[kinds[k]] = (uint8_t)random_factor(random);
            }
        }
        if (rng_chance(random, 3)) {
            profile.kind_factors[0] = 0;
        }
        flat->profiles[i] = profile;
    }
}

static int32_t random_portal_cost(rng *random) {
    return rng_chance(random, 70) ? rng_between(random, 0, 2) : rng_skewed(random, 0, 255);
}

static void try_portal(rng *random, flat_map *flat, tp_point from, tp_point to) {
    if (flat_may_connect(flat, from, to)) {
        flat_connect(flat, from, to, random_portal_cost(random));
    }
}

static void scatter_portals(rng *random, flat_map *flat) {
    for (int32_t left = rng_skewed(random, 1, 500); left > 0; left--) {
        tp_point from = random_tile(random, flat, 0);
        try_portal(random, flat, from, random_tile(random, flat, 0));
    }
}

/* Portals that cost what walking between their ends may. */
static void add_tied_portals(rng *random, flat_map *flat) {
    static const struct {
        tp_point offset;
        int32_t cost;
    } ties[] = {{{2, 0}, 1}, {{0, 2}, 1}, {{3, 0}, 2}, {{2, 2}, 3}, {{2, 1}, 2}, {{5, 5}, 6}};
    for (int32_t left = rng_between(random, 20, 600); left > 0; left--) {
        int32_t tie = rng_between(random, 0, COUNT_OF(ties) - 1);
        tp_point from = random_tile(random, flat, 0);
        tp_point to = {from.x + (rng_chance(random, 50) ? 1 : -1) * ties[tie].offset.x, from.y};
        to.y += (rng_chance(random, 50) ? 1 : -1) * ties[tie].offset.y;
        if (flat_may_connect(flat, from, to)) {
            flat_connect(flat, from, to, ties[tie].cost);
        }
    }
}

static void add_hub(rng *random, flat_map *flat) {
    tp_point hub = random_tile(random, flat, 0);
    flat_set_rect(flat, (tp_rect){hub.x - 1, hub.y - 1, 4, 4}, TP_TILE_OPEN);
    int32_t percent_leaving = 50 * rng_between(random, 0, 2);
    for (int32_t left = rng_between(random, 9, 300); left > 0; left--) {
        tp_point spoke = random_tile(random, flat, 0);
        bool leaves = rng_chance(random, percent_leaving);
        try_portal(random, flat, leaves ? hub : spoke, leaves ? spoke : hub);
    }
}

/* Walls part the map into floors, which stairs and drops join. */
static void add_floors(rng *random, flat_map *flat) {
    for (int32_t left = rng_between(random, 1, 4); left > 0; left--) {
        tp_point at = random_tile(random, flat, 0);
        flat_set_rect(flat,
                      left % 2 ? (tp_rect){at.x, 0, 1, flat->height}
                               : (tp_rect){0, at.y, flat->width, 1},
                      TP_TILE_ROCK);
    }
    int32_t percent_two_way = 40 * rng_between(random, 0, 2);
    for (int32_t left = rng_between(random, 2, 24); left > 0; left--) {
        tp_point top = random_tile(random, flat, 0);
        tp_point bottom = random_tile(random, flat, 0);
        try_portal(random, flat, top, bottom);
        if (rng_chance(random, percent_two_way)) {
            try_portal(random, flat, bottom, top);
        }
    }
}

flat_map random_game_from(rng *random, flat_map flat) {
    static void (*const builders[])(rng *, flat_map *) = {scatter_portals, add_tied_portals,
                                                          add_hub, add_floors, add_floors};
    flat_make_game(&flat);
    if (rng_chance(random, 80)) {
        add_kinds(random, &flat);
    }
    if (rng_chance(random, 75)) {
        add_profiles(random, &flat);
    }
    for (int i = 0; i < 2 && rng_chance(random, i ? 30 : 65); i++) {
        builders[rng_between(random, 0, COUNT_OF(builders) - 1)](random, &flat);
    }
    return flat;
}

flat_map random_game_flat(rng *random) {
    if (rng_chance(random, 35)) {
        return random_game_from(random, random_flat(random));
    }
    if (rng_chance(random, 20)) {
        return random_game_from(random, random_terrain(random));
    }
    int32_t width = rng_between(random, 65, 150);
    return random_game_from(random, random_flat_sized(random, width, rng_between(random, 65, 150)));
}

void random_game_edit(rng *random, const flat_map *flat, tp_edit *edit) {
    if (edit->op == TP_EDIT_PAINT && rng_chance(random, 70)) {
        edit->kind = TP_PAINT_KIND(random_kind(random));
        if (rng_chance(random, 60)) {
            edit->solid = edit->opaque = TP_PAINT_KEEP;
            edit->cost = 0;
        }
        return;
    }
    tp_portal portal = {.from = random_tile(random, flat, 0)};
    portal.to = random_tile(random, flat, 0);
    if (flat->portal_count && rng_chance(random, 60)) {
        /* The first few come up often, so that one request may change a portal twice. */
        portal = flat->portals[rng_skewed(random, 0, (int32_t)flat->portal_count - 1)];
    }
    if (rng_chance(random, 60) || !flat_may_connect(flat, portal.from, portal.to)) {
        return;
    }
    bool in_world = edit->space == TP_SPACE_WORLD;
    *edit = (tp_edit){.op = TP_EDIT_DISCONNECT, .space = edit->space};
    edit->from = in_world ? random_point_in(random, flat, portal.from) : portal.from;
    edit->to = in_world ? random_point_in(random, flat, portal.to) : portal.to;
    if (rng_chance(random, 60)) {
        edit->op = TP_EDIT_CONNECT;
        edit->cost = random_portal_cost(random);
    }
}
