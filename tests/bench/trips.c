/* trips MAP SCENARIO VARIANT ROUNDS: asks for each row's path, with the budget raised, in rounds.
 * Prints a line per row: status, steps, cost, best nanoseconds. The status is "refused" for a trip
 * that is unreachable before any search. */
#include "tests/bench/trips.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const variant *find_variant(const char *name) {
    for (size_t i = 0; i < variant_count; i++) {
        if (strcmp(variants[i].name, name) == 0) {
            return &variants[i];
        }
    }
    give_up("no such variant", name);
}

static const char *status_of(const tp_path_result *result) {
    if (result->status != TP_STATUS_UNREACHABLE) {
        return result->status == TP_STATUS_FOUND ? "found" : "exhausted";
    }
    return result->reason == TP_REASON_NO_ROUTE || result->path_count > 0 ? "unreachable"
                                                                          : "refused";
}

static void run_trip(const world *in, trip *to_run) {
    tp_path_result result;
    int64_t start = now_ns();
    must(tp_path(in->map, in->scratch, &to_run->options, &result));
    keep_best(&to_run->best_ns, start);
    to_run->status = status_of(&result);
    to_run->steps = result.steps;
    to_run->cost = result.cost;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        give_up("usage", "trips MAP SCENARIO VARIANT ROUNDS");
    }
    const variant *chosen = find_variant(argv[3]);
    world in = {.grid = read_grid(argv[1]), .scratch = new_scratch()};
    in.map = map_from_grid(&in.grid, NULL);
    scenario rows = read_scenario(argv[2]);
    size_t count = rows.count;
    trip *trips = allocate_zeroed(count, sizeof *trips);
    for (size_t i = 0; i < count; i++) {
        trips[i].options = rows.trips[i];
        trips[i].options.max_steps = TP_LIMIT_STEPS;
    }
    in.rows = rows;
    if (chosen->change_map) {
        chosen->change_map(&in);
    }
    for (size_t i = 0; i < count && chosen->change_trip; i++) {
        chosen->change_trip(&in, &trips[i]);
    }
    for (int32_t round = parse_number(argv[4]); round > 0; round--) {
        for (size_t i = 0; i < count; i++) {
            run_trip(&in, &trips[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        printf("%s\t%" PRId32 "\t%" PRId64 "\t%" PRId64 "\n", trips[i].status, trips[i].steps,
               trips[i].cost, trips[i].best_ns);
        free(trips[i].owned);
    }
    free(trips);
    free(rows.trips);
    free(in.grid.tiles);
    tp_scratch_destroy(in.scratch);
    tp_map_release(in.map);
    return 0;
}
