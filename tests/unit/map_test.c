/* Maps, edits, reads and diffs against a plain array. */
#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/random_map.h"

static void expect_area(const tp_map *map, const flat_map *flat, tp_rect area) {
    tp_tile *tiles = zeroed_array((size_t)area.width * (size_t)area.height, sizeof(tp_tile));
    EXPECT_OK(tp_map_read(map, area, tiles));
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            EXPECT_EQUAL(tiles[y * area.width + x], flat_tile(flat, area.x + x, area.y + y));
        }
    }
    free(tiles);
}

static void expect_content(const tp_map *map, const flat_map *flat) {
    const tp_map_facts *facts = tp_map_describe(map);
    EXPECT_EQUAL(facts->width, flat->width);
    EXPECT_EQUAL(facts->height, flat->height);
    EXPECT_EQUAL(facts->tile_size, flat->tile_size);
    EXPECT_POINT(facts->origin, flat->origin);
    expect_area(map, flat, (tp_rect){0, 0, flat->width, flat->height});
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
        property_note_points("tiles", edit->tiles, edit->tile_count);
    }
}

static void edit_round(rng *random) {
    test_level level = level_from(random_flat(random));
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
    test_level level = random_level(random);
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
    tp_map_options options = flat_options(&flat);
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
        }
    }
    EXPECT(differed);
    return ++patch->blocks < patch->most_blocks;
}

static void diff_round(rng *random) {
    test_level level = random_level(random);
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
        expect_content(level.map, &patched);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(edit_round, 250),
        PROPERTY(read_round, 100),
        PROPERTY(uniform_round, 100),
        PROPERTY(edit_area_round, 200),
        PROPERTY(diff_round, 200),
        cmocka_unit_test(shapes_at_the_coordinate_limits_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
