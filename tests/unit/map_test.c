/* Maps, edits, reads and diffs against a plain array. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/property.h"
#include "tests/support/random_map.h"

static void expect_area(const tp_map *map, const flat_map *flat, tp_rect area) {
    tp_tile *tiles = zeroed_array((size_t)area.width * (size_t)area.height, sizeof(tp_tile));
    uint8_t *kinds = zeroed_array((size_t)area.width * (size_t)area.height, 1);
    EXPECT_OK(tp_map_read(map, area, tiles));
    EXPECT_OK(tp_map_read_kinds(map, area, kinds));
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            EXPECT_EQUAL(tiles[y * area.width + x], flat_tile(flat, area.x + x, area.y + y));
            EXPECT_EQUAL(kinds[y * area.width + x], flat_kind(flat, area.x + x, area.y + y));
        }
    }
    free(tiles);
    free(kinds);
}

static void expect_lists(const tp_map *map, const flat_map *flat) {
    uint32_t count = 0;
    const tp_portal *portals = tp_map_portals(map, &count);
    EXPECT_EQUAL(count, flat->portal_count);
    EXPECT(count == 0 || memcmp(portals, flat->portals, count * sizeof *portals) == 0);
    const tp_profile *profiles = tp_map_profiles(map, &count);
    EXPECT_EQUAL(count, flat->profile_count);
    for (uint32_t i = 0; i < count; i++) {
        const tp_profile *expected = &flat->profiles[i];
        EXPECT_EQUAL(strcmp(profiles[i].name, expected->name), 0);
        EXPECT_EQUAL(profiles[i].size, expected->size);
        EXPECT_EQUAL(profiles[i].solid_factor, expected->solid_factor);
        EXPECT_EQUAL(memcmp(profiles[i].kind_factors, expected->kind_factors, TP_LIMIT_KIND + 1),
                     0);
    }
}

static void expect_content(const tp_map *map, const flat_map *flat) {
    const tp_map_facts *facts = tp_map_describe(map);
    EXPECT_EQUAL(facts->width, flat->width);
    EXPECT_EQUAL(facts->height, flat->height);
    EXPECT_EQUAL(facts->tile_size, flat->tile_size);
    EXPECT_POINT(facts->origin, flat->origin);
    expect_area(map, flat, (tp_rect){0, 0, flat->width, flat->height});
    expect_lists(map, flat);
    EXPECT(facts->hash == flat_hash(flat));
}

static void note_edits(const flat_map *flat, const edit_case *made) {
    property_case(flat);
    property_note("tile_size %d, origin %d,%d\n", flat->tile_size, flat->origin.x, flat->origin.y);
    for (const tp_edit *edit = made->edits; edit < made->edits + made->count; edit++) {
        property_note("op %d, shape %d, space %d, solid %d, opaque %d, cost %d, ", edit->op,
                      edit->shape, edit->space, edit->solid, edit->opaque, edit->cost);
        property_note("center %d,%d, radius %d, rect %d,%d,%d,%d, ", edit->center.x, edit->center.y,
                      edit->radius, edit->rect.x, edit->rect.y, edit->rect.width,
                      edit->rect.height);
        property_note("kind %d, from %d,%d, to %d,%d, ", edit->kind, edit->from.x, edit->from.y,
                      edit->to.x, edit->to.y);
        property_note_points("tiles", edit->tiles, edit->tile_count);
    }
}

static void edit_round(rng *random) {
    test_level level =
        level_from(rng_chance(random, 40) ? random_game_flat(random) : random_flat(random));
    flat_map first_content = flat_copy(&level.flat);
    tp_map *first = tp_map_retain(level.map);
    for (int i = 0; i < 6; i++) {
        edit_case made;
        random_edits(random, &level.flat, &made);
        note_edits(&level.flat, &made);
        level_edit(&level, made.edits, made.count);
        expect_content(level.map, &level.flat);
    }
    level_free(&level);
    expect_content(first, &first_content);
    tp_map_release(first);
    flat_free(&first_content);
}

static void read_round(rng *random) {
    test_level level = random_level_or_game(random);
    for (int i = 0; i < 8; i++) {
        tp_point corner = random_tile(random, &level.flat, 0);
        tp_rect area = {corner.x, corner.y, 0, 0};
        area.width = rng_between(random, 1, level.flat.width - corner.x);
        area.height = rng_between(random, 1, level.flat.height - corner.y);
        expect_area(level.map, &level.flat, area);
    }
    level_free(&level);
}

static void uniform_round(rng *random) {
    flat_map flat = random_flat(random);
    tp_map_extras extras;
    tp_map_options options = flat_options(&flat, &extras);
    options.tiles = NULL;
    options.fill = (tp_tile)rng_skewed(random, 0, TP_TILE(true, true, TP_LIMIT_COST));
    flat_set_rect(&flat, (tp_rect){0, 0, flat.width, flat.height}, options.fill);
    test_level level = {.flat = flat};
    EXPECT_OK(tp_map_create(&options, NULL, &level.map));
    expect_content(level.map, &level.flat);
    edit_case made;
    random_edits(random, &level.flat, &made);
    note_edits(&level.flat, &made);
    level_edit(&level, made.edits, made.count);
    expect_content(level.map, &level.flat);
    level_free(&level);
}

static void edit_area_round(rng *random) {
    test_level level = random_level(random);
    edit_case made;
    random_edits(random, &level.flat, &made);
    made.count = 1;
    note_edits(&level.flat, &made);
    tp_edit edit = made.edits[0];
    uint32_t area = tp_edit_area(level.map, &edit);

    flat_set_rect(&level.flat, (tp_rect){0, 0, level.flat.width, level.flat.height}, TP_TILE_OPEN);
    edit.op = TP_EDIT_FILL;
    if (edit.shape == TP_SHAPE_CIRCLE) {
        edit.shape = TP_SHAPE_RECT;
        edit.rect = (tp_rect){edit.center.x - edit.radius, edit.center.y - edit.radius,
                              2 * edit.radius + 1, 2 * edit.radius + 1};
    }
    EXPECT_EQUAL(area, edit.shape == TP_SHAPE_TILES ? 0 : flat_edit(&level.flat, &edit, 1));
    level_free(&level);
}

typedef struct patching {
    flat_map *patched;
    const flat_map *target;
    int32_t blocks, most_blocks;
} patching;

static bool patch_block(void *context, tp_rect block) {
    patching *patch = context;
    const flat_map *target = patch->target;
    EXPECT(block.x % TP_BLOCK_SIDE == 0 && block.y % TP_BLOCK_SIDE == 0);
    EXPECT(block.width == TP_BLOCK_SIDE || block.x + block.width == target->width);
    EXPECT(block.height == TP_BLOCK_SIDE || block.y + block.height == target->height);
    EXPECT(block.width <= TP_BLOCK_SIDE && block.height <= TP_BLOCK_SIDE);
    EXPECT(flat_has(target, block.x + block.width - 1, block.y + block.height - 1));
    bool differed = false;
    for (int32_t y = block.y; y < block.y + block.height; y++) {
        for (int32_t x = block.x; x < block.x + block.width; x++) {
            differed = differed || flat_tile(patch->patched, x, y) != flat_tile(target, x, y);
            flat_set(patch->patched, x, y, flat_tile(target, x, y));
            if (flat_kind(patch->patched, x, y) != flat_kind(target, x, y)) {
                differed = true;
                patch->patched->kinds[y * target->width + x] = flat_kind(target, x, y);
            }
        }
    }
    EXPECT(differed);
    return ++patch->blocks < patch->most_blocks;
}

static void diff_round(rng *random) {
    test_level level = random_level_or_game(random);
    flat_map patched = flat_copy(&level.flat);
    tp_map *before = rng_chance(random, 70) ? tp_map_retain(level.map) : flat_to_map(&patched);
    for (int32_t left = rng_between(random, 0, 3); left > 0; left--) {
        edit_case made;
        random_edits(random, &level.flat, &made);
        level_edit(&level, made.edits, made.count);
    }
    patching patch = {&patched, &level.flat, 0, rng_chance(random, 70) ? INT32_MAX : 2};
    EXPECT_OK(tp_map_diff(before, level.map, patch_block, &patch));
    EXPECT(patch.blocks <= patch.most_blocks);
    if (patch.blocks < patch.most_blocks) {
        expect_area(level.map, &patched, (tp_rect){0, 0, patched.width, patched.height});
    }
    tp_map_release(before);
    flat_free(&patched);
    level_free(&level);
}

static void shapes_at_the_coordinate_limits_do_not_overflow(void **state) {
    (void)state;
    enum { FAR = TP_LIMIT_WORLD_COORDINATE };
    flat_map flat = flat_create(100, 100);
    flat.tile_size = FAR / 50;
    flat.origin = (tp_point){-FAR, -FAR};
    test_level level = level_from(flat);
    const tp_point corners[] = {{FAR, FAR}, {-FAR, -FAR}, {FAR - 1, -FAR}};
    const tp_edit edits[] = {
        {.op = TP_EDIT_FILL, .space = TP_SPACE_WORLD, .center = {FAR, -FAR}, .radius = FAR},
        {.op = TP_EDIT_FILL,
         .shape = TP_SHAPE_RECT,
         .space = TP_SPACE_WORLD,
         .rect = {FAR / 2, FAR / 2, FAR, FAR}},
        {.shape = TP_SHAPE_TILES, .space = TP_SPACE_WORLD, .tiles = corners, .tile_count = 3},
        {.op = TP_EDIT_FILL, .center = {-999950, 40}, .radius = TP_LIMIT_TILE_COORDINATE},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        level_edit(&level, &edits[i], 1);
        expect_content(level.map, &level.flat);
    }
    level_free(&level);
}

static void lists_are_sorted_round(rng *random) {
    flat_map flat = random_game_flat(random);
    flat_map reversed = flat_copy(&flat);
    for (uint32_t i = 0; i < flat.portal_count; i++) {
        reversed.portals[i] = flat.portals[flat.portal_count - 1 - i];
    }
    for (uint32_t i = 0; i < flat.profile_count; i++) {
        reversed.profiles[i] = flat.profiles[flat.profile_count - 1 - i];
    }
    test_level level = level_from(reversed);
    expect_content(level.map, &flat);
    level_free(&level);
    flat_free(&flat);
}

static void portals_stop_at_their_limit(void **state) {
    (void)state;
    flat_map flat = flat_create(64, 130);
    flat_make_game(&flat);
    for (int32_t i = 0; i < TP_LIMIT_PORTALS; i++) {
        flat_connect(&flat, flat_point(&flat, i), (tp_point){0, 129}, 0);
    }
    test_level level = level_from(flat);
    const tp_edit edits[] = {{.op = TP_EDIT_DISCONNECT, .to = {0, 129}},
                             {.op = TP_EDIT_CONNECT, .from = {1, 0}, .to = {0, 129}, .cost = 9},
                             {.op = TP_EDIT_CONNECT, .to = {9, 9}}};
    tp_map *edited = NULL;
    EXPECT_EQUAL(tp_map_edit(level.map, &edits[1], 2, &edited, NULL), TP_ERROR_PORTAL_LIMIT);
    expect_content(level.map, &level.flat);
    level_edit(&level, &edits[1], 1);
    level_edit(&level, edits, 3);
    expect_content(level.map, &level.flat);
    level_free(&level);
}

static void edits_that_cancel_out_change_nothing(void **state) {
    (void)state;
    flat_map flat = flat_create(8, 8);
    flat_make_game(&flat);
    test_level level = level_from(flat);
    tp_map *before = level.map;
    const tp_edit edits[] = {{.op = TP_EDIT_CONNECT, .to = {2, 0}},
                             {.op = TP_EDIT_PAINT, .radius = 3, .kind = TP_PAINT_KIND(5)},
                             {.op = TP_EDIT_DISCONNECT, .to = {2, 0}},
                             {.op = TP_EDIT_PAINT, .radius = 3, .kind = TP_PAINT_KIND(0)}};
    level_edit(&level, edits, COUNT_OF(edits));
    EXPECT(level.map == before);
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(edit_round, 300),
        PROPERTY(lists_are_sorted_round, 20),
        cmocka_unit_test(portals_stop_at_their_limit),
        cmocka_unit_test(edits_that_cancel_out_change_nothing),
        PROPERTY(read_round, 100),
        PROPERTY(uniform_round, 100),
        PROPERTY(edit_area_round, 200),
        PROPERTY(diff_round, 200),
        cmocka_unit_test(shapes_at_the_coordinate_limits_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
