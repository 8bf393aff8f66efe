/* An answer depends on the content and the request, not on how the map or scratch came to be. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/any_query.h"
#include "tests/support/property.h"

static query_lists lists;

static tp_edit paint_to(tp_tile tile, const tp_point *tiles, uint32_t count) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_PAINT;
    edit.shape = TP_SHAPE_TILES;
    edit.tiles = tiles;
    edit.tile_count = count;
    edit.solid = tile & TP_TILE_SOLID ? TP_PAINT_SET : TP_PAINT_CLEAR;
    edit.opaque = tile & TP_TILE_OPAQUE ? TP_PAINT_SET : TP_PAINT_CLEAR;
    edit.cost = TP_TILE_COST(tile);
    return edit;
}

/* Paints the tiles that differ, a random batch at a time, until the level equals `target`. */
static void edit_into(rng *random, test_level *level, const flat_map *target) {
    size_t area = flat_area(target);
    tp_point *points = zeroed_array(area, sizeof(tp_point));
    tp_edit *edits = zeroed_array(area, sizeof(tp_edit));
    for (int32_t batches_left = rng_between(random, 1, 4); batches_left > 0; batches_left--) {
        uint32_t count = 0;
        for (int32_t i = 0; i < (int32_t)area; i++) {
            bool other_kind = target->kinds && level->flat.kinds[i] != target->kinds[i];
            if ((other_kind || level->flat.tiles[i] != target->tiles[i]) &&
                rng_chance(random, 100 / batches_left)) {
                points[count] = flat_point(target, i);
                edits[count] = paint_to(target->tiles[i], &points[count], 1);
                edits[count++].kind = other_kind ? TP_PAINT_KIND(target->kinds[i]) : 0;
            }
        }
        if (count > 0) {
            level_edit(level, edits, count);
        }
    }
    free(points);
    free(edits);
}

static void connect_as(test_level *level, const flat_map *target) {
    tp_edit *edits = zeroed_array(level->flat.portal_count + target->portal_count, sizeof *edits);
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->flat.portal_count; i++) {
        tp_portal portal = level->flat.portals[i];
        if (!flat_portal(target, portal.from, portal.to)) {
            edits[count++] =
                (tp_edit){.op = TP_EDIT_DISCONNECT, .from = portal.from, .to = portal.to};
        }
    }
    for (uint32_t i = target->portal_count; i > 0; i--) {
        tp_portal portal = target->portals[i - 1];
        edits[count++] = (tp_edit){
            .op = TP_EDIT_CONNECT, .from = portal.from, .to = portal.to, .cost = portal.cost};
    }
    level_edit(level, edits, count);
    free(edits);
}

static void take_profiles(test_level *level, const flat_map *target) {
    tp_map *before = level->map;
    EXPECT_OK(tp_map_with_profiles(before, target->profiles, target->profile_count, &level->map));
    tp_map_release(before);
    memcpy(level->flat.profiles, target->profiles, sizeof target->profiles);
    level->flat.profile_count = target->profile_count;
}

static test_level another_history(rng *random, const flat_map *target) {
    flat_map start = rng_chance(random, 70)
                         ? flat_copy(target)
                         : random_flat_sized(random, target->width, target->height);
    bool other_game = flat_is_game(target) && !flat_is_game(&start);
    if (other_game) {
        start = random_game_from(random, start);
    }
    start.tile_size = target->tile_size;
    start.origin = target->origin;
    test_level level = level_from(start);
    edit_case made;
    random_edits(random, &level.flat, &made);
    level_edit(&level, made.edits, made.count);
    bool profiles_first = rng_chance(random, 50);
    if (other_game && profiles_first) {
        take_profiles(&level, target);
    }
    if (flat_is_game(target)) {
        connect_as(&level, target);
    }
    edit_into(random, &level, target);
    if (other_game && !profiles_first) {
        take_profiles(&level, target);
    }
    return level;
}

static void equal_content_round(rng *random) {
    test_level first = random_level_or_game(random);
    test_level second = another_history(random, &first.flat);
    EXPECT(tp_map_describe(first.map)->hash == tp_map_describe(second.map)->hash);
    for (int i = 0; i < 10; i++) {
        any_query query = random_any_query(random, &first.flat, &lists);
        test_level fresh = level_from(flat_copy(&first.flat));
        uint64_t expected = any_query_digest(fresh.map, fresh.scratch, &query);
        EXPECT(any_query_digest(first.map, first.scratch, &query) == expected);
        EXPECT(any_query_digest(second.map, second.scratch, &query) == expected);
        level_free(&fresh);
    }
    level_free(&first);
    level_free(&second);
}

static void pool_round(rng *random) {
    test_level levels[3] = {random_level_or_game(random), random_level_or_game(random)};
    levels[2] = another_history(random, &levels[0].flat);
    edit_case made;
    random_edits(random, &levels[2].flat, &made);
    level_edit(&levels[2], made.edits, made.count);
    tp_pool *pool = NULL;
    EXPECT_OK(tp_pool_create(NULL, &pool));
    for (test_level *level = levels; level < levels + COUNT_OF(levels); level++) {
        tp_map *alone = level->map;
        EXPECT_OK(tp_pool_share(pool, alone, &level->map));
        tp_map_release(alone);
    }
    tp_pool_destroy(pool);
    for (test_level *level = levels; level < levels + COUNT_OF(levels); level++) {
        random_edits(random, &level->flat, &made);
        level_edit(level, made.edits, rng_chance(random, 50) ? made.count : 0);
        test_level fresh = level_from(flat_copy(&level->flat));
        EXPECT(tp_map_describe(level->map)->hash == flat_hash(&level->flat));
        for (int i = 0; i < 5; i++) {
            any_query query = random_any_query(random, &level->flat, &lists);
            EXPECT(any_query_digest(level->map, level->scratch, &query) ==
                   any_query_digest(fresh.map, fresh.scratch, &query));
        }
        level_free(&fresh);
        level_free(level);
    }
}

static void shared_scratch_round(rng *random) {
    test_level levels[3];
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        levels[i] = random_level_or_game(random);
    }
    tp_scratch *shared = NULL;
    EXPECT_OK(tp_scratch_create(NULL, &shared));
    for (int i = 0; i < 20; i++) {
        test_level *level = &levels[rng_between(random, 0, COUNT_OF(levels) - 1)];
        any_query query = random_any_query(random, &level->flat, &lists);
        tp_scratch_trim(level->scratch, 0);
        EXPECT(any_query_digest(level->map, shared, &query) ==
               any_query_digest(level->map, level->scratch, &query));
    }
    tp_scratch_destroy(shared);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        level_free(&levels[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(equal_content_round, 200),
        PROPERTY(pool_round, 60),
        PROPERTY(shared_scratch_round, 60),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
