#include "lib/query/listing.h"

#include <string.h>

#include "lib/base/check.h"
#include "lib/base/sort.h"
#include "lib/map/map.h"
#include "lib/map/place.h"
#include "lib/query/world.h"

enum { TILE_WORK = 10, ONLY_WORK = 60, FEW_TILES = 128 };

bool tp_valid_listing(const tp_listing *listing, tp_space space, bool list) {
    return !listing || (tp_valid_points(listing->only, listing->only_count,
                                        listing->has_only ? TP_LIMIT_ONLY : 0, space) &&
                        tp_within(listing->encoding, TP_ENCODING_TILES,
                                  list ? TP_ENCODING_RUNS : TP_ENCODING_TILES) &&
                        TP_UNUSED(listing->reserved));
}

bool tp_keep_only(const tp_map *map, tp_scratch *scratch, const tp_listing *listing,
                  tp_point *tiles, uint32_t *count) {
    uint64_t *wanted =
        tp_scratch_buffer(scratch, TP_BUFFER_SORTING, listing->only_count * sizeof *wanted);
    if (!wanted) {
        return false;
    }
    uint32_t wanted_count = 0;
    for (uint32_t i = 0; i < listing->only_count; i++) {
        if (tp_map_has_tile(map, listing->only[i].x, listing->only[i].y)) {
            wanted[wanted_count++] = tp_place(listing->only[i]);
        }
    }
    tp_sort_words(wanted, wanted_count);
    uint32_t kept = 0;
    for (uint32_t i = 0, next = 0; i < *count && next < wanted_count; i++) {
        while (next < wanted_count && wanted[next] < tp_place(tiles[i])) {
            next++;
        }
        if (next < wanted_count && wanted[next] == tp_place(tiles[i])) {
            tiles[kept++] = tiles[i];
        }
    }
    *count = kept;
    tp_scratch_spend(scratch, (uint64_t)wanted_count * ONLY_WORK);
    return true;
}

/* A key is a tile's place above its number in the result. */
static tp_point key_point(uint64_t key) {
    return tp_place_point((uint32_t)(key >> 32));
}

static void sort_by_coordinate(uint64_t *to, const uint64_t *from, uint32_t count, int shift) {
    uint32_t starts[TP_LIMIT_SIDE + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % TP_LIMIT_SIDE + 1]++;
    }
    for (int i = 1; i < TP_LIMIT_SIDE; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % TP_LIMIT_SIDE]++] = from[i];
    }
}

/* The keys, in order of index, of tiles that begin `stride` bytes apart. NULL without memory. */
static const uint64_t *sort_tiles(tp_scratch *scratch, const void *tiles, size_t stride,
                                  uint32_t count) {
    uint64_t *keys = tp_scratch_buffer(scratch, TP_BUFFER_SORTING, 2 * sizeof *keys * count);
    if (!keys) {
        return NULL;
    }
    bool sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] =
            (uint64_t)tp_place(*(const tp_point *)((const char *)tiles + i * stride)) << 32 | i;
        sorted &= i == 0 || keys[i - 1] < keys[i];
    }
    if (!sorted && count <= FEW_TILES) {
        tp_sort_words(keys, count);
    } else if (!sorted) {
        sort_by_coordinate(&keys[count], keys, count, 32);
        sort_by_coordinate(keys, &keys[count], count, 32 + TP_PLACE_BITS / 2);
    }
    tp_scratch_spend(scratch, (uint64_t)count * TILE_WORK);
    return keys;
}

/* Leaves room after the runs for `extra` bytes. NULL without memory. */
static tp_runs *find_runs(tp_scratch *scratch, const uint64_t *keys, uint32_t count, size_t extra) {
    tp_runs *made = keys ? tp_scratch_buffer(scratch, TP_BUFFER_ENCODED,
                                             sizeof *made + count * sizeof(tp_run) + extra)
                         : NULL;
    if (!made) {
        return NULL;
    }
    tp_run *runs = (tp_run *)&made[1];
    uint32_t run_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tp_point at = key_point(keys[i]);
        if (i == 0 || at.x == 0 || (keys[i - 1] >> 32) + 1 != keys[i] >> 32) {
            runs[run_count++] = (tp_run){at, 0};
        }
        runs[run_count - 1].length++;
    }
    *made = (tp_runs){.runs = runs, .run_count = run_count};
    return made;
}

static bool wants_runs(const tp_listing *listing) {
    return listing && listing->encoding == TP_ENCODING_RUNS;
}

tp_error tp_deliver_tiles(const tp_map *map, tp_scratch *scratch, const tp_listing *listing,
                          tp_space space, tp_tiles_result *result) {
    if (wants_runs(listing)) {
        const uint64_t *keys = sort_tiles(scratch, result->tiles, sizeof(tp_point), result->count);
        result->runs = find_runs(scratch, keys, result->count, 0);
        result->tiles = NULL;
        if (!result->runs) {
            return TP_ERROR_MEMORY;
        }
    }
    if (space == TP_SPACE_WORLD) {
        tp_center_points(map, result->tiles, result->count);
        tp_center_runs(map, result->runs);
    }
    return TP_OK;
}

static tp_runs *encode_field(tp_scratch *scratch, const tp_field_tile *tiles, uint32_t count) {
    _Static_assert(offsetof(tp_field_tile, at) == 0, "sort_tiles() reads a tile's first member");
    const uint64_t *keys = sort_tiles(scratch, tiles, sizeof *tiles, count);
    size_t most_exits = count < TP_LIMIT_PORTALS ? count : TP_LIMIT_PORTALS;
    tp_runs *made = find_runs(scratch, keys, count, most_exits * sizeof(tp_exit) + count);
    if (!made) {
        return NULL;
    }
    tp_exit *exits = (tp_exit *)&made->runs[made->run_count];
    char *links = (char *)&exits[most_exits];
    for (uint32_t i = 0; i < count; i++) {
        const tp_field_tile *tile = &tiles[(uint32_t)keys[i]];
        tp_point by = {tile->link.x - tile->at.x, tile->link.y - tile->at.y};
        if (tp_abs(by.x) > 1 || tp_abs(by.y) > 1) {
            links[i] = 'P';
            exits[made->exit_count++] = (tp_exit){tile->at, tile->link};
        } else {
            links[i] = (char)('5' + by.x - 3 * by.y);
        }
    }
    made->links = links;
    made->exits = exits;
    return made;
}

tp_error tp_deliver_field(const tp_map *map, tp_scratch *scratch, const tp_listing *listing,
                          tp_space space, tp_field_result *result) {
    if (wants_runs(listing)) {
        result->runs = encode_field(scratch, result->tiles, result->count);
        result->tiles = NULL;
        if (!result->runs) {
            return TP_ERROR_MEMORY;
        }
    }
    if (space == TP_SPACE_WORLD) {
        for (uint32_t i = 0; result->tiles && i < result->count; i++) {
            tp_center_point(map, &result->tiles[i].at);
            tp_center_point(map, &result->tiles[i].link);
        }
        tp_center_runs(map, result->runs);
    }
    return TP_OK;
}
