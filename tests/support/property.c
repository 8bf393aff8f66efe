#include "tests/support/property.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS_SHOWN = 24, LARGEST_SIDE_SHOWN = 100 };

static struct {
    long seed;
    const flat_map *flat;
    char notes[4096];
} current;

static long environment_number(const char *name, long fallback) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : fallback;
}

void property_run(void **state) {
    const property *tested = *state;
    long first = environment_number("TILEPATH_TEST_SEED", 1);
    long last = environment_number("TILEPATH_TEST_SEED",
                                   tested->rounds * environment_number("TILEPATH_TEST_ROUNDS", 1));
    assert_true(first <= last);
    for (current.seed = first; current.seed <= last; current.seed++) {
        rng random = {(uint64_t)current.seed};
        tested->round(&random);
        property_case(NULL);
    }
    current.seed = 0;
}

void property_case(const flat_map *flat) {
    current.flat = flat;
    current.notes[0] = '\0';
}

void property_note(const char *format, ...) {
    size_t used = strlen(current.notes);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(current.notes + used, sizeof current.notes - used, format, arguments);
    va_end(arguments);
}

void property_note_points(const char *name, const tp_point *points, uint32_t count) {
    property_note("%s (%" PRIu32 "):", name, count);
    for (uint32_t i = 0; points && i < count && i < MOST_POINTS_SHOWN; i++) {
        property_note(" %d,%d", points[i].x, points[i].y);
    }
    property_note("\n");
}

static char tile_symbol(tp_tile tile) {
    if (tile & TP_TILE_ROCK) {
        return " SO#"[tile & TP_TILE_ROCK];
    }
    return " .23456789+"[TP_TILE_COST(tile) < 10 ? TP_TILE_COST(tile) : 10];
}

static void print_case(void) {
    (void)fprintf(stderr, "TILEPATH_TEST_SEED=%ld\n%s", current.seed, current.notes);
    const flat_map *flat = current.flat;
    if (!flat) {
        return;
    }
    (void)fprintf(stderr, "map %d x %d (S only solid, O only opaque, + cost over 9)\n", flat->width,
                  flat->height);
    if (flat_is_game(flat)) {
        (void)fprintf(stderr, "with kinds, %" PRIu32 " profiles and %" PRIu32 " portals\n",
                      flat->profile_count, flat->portal_count);
    }
    if (flat->width > LARGEST_SIDE_SHOWN || flat->height > LARGEST_SIDE_SHOWN) {
        return;
    }
    for (int32_t y = 0; y < flat->height; y++) {
        char row[LARGEST_SIDE_SHOWN + 1] = {0};
        for (int32_t x = 0; x < flat->width; x++) {
            row[x] = tile_symbol(flat_tile(flat, x, y));
        }
        (void)fprintf(stderr, "%3d %s\n", y, row);
    }
}

void property_fail(int64_t actual, int64_t expected, const char *text, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: %s is %" PRId64 ", not %" PRId64 "\n", file, line, text, actual,
                  expected);
    print_case();
    property_case(NULL);
    fail();
    abort();
}

void expect_points(const char *name, const tp_point *actual, uint32_t actual_count,
                   const tp_point *expected, uint32_t expected_count) {
    uint32_t same = 0;
    while (same < actual_count && same < expected_count && actual[same].x == expected[same].x &&
           actual[same].y == expected[same].y) {
        same++;
    }
    if (same < actual_count || same < expected_count) {
        property_note("%s differs from place %" PRIu32 " on\n", name, same);
        property_note_points("actual", actual ? actual + same : NULL, actual_count - same);
        property_note_points("expected", expected ? expected + same : NULL, expected_count - same);
    }
    EXPECT_EQUAL(actual_count, expected_count);
    EXPECT_EQUAL(same, expected_count);
}

void *zeroed_array(size_t count, size_t size) {
    void *array = calloc(count ? count : 1, size);
    if (!array) {
        abort();
    }
    return array;
}
