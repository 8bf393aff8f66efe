/* field MAP SCENARIO ROUNDS: the whole field of each row's goal. Prints a line per row: positions,
 * a checksum of the answer, best nanoseconds. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t add_point(uint64_t sum, tp_point at) {
    return scramble(sum + ((uint64_t)at.y << 32 | (uint64_t)at.x));
}

static uint64_t checksum(const tp_field_result *result) {
    uint64_t sum = scramble((uint64_t)result->steps << 8 | result->status);
    for (uint32_t i = 0; i < result->count; i++) {
        const tp_field_tile *tile = &result->tiles[i];
        sum = add_point(add_point(sum, tile->at), tile->link) + (uint64_t)tile->cost;
    }
    return sum;
}

static void time_field(const tp_map *map, tp_scratch *scratch, tp_point source, int32_t rounds) {
    tp_field_options options = tp_field_defaults();
    options.sources = &source;
    options.source_count = 1;
    options.max_steps = TP_LIMIT_STEPS;
    tp_field_result result;
    must(tp_field(map, scratch, &options, &result)); /* grows the scratch */
    int64_t best = 0;
    for (int32_t round = 0; round < rounds; round++) {
        int64_t start = now_ns();
        must(tp_field(map, scratch, &options, &result));
        keep_best(&best, start);
    }
    printf("%" PRIu32 "\t%016" PRIx64 "\t%" PRId64 "\n", result.count, checksum(&result), best);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        give_up("usage", "field MAP SCENARIO ROUNDS");
    }
    grid source = read_grid(argv[1]);
    scenario rows = read_scenario(argv[2]);
    tp_map *map = map_from_grid(&source, NULL);
    tp_scratch *scratch = new_scratch();
    for (size_t i = 0; i < rows.count; i++) {
        time_field(map, scratch, rows.trips[i].to, parse_number(argv[3]));
    }
    tp_scratch_destroy(scratch);
    tp_map_release(map);
    free(rows.trips);
    free(source.tiles);
    return 0;
}
