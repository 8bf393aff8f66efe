/* walker MAP SCENARIO: for each row, a unit asks with `partial` at the default budget, walks the
 * path that it gets, and asks again. Prints a line per row: "arrived" or "stuck", and queries. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Equal questions get equal answers, so a walker that asks twice from one tile never arrives.
 * `asked_by` holds, for each tile, the number of the last walker that asked from it. */
static void walk(const tp_map *map, tp_scratch *scratch, tp_path_options options, size_t number,
                 size_t *asked_by) {
    int32_t width = tp_map_describe(map)->width;
    int32_t queries = 0;
    options.partial = true;
    while (options.from.x != options.to.x || options.from.y != options.to.y) {
        size_t *mark = &asked_by[options.from.y * width + options.from.x];
        if (*mark == number) {
            printf("stuck\t%" PRId32 "\n", queries);
            return;
        }
        *mark = number;
        tp_path_result result;
        must(tp_path(map, scratch, &options, &result));
        queries++;
        if (result.path_count > 0) {
            options.from = result.path[result.path_count - 1];
        }
    }
    printf("arrived\t%" PRId32 "\n", queries);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        give_up("usage", "walker MAP SCENARIO");
    }
    grid source = read_grid(argv[1]);
    scenario rows = read_scenario(argv[2]);
    tp_map *map = map_from_grid(&source, NULL);
    tp_scratch *scratch = new_scratch();
    size_t *asked_by =
        allocate_zeroed((size_t)source.width * (size_t)source.height, sizeof(size_t));
    for (size_t i = 0; i < rows.count; i++) {
        if (is_solid(&source, rows.trips[i].from)) {
            give_up("a trip starts in a wall or outside the map", argv[1]);
        }
        walk(map, scratch, rows.trips[i], i + 1, asked_by);
    }
    free(asked_by);
    tp_scratch_destroy(scratch);
    tp_map_release(map);
    free(rows.trips);
    free(source.tiles);
    return 0;
}
