#include "tests/support/listing_checks.h"

#include <stdlib.h>

#include "tests/support/property.h"

static bool wants_runs(const tp_listing *listing) {
    return listing && listing->encoding == TP_ENCODING_RUNS;
}

/* `places` has each tile's place in the reference's list, from 1, or 0 if it is not listed. */
static void expect_runs(const flat_map *flat, const uint32_t *places, const tp_runs *actual) {
    EXPECT(actual != NULL);
    uint32_t count = 0;
    for (tp_point at = {0, 0}; at.y < flat->height; at.y++) {
        for (at.x = 0; at.x < flat->width; at.x++) {
            tp_point first = at;
            while (at.x < flat->width && places[flat_index(flat, at)]) {
                at.x++;
            }
            if (at.x > first.x) {
                EXPECT(count < actual->run_count);
                EXPECT_POINT(actual->runs[count].at, first);
                EXPECT_EQUAL(actual->runs[count++].length, at.x - first.x);
            }
        }
    }
    EXPECT_EQUAL(actual->run_count, count);
}

static void expect_links(const flat_map *flat, const uint32_t *places, const tp_runs *actual,
                         const tp_field_tile *expected) {
    static const char number_pad[3][4] = {"789", "456", "123"};
    const char *link = actual->links;
    uint32_t exits = 0;
    for (size_t i = 0; i < flat_area(flat); i++) {
        if (!places[i]) {
            continue;
        }
        tp_field_tile tile = expected[places[i] - 1];
        tp_point offset = {tile.link.x - tile.at.x, tile.link.y - tile.at.y};
        if (abs(offset.x) <= 1 && abs(offset.y) <= 1) {
            EXPECT_EQUAL(*link++, number_pad[offset.y + 1][offset.x + 1]);
            continue;
        }
        EXPECT_EQUAL(*link++, 'P');
        EXPECT(exits < actual->exit_count);
        EXPECT_POINT(actual->exits[exits].at, tile.at);
        EXPECT_POINT(actual->exits[exits].link, tile.link);
        exits++;
    }
    EXPECT_EQUAL(actual->exit_count, exits);
}

void expect_same_tiles(const flat_map *flat, const tp_listing *listing,
                       const tp_tiles_result *actual, const tp_tiles_result *expected) {
    if (!wants_runs(listing) || expected->needed) {
        expect_points("tiles", actual->tiles, actual->count, expected->tiles, expected->count);
        return;
    }
    uint32_t *places = zeroed_array(flat_area(flat), sizeof *places);
    for (uint32_t i = 0; i < expected->count; i++) {
        places[flat_index(flat, expected->tiles[i])] = i + 1;
    }
    expect_runs(flat, places, actual->runs);
    free(places);
}

void expect_same_field(const flat_map *flat, const tp_listing *listing,
                       const tp_field_result *actual, const tp_field_result *expected) {
    if (!wants_runs(listing)) {
        for (uint32_t i = 0; i < actual->count && i < expected->count; i++) {
            EXPECT_POINT(actual->tiles[i].at, expected->tiles[i].at);
            EXPECT_EQUAL(actual->tiles[i].cost, expected->tiles[i].cost);
            EXPECT_POINT(actual->tiles[i].link, expected->tiles[i].link);
        }
        return;
    }
    uint32_t *places = zeroed_array(flat_area(flat), sizeof *places);
    for (uint32_t i = 0; i < expected->count; i++) {
        places[flat_index(flat, expected->tiles[i].at)] = i + 1;
    }
    expect_runs(flat, places, actual->runs);
    expect_links(flat, places, actual->runs, expected->tiles);
    free(places);
}
